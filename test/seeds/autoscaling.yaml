apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: minimal }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  maxReplicas: 3
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: cpu }
spec:
  scaleTargetRef: { apiVersion: v1, kind: ReplicationController, name: web }
  minReplicas: 2
  maxReplicas: 5
  targetCPUUtilizationPercentage: 70
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: metrics }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
    - type: Pods
      pods:
        metric: { name: requests, selector: { matchLabels: { verb: GET } } }
        target: { type: AverageValue, averageValue: 1k }
    - type: Object
      object:
        describedObject: { apiVersion: networking.k8s.io/v1, kind: Ingress, name: web }
        metric: { name: requests }
        target: { type: Value, value: 10k }
    - type: External
      external: { metric: { name: queue }, target: { type: AverageValue, averageValue: 30 } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: container }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: StatefulSet, name: db }
  maxReplicas: 10
  metrics:
    - type: ContainerResource
      containerResource: { name: memory, container: db, target: { type: AverageValue, averageValue: 1Gi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: behavior }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  maxReplicas: 10
  behavior:
    scaleDown: { selectPolicy: Disabled }
    scaleUp:
      stabilizationWindowSeconds: 60
      selectPolicy: Min
      policies: [{ type: Pods, value: 4, periodSeconds: 60 }, { type: Percent, value: 100, periodSeconds: 15 }]
---
apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: { name: flat }
spec:
  scaleTargetRef: { kind: Deployment, name: web }
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, targetAverageUtilization: 70 } }
    - { type: Pods, pods: { metricName: requests, targetAverageValue: 1k } }
    - { type: Object, object: { target: { kind: Service, name: web }, metricName: requests, targetValue: 10k } }
    - { type: External, external: { metricName: queue, metricSelector: { matchLabels: { a: b } }, targetValue: 30 } }
