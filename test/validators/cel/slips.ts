/** Rules with the verdict that a server gives on a CRD that has them. test/live/cel.test.ts asks the servers. */
const text = { type: 'string', maxLength: 20 };
const properties = {
  name: text,
  count: { type: 'integer' },
  names: { type: 'array', maxItems: 10, items: text },
  endless: { type: 'array', items: { type: 'string' } },
  labels: { type: 'object', maxProperties: 10, additionalProperties: text },
  any: { 'x-kubernetes-int-or-string': true },
};

export function crdWith(validation, more = {}) {
  const rule = typeof validation === 'string' ? { rule: validation } : validation;
  const spec = { type: 'object', properties, 'x-kubernetes-validations': [rule], ...more };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'things.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Thing', plural: 'things' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}

/** A rule below a map and a list, among fields that have none. */
function buried(rule, bounds = {}) {
  const items = {
    type: 'object',
    properties: { name: text, inner: { type: 'object', properties, 'x-kubernetes-validations': [{ rule }] } },
  };
  const groups = { type: 'object', maxProperties: 2, additionalProperties: { type: 'array', items, ...bounds } };
  return { properties: { name: text, groups }, 'x-kubernetes-validations': undefined };
}

/** Each is a release, a rule, what our refusal says or `null` if there is none, and more of the schema. */
export const SLIPS = [
  [34, 'self.count > 0', null],
  [34, 'self.cuont > 0', /did you mean "count"/],
  [34, 'slef.count > 0', /did you mean "self"/],
  [34, "self.name.startWith('a')", /did you mean "startsWith"/],
  [34, "self.count > 'a'", /int > string/],
  [34, 'self.count', /bool/],
  [34, "self.name.matches('(')", /RE2/],
  [34, "duration('1d') > duration('1h')", /duration/],
  [34, 'self.any[null] == 1', /index cannot be null/],
  [34, "self.names.exists_one(n, n == 'a')", null],
  [34, "self.names.existsOne(n, n == 'a')", /two variables/],
  [34, "self.names.existsOne(i, n, n == 'a')", null],
  [34, { rule: 'true', messageExpression: 'self.count' }, /string/],
  [34, { rule: 'true', messageExpression: "'not ' + self.name" }, null],
  [34, 'isCIDR(self.name)', null],
  [29, 'isCIDR(self.name)', /isCIDR/],
  [34, 'self.names.sort() == self.names', /sort/],
  [34, 'self.names.all(a, self.names.exists(b, a == b))', null],
  [34, 'self.endless.all(a, self.endless.exists(b, a == b))', /maxItems on .spec.endless/],
  [29, 'self.endless.all(a, self.endless.exists(b, a == b))', /maxItems/],
  [34, 'self.count > 0', null, { default: { count: 1 } }],
  [34, 'self.count > 0', /self.count > 0/, { default: { count: 0 } }],
  [34, '', /did you mean "count"/, buried('self.cuont > 0')],
  [34, '', null, buried('self.names.all(a, self.names.exists(b, a == b))', { maxItems: 2 })],
  [34, '', /maxItems on .spec.groups/, buried('self.names.all(a, self.names.exists(b, a == b))')],
];
