apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: plain }
provisioner: example.com/nfs
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: disk.example.com
parameters: { type: ssd }
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
mountOptions: [discard]
allowedTopologies:
  - matchLabelExpressions: [{ key: zone, values: [a, b] }, { key: rack, values: [one] }]
  - matchLabelExpressions: [{ key: zone, values: [c] }]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: gold }
driverName: disk.example.com
parameters: { iops: "4000" }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: plain.example.com }
spec: { attachRequired: false, podInfoOnMount: true, volumeLifecycleModes: [Persistent, Ephemeral] }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disk.example.com }
spec:
  fsGroupPolicy: File
  storageCapacity: true
  requiresRepublish: true
  tokenRequests: [{ audience: vault, expirationSeconds: 3600 }, { audience: "" }]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: new.example.com }
spec: { seLinuxMount: true, nodeAllocatableUpdatePeriodSeconds: 60 }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: node-1 }
spec:
  drivers:
    - { name: disk.example.com, nodeID: i-1, topologyKeys: [example.com/zone, rack], allocatable: { count: 16 } }
    - { name: plain.example.com, nodeID: node-1 }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: zone-a }
storageClassName: fast
capacity: 10Ti
maximumVolumeSize: 1Ti
nodeTopology: { matchLabels: { zone: a }, matchExpressions: [{ key: rack, operator: Exists }] }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: by-name }
spec: { attacher: disk.example.com, nodeName: node-1, source: { persistentVolumeName: disk } }
status: { attached: false, attachmentMetadata: { device: sdb }, attachError: { message: busy } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: inline }
spec:
  attacher: disk.example.com
  nodeName: node-1
  source:
    inlineVolumeSpec: { accessModes: [ReadWriteOnce], csi: { driver: disk.example.com, volumeHandle: vol-1 } }
