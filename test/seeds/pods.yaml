apiVersion: v1
kind: Pod
metadata: { name: minimal }
spec:
  containers: [{ name: app, image: app }]
---
apiVersion: v1
kind: PodTemplate
metadata: { name: minimal }
template:
  spec:
    containers: [{ name: app, image: app }]
---
apiVersion: v1
kind: Pod
metadata:
  name: containers
  finalizers: [example.com/cleanup]
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 20
  activeDeadlineSeconds: 600
  serviceAccountName: web
  imagePullSecrets: [{ name: registry }]
  volumes:
    - { name: cache, emptyDir: {} }
    - { name: disk, persistentVolumeClaim: { claimName: disk } }
  initContainers:
    - name: prepare
      image: tools:1
      ports: [{ containerPort: 80, hostPort: 8080 }]
      volumeMounts: [{ name: cache, mountPath: /cache, subPathExpr: $(POD) }]
  containers:
    - name: app
      image: app:1
      imagePullPolicy: Always
      terminationMessagePolicy: FallbackToLogsOnError
      command: [app]
      ports:
        - { name: http, containerPort: 80, hostPort: 8080 }
        - { name: dns, containerPort: 53, hostPort: 8080, protocol: UDP, hostIP: 10.0.0.1 }
      env:
        - { name: MODE, value: fast }
        - { name: POD, valueFrom: { fieldRef: { apiVersion: v1, fieldPath: metadata.name } } }
        - { name: APP, valueFrom: { fieldRef: { fieldPath: "metadata.labels['app']" } } }
        - { name: CPU, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m } } }
        - { name: RAM, valueFrom: { resourceFieldRef: { containerName: app, resource: requests.memory, divisor: 1Mi } } }
        - { name: LEVEL, valueFrom: { configMapKeyRef: { name: settings, key: level, optional: true } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: access, key: token } } }
      envFrom:
        - { prefix: APP_, configMapRef: { name: settings } }
        - { secretRef: { name: access } }
      resources:
        requests: { cpu: 100m, memory: 64Mi, hugepages-2Mi: 4Mi, example.com/gpu: 1 }
        limits: { cpu: 1, memory: 64Mi, ephemeral-storage: 1Gi, hugepages-2Mi: 4Mi, example.com/gpu: 1 }
      volumeMounts:
        - { name: cache, mountPath: /cache, subPath: app, mountPropagation: HostToContainer }
        - { name: cache, mountPath: /tmp, readOnly: true }
      volumeDevices: [{ name: disk, devicePath: /dev/disk }]
      livenessProbe:
        httpGet: { port: http, path: /live, scheme: HTTPS, httpHeaders: [{ name: Accept, value: text/plain }] }
        successThreshold: 1
      readinessProbe: { tcpSocket: { port: 80 }, successThreshold: 2, periodSeconds: 5 }
      startupProbe: { exec: { command: ['true'] }, failureThreshold: 30 }
      lifecycle:
        postStart: { exec: { command: [warm] } }
        preStop: { httpGet: { port: 80 } }
    - name: helper
      image: helper:1
      ports: [{ containerPort: 81, hostPort: 8081 }]
      securityContext: { privileged: true }
      volumeMounts: [{ name: cache, mountPath: /cache, mountPropagation: Bidirectional }]
---
apiVersion: v1
kind: PodTemplate
metadata: { name: host }
template:
  metadata:
    labels: { app: web }
    annotations:
      seccomp.security.alpha.kubernetes.io/pod: runtime/default
      container.apparmor.security.beta.kubernetes.io/app: unconfined
  spec:
    hostNetwork: true
    securityContext: { seccompProfile: { type: RuntimeDefault } }
    volumes: [{ name: cache, emptyDir: {} }]
    containers:
      - name: app
        image: app
        ports: [{ containerPort: 80 }, { containerPort: 81, hostPort: 81 }]
        volumeMounts: [{ name: cache, mountPath: /cache }]
---
apiVersion: v1
kind: Pod
metadata:
  name: host
  annotations:
    kubernetes.io/config.mirror: abc
    controller.kubernetes.io/pod-deletion-cost: '-5'
    scheduler.alpha.kubernetes.io/tolerations: '[{"key":"a","operator":"Exists"}]'
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    container.seccomp.security.alpha.kubernetes.io/app: localhost/app.json
    container.apparmor.security.beta.kubernetes.io/app: localhost/app
spec:
  nodeName: node-1
  hostNetwork: true
  hostIPC: true
  hostPID: true
  hostname: web
  subdomain: shop
  serviceAccount: web
  priorityClassName: high
  runtimeClassName: gvisor
  preemptionPolicy: Never
  overhead: { cpu: 10m, hugepages-2Mi: 2Mi }
  readinessGates: [{ conditionType: example.com/ready }]
  dnsPolicy: None
  dnsConfig:
    nameservers: [10.0.0.10, '2001:db8::1']
    searches: [svc.example.com, example.com.]
    options: [{ name: ndots, value: '2' }]
  hostAliases: [{ ip: 10.0.0.1, hostnames: [db.example.com] }]
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 2000
    supplementalGroups: [3000]
    sysctls: [{ name: vm.swappiness, value: '1' }, { name: kernel.hostname, value: web }]
  initContainers:
    - { name: prepare, image: tools, ports: [{ containerPort: 80 }] }
  containers:
    - name: app
      image: app
      ports: [{ containerPort: 80 }, { containerPort: 81, hostPort: 81 }]
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: { add: [NET_ADMIN], drop: [ALL] }
        procMount: Default
