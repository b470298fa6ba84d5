import { on, verdicts } from '../../../support/rules.js';

const crd = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'pools.example.com' },
  spec: {
    group: 'example.com',
    names: { plural: 'pools', kind: 'Pool' },
    scope: 'Cluster',
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
};
const R = 'spec.versions[0].schema.openAPIV3Schema';
const F = `${R}.properties[spec]`;
const root = (schema) => ({ 'spec.versions.0.schema.openAPIV3Schema': { type: 'object', ...schema } });
const field = (spec) => root({ properties: { spec } });

const text = { type: 'string' };
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const list = (items, rest = {}) => ({ type: 'array', items, ...rest });
const set = (items) => list(items, { 'x-kubernetes-list-type': 'set' });
const keyed = (items, keys = ['name']) =>
  list(items, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
const named = (name = text) => object({ name }, { required: ['name'] });
const embedded = (properties) => object(properties, { 'x-kubernetes-embedded-resource': true });
const anything = { 'x-kubernetes-preserve-unknown-fields': true };
const intOrString = { 'x-kubernetes-int-or-string': true };
const anyOf = [{ type: 'integer' }, text];

verdicts('keywords', crd, [
  ['a reference', field({ $ref: '#/a' }), `forbidden ${F}.$ref`],
  ['unique items', field(list(text, { uniqueItems: true })), `forbidden ${F}.uniqueItems`],
  ['items that may repeat', field(list(text, { uniqueItems: false })), 'ok'],
  ['a tuple', field(list([text])), `forbidden ${F}.items`],
  ['an open object', field(object({ a: text }, { additionalProperties: true })), 'ok'],
  ['a closed one', field(object({ a: text }, { additionalProperties: false })), `forbidden ${F}.additionalProperties`],
  ['a pattern', field({ ...text, pattern: '^(?i)a\\pL$' }), 'ok'],
  ['a lookahead', field({ ...text, pattern: '(?=a)' }), `format ${F}.pattern`],
  ['a known format', field({ ...text, format: 'date-time' }), 'ok'],
  ['an unknown one', field({ ...text, format: 'colour' }), `warns ignored ${F}.format`],
]);

verdicts('structure', crd, [
  ['a field with a type', field(text), 'ok'],
  ['a field without', field({}), `required ${F}.type`],
  ['a field of any type', field(anything), 'ok'],
  ['a list without items', field({ type: 'array' }), `required ${F}.items`],
  ['a root that is no object', root(text), `invalid ${R}.type`],
  ['a nullable root', root({ nullable: true }), `forbidden ${R}.nullable`],
  ['a root that is a map', root({ additionalProperties: text }), `forbidden ${R}.additionalProperties`],
  ['a required name', root(object({ metadata: named() })), `forbidden ${R}.properties[metadata].required`],
  ['the name alone', root(object({ metadata: object({ name: text }) })), 'ok'],
  ['a kind that is no string', root(object({ kind: { type: 'integer' } })), `invalid ${R}.properties[kind].type`],
  ['an embedded resource', field(embedded({ spec: text })), 'ok'],
  ['an empty one', field(embedded({})), `required ${F}.properties`],
  ['an int-or-string, spelt out', field({ ...intOrString, anyOf }), 'ok'],
  ['the same within allOf', field({ ...intOrString, allOf: [{ anyOf }] }), 'ok'],
  ['any other type in a junctor', field({ ...intOrString, oneOf: [text] }), `forbidden ${F}.oneOf[0].type`],
  ['a closed junctor', field({ ...text, not: { additionalProperties: false } }), 'ok', on(31)],
  [
    'the same on 1.30',
    field({ ...text, not: { additionalProperties: false } }),
    `forbidden ${F}.not.additionalProperties`,
    on(30),
  ],
  ['a declared field in a junctor', root(object({ a: text }, { not: { properties: { a: {} } } })), 'ok'],
  ['an undeclared one', root({ not: { properties: { a: {} } } }), `invalid ${R}.not.properties[a]`],
  ['an undeclared one below the root', field(object({}, { not: { properties: { a: {} } } })), 'ok'],
  [
    'a junctor at the root with status',
    { ...root({ oneOf: [{}] }), 'spec.versions.0.subresources.status': {} },
    `forbidden ${R}.oneOf`,
  ],
]);

verdicts('list and map types', crd, [
  ['a set of strings', field(set(text)), 'ok'],
  ['a set of objects', field(set(named())), `invalid ${F}.items.x-kubernetes-map-type`],
  ['a set of atomic objects', field(set({ ...named(), 'x-kubernetes-map-type': 'atomic' })), 'ok'],
  ['a set with nulls', field(set({ ...text, nullable: true })), `forbidden ${F}.items.nullable`, on(18)],
  ['the same on 1.17', field(set({ ...text, nullable: true })), 'ok', on(17)],
  ['a list type on a string', field({ ...text, 'x-kubernetes-list-type': 'atomic' }), `invalid ${F}.type`],
  ['a keyed list', field(keyed(named())), 'ok'],
  ['no keys', field(keyed(named(), [])), `required ${F}.x-kubernetes-list-map-keys`],
  ['an unknown key', field(keyed(named(), ['id'])), `not-found ${F}.x-kubernetes-list-map-keys[0]`],
  ['an object as key', field(keyed(named(object({})))), `invalid ${F}.items.properties[name].type`],
  ['an optional key', field(keyed(object({ name: text }))), `required ${F}.items.properties[name].default`],
  ['a defaulted key', field(keyed(object({ name: { ...text, default: 'a' } }))), 'ok'],
]);

const labelled = (labels) => field(embedded({ metadata: { type: 'object', default: { labels } } }));

verdicts('defaults', crd, [
  ['of the type', field({ ...text, default: 'a' }), 'ok'],
  ['of another', field({ ...text, default: 1 }), `type ${F}.default`],
  ['with an unknown field', field(object({}, { default: { a: 1 } })), `unknown-field ${F}.default.a`],
  ['of the values of a map', field({ type: 'object', additionalProperties: { ...text, default: 1 } }), 'ok'],
  ['of the kind', root(object({ kind: { ...text, default: 'Pool' } })), `forbidden ${R}.properties[kind].default`],
  ['of embedded labels', labelled({ app: 'web' }), 'ok'],
  ['of ill-formed ones', labelled({ app: 'a b' }), `format ${F}.properties[metadata].default`],
]);

const V = 'x-kubernetes-validations';
const ruled = (validation, schema = named()) => ({ ...schema, [V]: [{ rule: 'true', ...validation }] });
const transition = { rule: 'self == oldSelf' };

verdicts('validation rules', crd, [
  ['a rule', field(ruled({})), 'ok', on(25)],
  ['a rule behind the gate', field(ruled({})), `warns ignored ${F}.${V}`, on(24)],
  ['broken CEL', field(ruled({ rule: '1 +' })), `cel ${F}.${V}[0].rule`],
  ['a blank one', field(ruled({ rule: ' ' })), `format ${F}.${V}[0].rule`],
  ['several lines', field(ruled({ rule: 'true ||\nfalse' })), `required ${F}.${V}[0].message`],
  ['a final line break', field(ruled({ rule: 'true\n', message: 'no\n' })), 'ok'],
  ['a field path', field(ruled({ fieldPath: "['name']" })), 'ok'],
  ['a path to nothing', field(ruled({ fieldPath: '.id' })), `invalid ${F}.${V}[0].fieldPath`],
  ['a value without a type', field(ruled({}, anything)), `invalid ${F}.${V}`],
  ['oldSelf in a keyed list', field(keyed(ruled(transition))), 'ok'],
  ['oldSelf in another list', field(list(ruled(transition))), `invalid ${F}.items.${V}[0].rule`],
  ['the mere word', field(list(ruled({ rule: 'self.name == "oldSelf" // oldSelf' }))), 'ok'],
  ['an optional oldSelf', field(ruled({ rule: 'oldSelf.hasValue()', optionalOldSelf: true })), 'ok'],
  ['one that is unused', field(ruled({ optionalOldSelf: true })), `invalid ${F}.${V}[0].optionalOldSelf`],
]);
