# CEL rules that use each family of functions, on each type of data.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sprinklers.garden.example.com}
spec:
  group: garden.example.com
  scope: Namespaced
  names: {kind: Sprinkler, plural: sprinklers}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - {rule: "self.metadata.name.size() <= 16 && self.kind == 'Sprinkler'", fieldPath: .spec}
            - rule: '!self.?status.wet.orValue(false)'
          properties:
            status: {type: object, default: {}, properties: {wet: {type: boolean}}}
            spec:
              type: object
              x-kubernetes-validations:
                - rule: self.least <= self.most
                  messageExpression: "'must be at least %d'.format([self.least])"
                  fieldPath: .most
                - {rule: 'has(self.zones) || !has(self.main__dash__zone)', message: needs zones, reason: FieldValueRequired}
                - rule: '!has(self.main__dash__zone) || self.zones.exists(z, z.name == self.main__dash__zone)'
                - rule: "self.?__namespace__.orValue('a') != ''"
                - {rule: "self.?labels[?'app'].orValue('web') == 'web'", fieldPath: ".labels['app']"}
                - rule: '!has(self.days) || !has(self.wetDays) || sets.contains(self.days, self.wetDays)'
                - rule: '!has(self.days) || !has(self.sameDays) || self.days == self.sameDays'
                - rule: "!has(self.start) || self.start + self.run < timestamp('2030-01-01T00:00:00Z')"
                - rule: self.least >= oldSelf.least
              properties:
                least: {type: integer, default: 1}
                most: {type: integer, default: 10}
                namespace: {type: string}
                main-zone: {type: string, maxLength: 63}
                model:
                  type: string
                  x-kubernetes-validations:
                    - {rule: "oldSelf.hasValue() || self.lowerAscii() == self.trim()", optionalOldSelf: true}
                pressure: {type: number, x-kubernetes-validations: [{rule: self * 2.0 < 100}]}
                share:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations: [{rule: "type(self) == int ? self % 2 == 0 : self.endsWith('%')"}]
                flow: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [{rule: self > 0}]}
                run: {type: string, format: duration, default: 10m, x-kubernetes-validations: [{rule: "self >= duration('1m')"}]}
                pause: {type: string, maxLength: 64, x-kubernetes-validations: [{rule: 'duration(self).getHours() < 2'}]}
                start: {type: string, format: date-time, x-kubernetes-validations: [{rule: 'self.getHours() < 12'}]}
                opening: {type: string, format: date, x-kubernetes-validations: [{rule: 'self.getDayOfWeek() != 0'}]}
                key: {type: string, format: byte, x-kubernetes-validations: [{rule: 'size(self) >= 2'}]}
                count: {type: string, maxLength: 64, x-kubernetes-validations: [{rule: 'int(self) < 100 || double(self) > 0.5'}]}
                path:
                  type: string
                  maxLength: 64
                  x-kubernetes-validations:
                    - rule: "self.split('/').size() < 4 && self.indexOf('.') != 0 && self.substring(1).charAt(0) != '-'"
                    - rule: "self.matches('^[\\\\w/.-]+$') && self.findAll('[0-9]+').size() < 2"
                hook:
                  type: string
                  maxLength: 256
                  x-kubernetes-validations:
                    - rule: "isURL(self) && url(self).getScheme() == 'https' && url(self).getHostname().endsWith('.com')"
                address: {type: string, maxLength: 64, x-kubernetes-validations: [{rule: 'ip.isCanonical(self) && ip(self).isGlobalUnicast()'}]}
                network: {type: string, maxLength: 64, x-kubernetes-validations: [{rule: 'cidr(self) == cidr(self).masked()'}]}
                tank: {type: string, maxLength: 64, x-kubernetes-validations: [{rule: "quantity(self).isInteger() && quantity(self).isLessThan(quantity('1Gi'))"}]}
                firmware: {type: string, maxLength: 64, x-kubernetes-validations: [{rule: "semver(self, true).isGreaterThan(semver('1.0.0-rc.1'))"}]}
                owner: {type: string, maxLength: 256, x-kubernetes-validations: [{rule: '!format.qualifiedName().validate(self).hasValue()'}]}
                labels:
                  type: object
                  maxProperties: 8
                  x-kubernetes-validations: [{rule: 'self.all(key, value, key != value)'}]
                  additionalProperties:
                    type: string
                    maxLength: 64
                    x-kubernetes-validations: [{rule: '!format.labelValue().validate(self).hasValue()'}]
                days: {type: array, maxItems: 8, x-kubernetes-list-type: set, items: {type: integer}}
                sameDays: {type: array, maxItems: 8, x-kubernetes-list-type: set, items: {type: integer}}
                wetDays:
                  type: array
                  maxItems: 8
                  items: {type: integer}
                  x-kubernetes-validations: [{rule: 'self.isSorted() && self.min() > 0'}]
                valve:
                  type: object
                  default: {kind: Ball}
                  x-kubernetes-validations: [{rule: "self.kind == 'Ball' || has(self.turns)"}]
                  properties:
                    kind: {type: string, default: Ball}
                    turns: {type: integer, nullable: true, x-kubernetes-validations: [{rule: self > 0}]}
                zones:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  x-kubernetes-validations: [{rule: 'self.map(z, z.weight).sum() <= 100'}]
                  items:
                    type: object
                    required: [name]
                    x-kubernetes-validations: [{rule: 'self.weight > 0 || self.?dry.orValue(false)'}]
                    properties:
                      name: {type: string, maxLength: 63}
                      weight: {type: integer, default: 50}
                      dry: {type: boolean}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations: [{rule: "self.apiVersion == 'v1' && has(self.metadata.name)"}]
---
apiVersion: garden.example.com/v1
kind: Sprinkler
metadata: {generateName: lawn-}
spec: {}
---
apiVersion: garden.example.com/v1
kind: Sprinkler
metadata: {name: orchard}
spec:
  least: 2
  most: 5
  namespace: garden
  main-zone: east
  model: rain-2
  pressure: 2
  share: 50%
  flow: 3
  run: 1h
  pause: 90m
  start: '2025-01-31T08:00:00.5+02:00'
  opening: '2025-01-31'
  key: aGk=
  count: '12'
  path: pipes/east.1
  hook: https://example.com:8443/a?b=c
  address: 2001:db8::1
  network: 10.0.0.0/16
  tank: 1.5k
  firmware: v1.2
  owner: example.com/gardener
  labels: {app: web}
  days: [1, 2, 5]
  sameDays: [5, 2, 1]
  wetDays: [1, 5]
  valve: {kind: Gate, turns: 3}
  zones: [{name: east}, {name: west, weight: 0, dry: true}]
  template: {apiVersion: v1, kind: ConfigMap, metadata: {name: plan}}
