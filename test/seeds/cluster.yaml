apiVersion: v1
kind: Namespace
metadata: { name: seeded, labels: { team: shop } }
spec: { finalizers: [kubernetes, example.com/cleanup] }
---
apiVersion: v1
kind: Node
metadata: { name: bare }
---
apiVersion: v1
kind: Node
metadata:
  name: node-a.example.com
  annotations:
    scheduler.alpha.kubernetes.io/taints: '[{"key":"gpu","effect":"NoSchedule"}]'
    scheduler.alpha.kubernetes.io/preferAvoidPods: '{"preferAvoidPods":[{"podSignature":{"podController":{"controller":true}}}]}'
spec:
  podCIDR: 10.244.1.0/24
  podCIDRs: [10.244.1.0/24, '2001:db8:1::/64']
  providerID: example://node-a
  unschedulable: true
  taints: [{ key: example.com/gpu, value: shared, effect: NoSchedule }, { key: example.com/gpu, effect: NoExecute }]
status:
  capacity: { cpu: 4, memory: 16Gi, pods: 110, example.com/gpu: 2 }
  allocatable: { cpu: 3500m, pods: 100 }
  addresses: [{ type: InternalIP, address: 192.0.2.20 }]
  conditions: [{ type: Ready, status: 'True' }]
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: counts }
spec:
  hard: { services.nodeports: 2, count/jobs.batch: 10, requests.storage: 1Ti, requests.example.com/gpu: 4, hugepages-2Mi: 1Gi }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: scoped }
spec:
  hard: { pods: 10, limits.cpu: 4, requests.memory: 8Gi }
  scopes: [NotTerminating, NotBestEffort]
  scopeSelector:
    matchExpressions:
      - { scopeName: PriorityClass, operator: In, values: [high] }
      - { scopeName: Terminating, operator: Exists }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: volumes }
spec:
  hard: { persistentvolumeclaims: 5 }
  scopeSelector: { matchExpressions: [{ scopeName: VolumeAttributesClass, operator: DoesNotExist }] }
---
apiVersion: v1
kind: LimitRange
metadata: { name: bounds }
spec:
  limits:
    - type: Container
      min: { cpu: 100m, memory: 16Mi }
      defaultRequest: { cpu: 250m, example.com/gpu: 1 }
      default: { cpu: 500m, memory: 256Mi }
      max: { cpu: 2, memory: 1Gi, example.com/gpu: 1 }
      maxLimitRequestRatio: { cpu: 4 }
    - { type: Pod, max: { cpu: 4 } }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi } }
---
apiVersion: v1
kind: LimitRange
metadata: { name: images }
spec:
  limits: [{ type: example.com/Image, max: { storage: 1Gi }, default: { hugepages-2Mi: 2Mi } }]
---
apiVersion: v1
kind: Event
metadata: { name: web.1, namespace: shop }
involvedObject: { kind: Pod, name: web, namespace: shop }
reason: Pulled
message: The image is present.
type: Normal
count: 2
firstTimestamp: '2025-01-31T08:00:00Z'
source: { component: kubelet, host: node-a }
---
apiVersion: v1
kind: Event
metadata: { name: node-a.1, namespace: kube-system }
involvedObject: { kind: Node, name: node-a }
eventTime: '2025-01-31T08:00:00.000000Z'
action: Reboot
reason: Upgraded
reportingComponent: example.com/upgrader
reportingInstance: upgrader-0
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: { name: web.2, namespace: shop }
regarding: { kind: Pod, name: web, namespace: shop }
related: { kind: Node, name: node-a }
eventTime: '2025-01-31T08:00:00.000000Z'
series: { count: 2, lastObservedTime: '2025-01-31T08:05:00.000000Z' }
type: Warning
action: Evict
reason: Pressure
note: The node is short of memory.
reportingController: example.com/evictor
reportingInstance: evictor-0
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: leader }
spec:
  holderIdentity: web-0
  leaseDurationSeconds: 15
  leaseTransitions: 0
  renewTime: '2025-01-31T08:00:00.000000Z'
---
apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata: { name: scheduler-0 }
spec: { leaseName: scheduler, binaryVersion: 1.34.1, emulationVersion: 1.34.0-rc.1, strategy: OldestEmulationVersion }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
description: For work that cannot wait.
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: plain }
handler: runc
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: kata
overhead: { podFixed: { cpu: 250m, memory: 120Mi, hugepages-2Mi: 4Mi, example.com/vm: 1 } }
scheduling:
  nodeSelector: { example.com/sandbox: 'true' }
  tolerations: [{ key: sandbox, operator: Exists, effect: NoSchedule }, { key: sandbox, value: kata }]
