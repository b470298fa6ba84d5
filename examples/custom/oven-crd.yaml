apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ovens.kitchen.example.com
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: {kind: Oven, plural: ovens}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [celsius]
              x-kubernetes-validations:
                - rule: self.fuel == 'wood' || self.celsius <= 300
                  message: only a wood oven gets hotter than 300
                  fieldPath: .celsius
              properties:
                celsius:
                  description: The temperature to hold.
                  type: integer
                  minimum: 50
                  maximum: 500
                fuel:
                  description: What heats the oven.
                  type: string
                  enum: [electric, gas, wood]
                  default: electric
            status:
              type: object
              properties:
                hot: {type: boolean}
