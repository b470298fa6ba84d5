apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: notes.seeds.example.com }
spec:
  group: seeds.example.com
  names: { plural: notes, kind: Note }
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.seeds.k8s.io
  annotations: { api-approved.kubernetes.io: 'https://example.com/pull/1' }
spec:
  group: seeds.k8s.io
  names: { plural: pools, singular: pool, kind: Pool, listKind: PoolList, shortNames: [pl], categories: [all] }
  scope: Namespaced
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1, v1beta1]
      clientConfig: { service: { namespace: ops, name: hooks, path: /convert, port: 8443 } }
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: { specReplicasPath: .spec.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector }
      additionalPrinterColumns: [{ name: Size, type: integer, format: int32, priority: 1, jsonPath: .spec.size }]
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            apiVersion: { type: string }
            metadata: { type: object, properties: { name: { type: string, maxLength: 20 } } }
            spec:
              type: object
              default: { size: 2 }
              oneOf: [{ required: [size] }, { required: [port] }]
              properties:
                size: { type: integer, minimum: 0, default: 1 }
                port: { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }] }
    - name: v1beta1
      served: false
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          anyOf: [{ properties: { spec: { items: { pattern: ^a } } } }]
          properties:
            spec: { type: array, x-kubernetes-list-type: set, items: { type: string, enum: [a, b] } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: routes.seeds.example.com }
spec:
  group: seeds.example.com
  names: { plural: routes, kind: Route }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [spec, protocol]
              items:
                type: object
                required: [spec]
                properties:
                  spec: { type: string, pattern: '^[a-z]+$' }
                  protocol: { type: string, default: TCP }
                  labels: { type: object, x-kubernetes-map-type: atomic, additionalProperties: { type: string } }
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-embedded-resource: true
              properties:
                kind: { type: string, default: Pod }
                metadata: { type: object, default: { labels: { app: web } } }
                spec: { x-kubernetes-int-or-string: true, allOf: [{ anyOf: [{ type: integer }, { type: string }] }] }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: ranges.seeds.example.com }
spec:
  group: seeds.example.com
  names: { plural: ranges, kind: Range }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      deprecationWarning: use a Pool
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: { low: { type: integer }, high: { type: integer } }
              x-kubernetes-validations:
                - { rule: self.low <= self.high, message: out of order, reason: FieldValueInvalid, fieldPath: .low }
                - { rule: self.low >= oldSelf.low, messageExpression: '"cannot shrink"' }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: shirts.seeds.example.com }
spec:
  group: seeds.example.com
  names: { plural: shirts, kind: Shirt }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{ jsonPath: .spec.colour }, { jsonPath: .spec.tags.size }]
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{ rule: '!oldSelf.hasValue() || has(self.spec)', optionalOldSelf: true }]
          properties:
            spec:
              type: object
              properties:
                colour: { type: string }
                tags: { type: object, additionalProperties: { type: string } }
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: { name: memos.seeds.example.com }
spec:
  group: seeds.example.com
  names: { plural: memos, kind: Memo }
  version: v1
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: { name: tasks.seeds.example.com }
spec:
  group: seeds.example.com
  names: { plural: tasks, kind: Task }
  scope: Cluster
  versions: [{ name: v1, served: true, storage: true }, { name: v2, served: true, storage: false }]
  subresources: { status: {} }
  additionalPrinterColumns: [{ name: Due, type: date, JSONPath: .spec.due }]
  validation:
    openAPIV3Schema:
      properties:
        spec: { properties: { due: { type: string, format: date } } }
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: { name: plans.seeds.example.com }
spec:
  group: seeds.example.com
  names: { plural: plans, kind: Plan }
  preserveUnknownFields: false
  conversion:
    strategy: Webhook
    webhookClientConfig: { url: 'https://hooks.example.com/convert' }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema: { type: object, properties: { spec: { type: object } } }
    - { name: v2, served: false, storage: false }
