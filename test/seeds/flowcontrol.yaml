apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: idle }
spec:
  priorityLevelConfiguration: { name: batch }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: batch }
spec:
  priorityLevelConfiguration: { name: batch }
  matchingPrecedence: 500
  distinguisherMethod: { type: ByUser }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { namespace: jobs, name: '*' } }
        - { kind: User, user: { name: jane } }
      resourceRules:
        - { verbs: [get, list], apiGroups: [''], resources: [pods], namespaces: [jobs] }
        - { verbs: ['*'], apiGroups: ['*'], resources: ['*'], clusterScope: true }
    - subjects: [{ kind: Group, group: { name: ops } }]
      nonResourceRules: [{ verbs: [get], nonResourceURLs: [/healthz, /debug/*] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: strict }
spec:
  type: Limited
  limited: { limitResponse: { type: Reject } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: batch }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    borrowingLimitPercent: 120
    limitResponse: { type: Queue, queuing: { queues: 32, handSize: 4, queueLengthLimit: 100 } }
