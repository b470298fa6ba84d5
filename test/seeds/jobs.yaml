apiVersion: batch/v1
kind: Job
metadata: { name: minimal }
spec:
  template:
    spec: { restartPolicy: Never, containers: [{ name: task, image: busybox }] }
---
apiVersion: batch/v1
kind: Job
metadata: { generateName: manual- }
spec:
  parallelism: 2
  completions: 4
  backoffLimit: 3
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  manualSelector: true
  selector: { matchLabels: { app: task } }
  template:
    metadata: { labels: { app: task } }
    spec: { restartPolicy: OnFailure, containers: [{ name: task, image: busybox }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: indexed }
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 3
  suspend: true
  backoffLimitPerIndex: 1
  maxFailedIndexes: 5
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: task, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: 'True' }] }
  template:
    metadata: { labels: { job-name: indexed } }
    spec: { restartPolicy: Never, containers: [{ name: task, image: busybox }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: leader }
spec:
  completionMode: Indexed
  completions: 200000
  managedBy: example.com/queue
  successPolicy:
    rules: [{ succeededIndexes: '0,2-4', succeededCount: 2 }, { succeededCount: 5 }]
  template:
    spec: { restartPolicy: Never, containers: [{ name: task, image: busybox }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: minimal }
spec:
  schedule: '@hourly'
  jobTemplate:
    spec:
      template:
        spec: { restartPolicy: OnFailure, containers: [{ name: task, image: busybox }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: weekdays }
spec:
  schedule: '*/15 8-18 ? jan-nov MON,wed,5'
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 0
  suspend: false
  jobTemplate:
    metadata: { labels: { app: task } }
    spec:
      backoffLimit: 1
      template:
        spec: { restartPolicy: Never, containers: [{ name: task, image: busybox }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: zoned }
spec:
  schedule: '@every 1h30m'
  timeZone: Europe/Paris
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 3
      podFailurePolicy:
        rules: [{ action: Count, onPodConditions: [{ type: DisruptionTarget, status: 'False' }] }]
      template:
        spec: { restartPolicy: Never, containers: [{ name: task, image: busybox }] }
