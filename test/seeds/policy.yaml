apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: floor }
spec:
  minAvailable: 1
  selector: { matchLabels: { app: web } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: ceiling }
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: { matchExpressions: [{ key: app, operator: In, values: [web] }] }
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata: { name: minimal }
spec:
  runAsUser: { rule: RunAsAny }
  seLinux: { rule: RunAsAny }
  fsGroup: { rule: RunAsAny }
  supplementalGroups: { rule: RunAsAny }
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  name: restricted
  annotations:
    seccomp.security.alpha.kubernetes.io/allowedProfileNames: 'docker/default,runtime/default,*'
    seccomp.security.alpha.kubernetes.io/defaultProfileName: runtime/default
    apparmor.security.beta.kubernetes.io/allowedProfileNames: runtime/default,localhost/web
    apparmor.security.beta.kubernetes.io/defaultProfileName: runtime/default
spec:
  privileged: false
  allowPrivilegeEscalation: false
  defaultAllowPrivilegeEscalation: false
  allowedCapabilities: [NET_BIND_SERVICE]
  defaultAddCapabilities: [CHOWN]
  requiredDropCapabilities: [NET_RAW]
  volumes: [configMap, secret, hostPath, csi]
  allowedHostPaths: [{ pathPrefix: /var/log, readOnly: true }]
  allowedFlexVolumes: [{ driver: example/lvm }]
  allowedCSIDrivers: [{ name: csi.example.com }]
  allowedProcMountTypes: [Default]
  allowedUnsafeSysctls: [kernel.msg*, net.core.somaxconn]
  forbiddenSysctls: [kernel.shm_rmid_forced, net.ipv4.*]
  hostPorts: [{ min: 80, max: 443 }]
  runAsUser: { rule: MustRunAs, ranges: [{ min: 1000, max: 2000 }] }
  runAsGroup: { rule: MayRunAs, ranges: [{ min: 1, max: 65535 }] }
  seLinux: { rule: MustRunAs, seLinuxOptions: { level: 's0:c1,c2' } }
  fsGroup: { rule: MustRunAs, ranges: [{ min: 1, max: 65535 }] }
  supplementalGroups: { rule: MayRunAs, ranges: [{ min: 1, max: 65535 }] }
  runtimeClass: { allowedRuntimeClassNames: [gvisor, kata], defaultRuntimeClassName: gvisor }