---
apiVersion: v1
kind: Pod
metadata: { name: placement, labels: { app: web, tier: front } }
spec:
  nodeSelector: { kubernetes.io/os: linux }
  containers: [{ name: app, image: app }]
  tolerations:
    - { operator: Exists }
    - { key: example.com/gpu, operator: Equal, value: 'true', effect: NoExecute, tolerationSeconds: 60 }
  topologySpreadConstraints:
    - { maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: { matchLabels: { app: web } } }
    - { maxSkew: 2, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - { key: zone, operator: In, values: [a, b] }
              - { key: cores, operator: Gt, values: ['4'] }
            matchFields: [{ key: metadata.name, operator: NotIn, values: [node-1] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - { weight: 10, preference: { matchExpressions: [{ key: ssd, operator: Exists }] } }
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - { topologyKey: zone, namespaces: [shop], labelSelector: { matchLabels: { app: db } } }
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: { matchExpressions: [{ key: app, operator: In, values: [web] }] }
---
apiVersion: v1
kind: Pod
metadata: { name: label-keys, labels: { app: web, tier: front } }
spec:
  containers: [{ name: app, image: app }]
  schedulingGates: [{ name: example.com/quota }, { name: approval }]
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      minDomains: 2
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
      labelSelector: { matchLabels: { app: web } }
      matchLabelKeys: [tier]
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: zone
          labelSelector: { matchLabels: { app: web } }
          namespaceSelector: { matchLabels: { team: shop } }
          matchLabelKeys: [tier]
          mismatchLabelKeys: [tenant]
---
apiVersion: v1
kind: Pod
metadata: { name: sidecars }
spec:
  os: { name: linux }
  shareProcessNamespace: true
  setHostnameAsFQDN: true
  securityContext:
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: { type: RuntimeDefault }
    sysctls: [{ name: net.core.somaxconn, value: '1024' }, { name: kernel.shmmax, value: '1024' }]
  volumes:
    - name: scratch
      ephemeral: { volumeClaimTemplate: { spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } } }
  initContainers:
    - name: proxy
      image: proxy
      restartPolicy: Always
      startupProbe: { grpc: { port: 9000 }, terminationGracePeriodSeconds: 5 }
      lifecycle: { preStop: { sleep: { seconds: 30 } } }
  containers:
    - name: app
      image: app
      resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }, { resourceName: memory, restartPolicy: RestartContainer }]
      volumeDevices: [{ name: scratch, devicePath: /dev/scratch }]
      securityContext: { seccompProfile: { type: Localhost, localhostProfile: app.json } }
---
apiVersion: v1
kind: Pod
metadata:
  name: recent
  annotations: { container.apparmor.security.beta.kubernetes.io/app: localhost/app }
spec:
  hostUsers: false
  hostnameOverride: web.example.com
  resources:
    requests: { cpu: 500m }
    limits: { cpu: 1, memory: 1Gi, hugepages-2Mi: 4Mi }
  resourceClaims:
    - { name: gpu, resourceClaimTemplateName: gpu }
    - { name: nic, resourceClaimName: nic }
  securityContext:
    appArmorProfile: { type: RuntimeDefault }
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
  volumes: [{ name: settings, emptyDir: {} }]
  initContainers:
    - { name: proxy, image: proxy, restartPolicy: Always, resources: { requests: { cpu: 100m } } }
    - { name: prepare, image: tools, resources: { requests: { cpu: 400m }, limits: { memory: 1Gi } } }
  containers:
    - name: app
      image: app
      lifecycle: { stopSignal: SIGINT, preStop: { sleep: { seconds: 0 } } }
      volumeMounts: [{ name: settings, mountPath: /settings, readOnly: true, recursiveReadOnly: Enabled }]
      resources:
        requests: { cpu: 400m }
        limits: { cpu: 1, memory: 512Mi, hugepages-2Mi: 4Mi }
        claims: [{ name: gpu, request: first }, { name: gpu, request: second }, { name: nic }]
      securityContext:
        procMount: Unmasked
        appArmorProfile: { type: Localhost, localhostProfile: app }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: recent }
template:
  spec:
    resources: { requests: { cpu: 500m }, limits: { cpu: 1, hugepages-2Mi: 4Mi } }
    containers:
      - name: app
        image: app
        lifecycle: { preStop: { sleep: { seconds: 5 } } }
        resources: { requests: { cpu: 400m }, limits: { cpu: 1, hugepages-2Mi: 4Mi } }
---
apiVersion: v1
kind: Pod
metadata: { name: windows }
spec:
  os: { name: windows }
  hostNetwork: true
  securityContext:
    windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web }
  containers:
    - name: app
      image: app
      securityContext:
        runAsNonRoot: true
        windowsOptions: { hostProcess: true, runAsUserName: admin, gmsaCredentialSpec: '{}' }
    - { name: helper, image: helper }
