apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.local.example.com }
spec: { group: local.example.com, version: v1, groupPriorityMinimum: 1000, versionPriority: 15 }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.metrics.example.com }
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: { namespace: ops, name: metrics, port: 8443 }
  insecureSkipTLSVerify: true
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v2.metrics.example.com }
spec:
  group: metrics.example.com
  version: v2
  groupPriorityMinimum: 100
  versionPriority: 200
  service: { namespace: ops, name: metrics }
  caBundle: Y2E=
