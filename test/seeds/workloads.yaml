apiVersion: apps/v1
kind: Deployment
metadata: { name: minimal }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: web, image: nginx }] }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rolling
  annotations: { deprecated.deployment.rollback.to: '2' }
spec:
  replicas: 3
  minReadySeconds: 10
  progressDeadlineSeconds: 120
  revisionHistoryLimit: 5
  paused: false
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 50%, maxUnavailable: 0 } }
  selector:
    matchLabels: { app: web }
    matchExpressions: [{ key: tier, operator: In, values: [front, edge] }, { key: canary, operator: DoesNotExist }]
  template:
    metadata: { labels: { app: web, tier: front } }
    spec:
      restartPolicy: Always
      volumes: [{ name: site, gcePersistentDisk: { pdName: site, readOnly: true } }]
      containers: [{ name: web, image: nginx, volumeMounts: [{ name: site, mountPath: /srv }] }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { generateName: recreated- }
spec:
  strategy: { type: Recreate }
  selector: { matchExpressions: [{ key: app, operator: NotIn, values: [db] }] }
  template:
    spec: { containers: [{ name: web, image: nginx }] }
---
apiVersion: extensions/v1beta1
kind: Deployment
metadata: { name: unselected }
spec:
  rollbackTo: { revision: 1 }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: web, image: nginx }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: web }
spec:
  replicas: 2
  minReadySeconds: 5
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: web, image: nginx }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: unselected }
spec:
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: web, image: nginx }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: web }
spec:
  replicas: 2
  minReadySeconds: 5
  selector: { app: web }
  template:
    metadata: { labels: { app: web, tier: front } }
    spec: { containers: [{ name: web, image: nginx }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  annotations: { deprecated.daemonset.template.generation: '1' }
spec:
  minReadySeconds: 5
  revisionHistoryLimit: 3
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 10% } }
  selector: { matchLabels: { app: agent } }
  template:
    metadata: { labels: { app: agent } }
    spec: { containers: [{ name: agent, image: agent }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: surging }
spec:
  updateStrategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
  selector: { matchExpressions: [{ key: app, operator: Exists }] }
  template:
    metadata: { labels: { app: agent } }
    spec: { containers: [{ name: agent, image: agent }] }
---
apiVersion: extensions/v1beta1
kind: DaemonSet
metadata: { name: unselected }
spec:
  templateGeneration: 2
  updateStrategy: { type: OnDelete }
  template:
    metadata: { labels: { app: agent } }
    spec: { containers: [{ name: agent, image: agent }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: minimal }
spec:
  updateStrategy: { type: OnDelete }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec: { containers: [{ name: db, image: postgres }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  serviceName: db
  replicas: 3
  revisionHistoryLimit: 3
  podManagementPolicy: Parallel
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1 } }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      volumes: [{ name: scratch, emptyDir: {} }]
      containers:
        - name: db
          image: postgres
          volumeMounts: [{ name: data, mountPath: /data }, { name: scratch, mountPath: /tmp }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: modern }
spec:
  minReadySeconds: 5
  ordinals: { start: 1 }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  updateStrategy: { rollingUpdate: { maxUnavailable: 2 } }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec: { containers: [{ name: db, image: postgres, volumeDevices: [{ name: raw, devicePath: /dev/raw }] }] }
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: raw, labels: { app: db } }
      spec: { accessModes: [ReadWriteOnce], volumeMode: Block, resources: { requests: { storage: 1Gi } } }
      status: { phase: Pending }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: db-1 }
revision: 1
data: { spec: { replicas: 1 } }
