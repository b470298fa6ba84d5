apiVersion: v1
kind: PersistentVolume
metadata: { name: host }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  hostPath: { path: /mnt/data }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: root }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  hostPath: { path: /, type: Directory }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: nfs }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  nfs: { server: nfs.example.com, path: /export }
  persistentVolumeReclaimPolicy: Recycle
  mountOptions: [hard]
  claimRef: { name: data, namespace: default }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  local: { path: /mnt/ssd, fsType: ext4 }
  storageClassName: local
  volumeMode: Block
  nodeAffinity:
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: In, values: [a] }] }] }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: csi }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  csi:
    driver: disk.example.com
    volumeHandle: vol-1
    volumeAttributes: { type: ssd }
    controllerPublishSecretRef: { name: keys, namespace: default }
    controllerExpandSecretRef: { name: keys, namespace: default }
    nodeStageSecretRef: { name: keys, namespace: default }
    nodePublishSecretRef: { name: keys, namespace: default }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: tuned }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  volumeAttributesClassName: gold
  csi: { driver: disk.example.com, volumeHandle: vol-1, nodeExpandSecretRef: { name: keys, namespace: default } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: aws }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  awsElasticBlockStore: { volumeID: vol-1 }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: blob }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  azureDisk: { diskName: d, diskURI: "https://example.com/d.vhd" }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: share }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  azureFile: { secretName: keys, secretNamespace: default, shareName: s }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cephfs }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  cephfs: { monitors: ["10.0.0.1:6789"], secretRef: { name: keys, namespace: default } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cinder }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  cinder: { volumeID: v, secretRef: { name: keys, namespace: default } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: fc }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  fc: { wwids: ["3600508b4"] }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: flex }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  flexVolume: { driver: example.com/lvm, options: { size: 1g } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: flocker }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  flocker: { datasetUUID: d }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: gce }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  gcePersistentDisk: { pdName: d }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: gluster }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  glusterfs: { endpoints: e, endpointsNamespace: default, path: p }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: iscsi }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  iscsi:
    targetPortal: 10.0.0.1:3260
    iqn: iqn.2025-01.com.example:disk
    initiatorName: iqn.2025-01.com.example:node
    lun: 1
    chapAuthDiscovery: true
    secretRef: { name: keys, namespace: default }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: photon }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  photonPersistentDisk: { pdID: d }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: portworx }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  portworxVolume: { volumeID: v }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: quobyte }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  quobyte: { registry: "a:7861", volume: v }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: rbd }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  rbd: { monitors: ["10.0.0.1:6789"], image: i }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: scaleio }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  scaleIO: { gateway: g, system: s, volumeName: v, secretRef: { name: keys, namespace: default } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: storageos }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  storageos: { volumeName: v, secretRef: { name: keys, namespace: default } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: vsphere }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  vsphereVolume: { volumePath: "[store] v.vmdk" }
