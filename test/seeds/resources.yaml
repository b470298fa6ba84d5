apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: any }
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  extendedResourceName: example.com/gpu
  selectors: [{ cel: { expression: 'device.driver == "gpu.example.com"' } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: time } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: gpus }
spec:
  devices:
    requests:
      - name: main
        exactly:
          deviceClassName: gpu.example.com
          allocationMode: ExactCount
          count: 2
          selectors: [{ cel: { expression: "true" } }]
          tolerations: [{ key: example.com/hot, operator: Equal, value: "yes", effect: NoExecute }, { operator: Exists }]
          capacity: { requests: { memory: 1Gi } }
      - name: spare
        firstAvailable:
          - { name: large, deviceClassName: large, allocationMode: All }
          - { name: small, deviceClassName: small, count: 4 }
    constraints: [{ requests: [main, spare/large], matchAttribute: example.com/numa }]
    config: [{ requests: [spare], opaque: { driver: gpu.example.com, parameters: {} } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: gpu }
spec:
  metadata: { labels: { app: train }, annotations: { note: one } }
  spec: { devices: { requests: [{ name: gpu, exactly: { deviceClassName: gpu.example.com } }] } }
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaim
metadata: { name: flat }
spec:
  devices:
    requests:
      - { name: main, deviceClassName: gpu.example.com, count: 2, selectors: [{ cel: { expression: "true" } }] }
      - { name: rest, deviceClassName: gpu.example.com, allocationMode: All }
    constraints: [{ requests: [main], matchAttribute: example.com/numa }]
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaimTemplate
metadata: { name: flat }
spec:
  spec: { devices: { requests: [{ name: gpu, firstAvailable: [{ name: any, deviceClassName: any }] }] } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: node-1 }
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: { name: rack/node-1, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: gpu-0
      attributes:
        model: { string: large }
        example.com/numa: { int: 0 }
        healthy: { bool: true }
        firmware: { version: 1.2.3-rc.1+build.5 }
      capacity: { memory: { value: 80Gi } }
      taints: [{ key: example.com/hot, value: "yes", effect: NoSchedule }]
      consumesCounters: [{ counterSet: board, counters: { slots: { value: 1 } } }]
    - name: gpu-1
      bindsToNode: true
      bindingConditions: [example.com/attached]
      bindingFailureConditions: [example.com/failed]
      allowMultipleAllocations: true
      capacity:
        memory: { value: 80, requestPolicy: { default: 20, validRange: { min: 10, max: 40, step: 10 } } }
        lanes: { value: 16, requestPolicy: { default: 4, validValues: [2, 4, 8] } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: counters }
spec:
  driver: gpu.example.com
  allNodes: true
  pool: { name: shared, generation: 0, resourceSliceCount: 2 }
  sharedCounters: [{ name: board, counters: { slots: { value: 8 } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: zone }
spec:
  driver: net.example.com
  nodeSelector: { nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: In, values: [a] }] }] }
  pool: { name: zone, generation: 0, resourceSliceCount: 1 }
  devices: [{ name: link }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: scattered }
spec:
  driver: net.example.com
  perDeviceNodeSelection: true
  pool: { name: scattered, generation: 0, resourceSliceCount: 1 }
  devices: [{ name: near, nodeName: node-1 }, { name: far, allNodes: true }]
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceSlice
metadata: { name: basic }
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: { name: node-1, generation: 0, resourceSliceCount: 1 }
  devices: [{ name: gpu-0, basic: { attributes: { model: { string: large } }, capacity: { memory: { value: 80Gi } } } }]
