apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: pods }
webhooks:
  - name: pods.example.com
    clientConfig: { url: 'https://hooks.example.com:8443/validate' }
    sideEffects: None
    admissionReviewVersions: [v1]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: conditional }
webhooks:
  - name: leases.example.com
    clientConfig: { service: { namespace: ops, name: hooks } }
    sideEffects: None
    admissionReviewVersions: [v1]
    rules: [{ operations: ['*'], apiGroups: ['*'], apiVersions: ['*'], resources: ['*', '*/scale'] }]
    matchConditions:
      - { name: not-leases, expression: 'request.resource.resource != "leases"' }
      - { name: example.com/not-dry, expression: '!request.dryRun' }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: sidecars }
webhooks:
  - name: sidecars.example.com
    clientConfig:
      service: { namespace: ops, name: hooks, path: /mutate/pods, port: 8443 }
      caBundle: Y2E=
    rules:
      - { operations: [CREATE, UPDATE], apiGroups: [''], apiVersions: [v1], resources: [pods, pods/*], scope: Namespaced }
    failurePolicy: Ignore
    matchPolicy: Exact
    reinvocationPolicy: IfNeeded
    namespaceSelector: { matchExpressions: [{ key: team, operator: NotIn, values: [ops] }] }
    objectSelector: { matchLabels: { sidecar: wanted } }
    sideEffects: NoneOnDryRun
    timeoutSeconds: 5
    admissionReviewVersions: [v1, v1beta1]
  - name: labels.example.com
    clientConfig: { url: 'https://hooks.example.com' }
    sideEffects: None
    admissionReviewVersions: [v1beta1]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas }
spec:
  matchConstraints:
    resourceRules: [{ operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments] }]
  validations: [{ expression: object.spec.replicas <= 5 }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas.example.com }
spec:
  failurePolicy: Ignore
  paramKind: { apiVersion: example.com/v1, kind: ReplicaLimit }
  matchConstraints:
    matchPolicy: Exact
    namespaceSelector: { matchLabels: { team: shop } }
    objectSelector: { matchExpressions: [{ key: exempt, operator: DoesNotExist }] }
    resourceRules: [{ operations: [CREATE, UPDATE], apiGroups: [apps], apiVersions: ['*'], resources: ['*'], scope: '*' }]
    excludeResourceRules:
      - { operations: ['*'], apiGroups: [apps], apiVersions: [v1], resources: [deployments], resourceNames: [dns, web] }
  matchConditions: [{ name: scalable, expression: has(object.spec.replicas) }]
  variables: [{ name: replicas, expression: object.spec.replicas }]
  validations:
    - expression: variables.replicas <= params.most
      message: too many replicas
      messageExpression: '"at most " + string(params.most)'
      reason: Forbidden
  auditAnnotations: [{ key: replicas, valueExpression: string(object.spec.replicas) }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replicas }
spec: { policyName: replicas, validationActions: [Deny] }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: shop-replicas }
spec:
  policyName: replicas.example.com
  validationActions: [Warn, Audit]
  paramRef: { name: shop, namespace: ops, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { team: shop } } }
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: { name: labels }
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules: [{ operations: [CREATE], apiGroups: [''], apiVersions: [v1], resources: [pods] }]
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: { expression: 'Object{metadata: Object.metadata{labels: {"team": "shop"}}}' }
    - patchType: JSONPatch
      jsonPatch: { expression: '[JSONPatch{op: "add", path: "/spec/hostname", value: "web"}]' }
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: { name: labels }
spec:
  policyName: labels
  paramRef: { selector: { matchLabels: { team: shop } }, parameterNotFoundAction: Allow }
  matchResources:
    resourceRules: [{ operations: [UPDATE], apiGroups: [''], apiVersions: [v1], resources: [pods] }]
