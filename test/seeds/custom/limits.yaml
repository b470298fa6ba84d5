# Every keyword of a schema but CEL.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: greenhouses.garden.example.com}
spec:
  group: garden.example.com
  scope: Namespaced
  names: {kind: Greenhouse, plural: greenhouses}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.panes, statusReplicasPath: .status.panes, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 16, pattern: '^[a-z]'}
            status:
              type: object
              default: {panes: 0}
              properties:
                panes: {type: integer, minimum: 0}
                selector: {type: string}
            spec:
              type: object
              required: [site, climate]
              properties:
                site: {type: string, minLength: 2, maxLength: 8}
                climate: {type: string, enum: [Arid, Temperate, Tropical], default: Temperate}
                code: {type: string, pattern: '(?i)^[[:alpha:]]\pL*(-\d{1,3})?\z'}
                note: {type: string, nullable: true, maxLength: 15, default: none}
                shade: {type: string, nullable: true, enum: [Light, Deep]}
                panes: {type: integer}
                doors: {type: integer, format: int32, minimum: 1, maximum: 100, exclusiveMaximum: true}
                seeds: {type: integer, format: int32}
                rows: {type: integer, format: int64, multipleOf: 5}
                floors: {type: integer, enum: [1, 2]}
                humidity: {type: number, minimum: 0.5, exclusiveMinimum: true, maximum: 99.5}
                slope: {type: number, format: float, multipleOf: 0.5}
                heated: {type: boolean, enum: [true]}
                water:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                  pattern: '^\d+%$'
                  maximum: 100
                vents: {x-kubernetes-int-or-string: true, nullable: true, enum: [1, all]}
                corner: {type: array, items: {type: integer}, enum: [[0, 0], [1, 2]]}
                crops:
                  type: array
                  minItems: 1
                  maxItems: 4
                  x-kubernetes-list-type: set
                  items: {type: string, maxLength: 16}
                tools: {type: array, items: {type: string, default: spade, minLength: 1}}
                gaps: {type: array, items: {type: integer, nullable: true, minimum: 0}}
                spots:
                  type: array
                  x-kubernetes-list-type: set
                  items:
                    type: object
                    x-kubernetes-map-type: atomic
                    properties:
                      row: {type: integer, default: 1}
                      seat: {type: integer}
                beds:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, level]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      level: {type: integer, default: 1}
                      soil: {type: string, minLength: 1}
                yields:
                  type: object
                  minProperties: 1
                  maxProperties: 2
                  additionalProperties: {type: integer, minimum: 0, default: 1}
                remarks: {type: object, additionalProperties: {type: string, nullable: true}}
                anything: {type: object, additionalProperties: true}
                extras:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  required: [app]
                  properties:
                    known: {type: object, properties: {depth: {type: integer, maximum: 10}}}
                free: {x-kubernetes-preserve-unknown-fields: true, maxLength: 15, maxItems: 1}
                lighting:
                  type: object
                  default: {}
                  maxProperties: 2
                  properties:
                    hours: {type: integer, default: 10}
                    lamp: {type: string}
                    colour: {type: string}
                heating:
                  type: object
                  oneOf: [{required: [gas]}, {required: [solar]}]
                  not: {required: [gas, battery]}
                  properties:
                    gas: {type: boolean}
                    solar: {type: boolean, nullable: true}
                    battery: {type: integer}
                irrigation:
                  type: object
                  anyOf:
                    - properties: {mode: {enum: [Drip]}, rate: {maximum: 10}}
                    - {properties: {mode: {enum: [Flood]}}, required: [rate]}
                  allOf:
                    - properties: {zones: {maxItems: 2, items: {minLength: 2}}}
                  properties:
                    mode: {type: string, default: Drip}
                    rate: {type: integer}
                    zones: {type: array, items: {type: string}}
                sensor: {type: string, anyOf: [{format: ipv4}, {format: hostname}], not: {enum: [web]}}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                job:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    kind: {type: string, enum: [Job, Task]}
                    metadata: {type: object, properties: {name: {type: string, maxLength: 15}}}
                    spec: {type: object, properties: {tries: {type: integer, minimum: 1}}}
---
apiVersion: garden.example.com/v1
kind: Greenhouse
metadata: {generateName: small-}
spec: {site: north}
---
apiVersion: garden.example.com/v1
kind: Greenhouse
metadata: {name: large}
spec:
  site: south
  climate: Tropical
  code: Aé-12
  note: null
  shade: Deep
  panes: 40
  doors: 2
  seeds: 1000
  rows: 10
  floors: 2
  humidity: 80.5
  slope: 1.5
  heated: true
  water: 50%
  vents: all
  corner: [1, 2]
  crops: [tomato, basil]
  tools: [rake, null]
  gaps: [1, null]
  spots: [{seat: 1}, {row: 2, seat: 1}]
  beds: [{name: east, soil: loam}, {name: east, level: 2}]
  yields: {tomato: 12}
  remarks: {east: null}
  anything: {a: 1}
  extras: {app: web, known: {depth: 3}}
  free: [{a: null}]
  lighting: {lamp: led}
  heating: {solar: true, battery: 5}
  irrigation: {rate: 5, zones: [east]}
  sensor: 10.0.0.1
  template: {apiVersion: v1, kind: ConfigMap, metadata: {name: plan, labels: {app: web}}, data: {a: b}}
  job: {apiVersion: batch/v1, kind: Job, metadata: {generateName: weed-}, spec: {tries: 2}}
status: {panes: 39}
