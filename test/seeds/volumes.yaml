apiVersion: v1
kind: Pod
metadata: { name: files }
spec:
  serviceAccountName: app
  containers: [{ name: app, image: app }]
  volumes:
    - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 64Mi } }
    - { name: implied }
    - { name: host, hostPath: { path: /var/log, type: Directory } }
    - { name: data, persistentVolumeClaim: { claimName: data, readOnly: true } }
    - { name: settings, configMap: { name: settings, defaultMode: 420, optional: true, items: [{ key: a, path: conf/a, mode: 256 }] } }
    - { name: keys, secret: { secretName: keys, defaultMode: 256, items: [{ key: tls.key, path: key.pem }] } }
    - name: about
      downwardAPI:
        items:
          - { path: labels, fieldRef: { fieldPath: metadata.labels } }
          - { path: app, mode: 292, fieldRef: { apiVersion: v1, fieldPath: "metadata.labels['app']" } }
          - { path: cpu, resourceFieldRef: { containerName: app, resource: limits.cpu, divisor: 1m } }
    - name: all
      projected:
        defaultMode: 420
        sources:
          - secret: { name: keys, items: [{ key: a, path: a }] }
          - configMap: { name: settings, items: [{ key: b, path: b }] }
          - downwardAPI: { items: [{ path: c, fieldRef: { fieldPath: metadata.name } }] }
          - serviceAccountToken: { path: token, audience: vault, expirationSeconds: 3600 }
    - { name: inline, csi: { driver: secrets.example.com, volumeAttributes: { class: vault }, nodePublishSecretRef: { name: keys } } }
---
apiVersion: v1
kind: Pod
metadata: { name: disks }
spec:
  containers: [{ name: app, image: app }]
  volumes:
    - { name: aws, awsElasticBlockStore: { volumeID: vol-1, partition: 1 } }
    - { name: blob, azureDisk: { diskName: d, diskURI: "https://example.com/d.vhd" } }
    - { name: managed, azureDisk: { diskName: d, diskURI: /subscriptions/1/d, kind: Managed, cachingMode: None } }
    - { name: share, azureFile: { secretName: keys, shareName: s } }
    - { name: cephfs, cephfs: { monitors: ["10.0.0.1:6789"], secretRef: { name: keys } } }
    - { name: cinder, cinder: { volumeID: v, secretRef: { name: keys } } }
    - { name: wwn, fc: { targetWWNs: ["500a0982991b8dc5"], lun: 2 } }
    - { name: wwid, fc: { wwids: ["3600508b4"] } }
    - { name: flex, flexVolume: { driver: example.com/lvm, options: { size: 1g } } }
    - { name: flocker, flocker: { datasetName: d } }
    - { name: gce, gcePersistentDisk: { pdName: d } }
    - { name: git, gitRepo: { repository: "https://example.com/r.git", directory: . } }
    - { name: gluster, glusterfs: { endpoints: e, path: p } }
    - name: iscsi
      iscsi:
        targetPortal: 10.0.0.1:3260
        iqn: iqn.2025-01.com.example:disk
        initiatorName: eui.0123456789ABCDEF
        lun: 0
        chapAuthSession: true
        secretRef: { name: keys }
    - { name: nfs, nfs: { server: nfs.example.com, path: /export } }
    - { name: photon, photonPersistentDisk: { pdID: d } }
    - { name: portworx, portworxVolume: { volumeID: v } }
    - { name: quobyte, quobyte: { registry: "a:7861,[::1]:7861", volume: v, tenant: t } }
    - { name: rbd, rbd: { monitors: ["10.0.0.1:6789"], image: i } }
    - { name: scaleio, scaleIO: { gateway: g, system: s, volumeName: v, secretRef: { name: keys } } }
    - { name: storageos, storageos: { volumeName: v, volumeNamespace: ns, secretRef: { name: keys } } }
    - { name: vsphere, vsphereVolume: { volumePath: "[store] v.vmdk" } }
---
apiVersion: v1
kind: Pod
metadata: { name: build }
spec:
  containers: [{ name: app, image: app }]
  volumes:
    - { name: shared, persistentVolumeClaim: { claimName: build-shared } }
    - name: cache
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { app: build }, annotations: { note: cache } }
          spec:
            accessModes: [ReadWriteOnce]
            resources: { requests: { storage: 1Gi } }
            dataSource: { kind: PersistentVolumeClaim, name: warm }
---
apiVersion: v1
kind: Pod
metadata: { name: gated-volumes }
spec:
  containers: [{ name: app, image: app }]
  volumes:
    - { name: model, image: { reference: "example.com/model:1", pullPolicy: IfNotPresent } }
    - name: trust
      projected:
        sources:
          - clusterTrustBundle: { signerName: example.com/ca, labelSelector: {}, path: ca.pem }
          - podCertificate: { signerName: example.com/ca, keyType: ED25519, credentialBundlePath: id.pem }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi } }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: restored }
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  resources: { requests: { storage: 1Gi }, limits: { storage: 2Gi } }
  selector: { matchLabels: { tier: fast }, matchExpressions: [{ key: zone, operator: In, values: [a] }] }
  storageClassName: fast
  volumeMode: Block
  volumeName: disk
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: populated }
spec:
  accessModes: [ReadWriteOncePod]
  resources: { requests: { storage: 1Gi } }
  volumeAttributesClassName: gold
  dataSource: { apiGroup: example.com, kind: Seed, name: seed }
  dataSourceRef: { apiGroup: example.com, kind: Seed, name: seed }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: cloned }
spec:
  accessModes: [ReadWriteMany]
  resources: { requests: { storage: 1Gi } }
  dataSourceRef: { kind: PersistentVolumeClaim, name: data }
