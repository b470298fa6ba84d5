apiVersion: batch/v1
kind: CronJob
metadata:
  name: restock
  namespace: bakery
spec:
  schedule: "30 4 * * MON-SAT"
  timeZone: Europe/Paris
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: restock
              image: bakery/restock:1.4
