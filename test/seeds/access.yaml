apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: 'shop:reader' }
rules:
  - { apiGroups: [''], resources: [pods, pods/log], verbs: [get, list] }
  - { apiGroups: [apps], resources: [deployments], resourceNames: [web], verbs: ['*'] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: monitor }
rules:
  - { nonResourceURLs: [/metrics], verbs: [get] }
  - { apiGroups: [''], resources: [nodes], verbs: [watch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: all-monitors }
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: { example.com/monitor: 'true' }
    - matchExpressions: [{ key: team, operator: In, values: [ops] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: readers }
roleRef: { kind: Role, name: 'shop:reader' }
subjects:
  - { kind: ServiceAccount, name: web }
  - { kind: User, name: jane@example.com }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitors }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: monitor }
subjects:
  - { kind: ServiceAccount, name: agent, namespace: ops }
  - { apiGroup: rbac.authorization.k8s.io, kind: Group, name: ops }
---
apiVersion: authentication.k8s.io/v1
kind: TokenReview
spec: { token: not-a-token, audiences: [shop] }
---
apiVersion: authentication.k8s.io/v1
kind: SelfSubjectReview
---
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec:
  user: jane
  resourceAttributes: { verb: get, group: apps, resource: deployments, namespace: shop, name: web }
---
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec:
  groups: [ops]
  extra: { scopes: [read] }
  nonResourceAttributes: { verb: get, path: /metrics }
---
apiVersion: authorization.k8s.io/v1
kind: LocalSubjectAccessReview
metadata: { namespace: shop }
spec:
  user: jane
  resourceAttributes: { verb: list, resource: pods, namespace: shop }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec:
  resourceAttributes: { verb: list, resource: pods }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec:
  resourceAttributes:
    verb: list
    resource: pods
    fieldSelector: { requirements: [{ key: spec.nodeName, operator: In, values: [node-1] }] }
    labelSelector: { requirements: [{ key: app, operator: Exists }] }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec:
  resourceAttributes:
    verb: watch
    resource: pods
    fieldSelector: { rawSelector: spec.nodeName=node-1 }
    labelSelector: { rawSelector: app=web }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectRulesReview
spec: { namespace: shop }
