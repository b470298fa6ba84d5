import { describe, expect, test } from 'vitest';
import { objectsIn } from '../../../scripts/compare/objects.js';
import { loadSubject } from '../../../scripts/compare/subject.js';
import { isCrd } from '../../../validators/api/custom-resource/definitions.js';
import { specVerdicts, thingValidator } from '../../support/custom.js';
import { outcome } from '../../support/rules.js';

const text = { type: 'string' };
const whole = { type: 'integer' };
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const PATCH = { as: 'patch' };

specVerdicts('lengths count code points', { ...text, minLength: 2, maxLength: 3 }, [
  ['😀😀😀', 'ok'],
  ['😀', 'invalid spec'],
  ['abcd', 'too-long spec'],
]);

specVerdicts('a pattern is not anchored', { ...text, pattern: '[[:digit:]]\\z' }, [
  ['a1', 'ok'],
  ['1a', 'format spec'],
]);

specVerdicts('bounds', { type: 'number', minimum: 0, exclusiveMinimum: true, maximum: 10 }, [
  [0.1, 'ok'],
  [0, 'range spec'],
  [10, 'ok'],
  [10.5, 'range spec'],
]);

specVerdicts('multiples', { ...whole, multipleOf: 5 }, [
  [-10, 'ok'],
  [11, 'range spec'],
]);

specVerdicts('int32 is enforced from 1.36', { ...whole, format: 'int32' }, [
  [2 ** 31, 'ok', { kubernetes: '1.35' }],
  [2 ** 31, 'range spec', { kubernetes: '1.36' }],
  [2 ** 31 - 1, 'ok', { kubernetes: '1.36' }],
]);

specVerdicts(
  'each type of an int-or-string has its limits',
  { 'x-kubernetes-int-or-string': true, pattern: '%$', maximum: 9 },
  [
    [9, 'ok'],
    [10, 'range spec'],
    ['10%', 'ok'],
    ['10', 'format spec'],
  ],
);

specVerdicts('no enum holds null', { ...text, nullable: true, enum: ['a', null] }, [
  ['a', 'ok'],
  [null, 'enum spec'],
]);

specVerdicts(
  'sets',
  { type: 'array', minItems: 1, maxItems: 3, 'x-kubernetes-list-type': 'set', items: { ...text, default: 'a' } },
  [
    [['b', null], 'ok'],
    [['a', null], 'duplicate spec[1]'],
    [['a', 'b', 'c', 'd'], 'too-many spec'],
    [[], 'invalid spec'],
    [[], 'ok', PATCH],
  ],
);

specVerdicts(
  'map lists',
  {
    type: 'array',
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['name', 'port'],
    items: object({ name: text, port: { ...whole, default: 80 } }, { required: ['name'] }),
  },
  [
    [[{ name: 'a' }, { name: 'a', port: 81 }], 'ok'],
    [[{ name: 'a' }, { name: 'a', port: 80 }], 'duplicate spec[1]'],
  ],
);

specVerdicts(
  'a null entry takes its default',
  { type: 'object', minProperties: 1, additionalProperties: { ...whole, minimum: 1, default: 1 } },
  [
    [{ a: null }, 'ok'],
    [{ a: 0 }, 'range spec[a]'],
    [{}, 'invalid spec'],
  ],
);

specVerdicts('defaults count as fields', object({ a: { ...text, default: 'a' }, b: text }, { maxProperties: 1 }), [
  [{ a: 'b' }, 'ok'],
  [{ b: 'b' }, 'too-many spec'],
]);

specVerdicts(
  'oneOf and not',
  object(
    { a: text, b: text, c: text },
    { oneOf: [{ required: ['a'] }, { required: ['b'] }], not: { required: ['a', 'c'] } },
  ),
  [
    [{ a: '', b: null }, 'ok'],
    [{ a: '', b: '' }, 'forbidden spec'],
    [{ a: '', c: '' }, 'forbidden spec'],
    [{}, 'invalid spec'],
    [{}, 'ok', PATCH],
  ],
);

specVerdicts(
  'anyOf and allOf see defaults',
  object(
    { mode: { ...text, default: 'slow' }, rate: whole },
    {
      anyOf: [{ properties: { mode: { enum: ['fast'] } } }, { required: ['rate'] }],
      allOf: [{ properties: { rate: { minimum: 1 } } }],
    },
  ),
  [
    [{ mode: 'fast' }, 'ok'],
    [{}, 'invalid spec'],
    [{ rate: 0 }, 'range spec.rate'],
  ],
);

specVerdicts(
  'a patch replaces an atomic value whole',
  object({ a: text }, { 'x-kubernetes-map-type': 'atomic', minProperties: 1 }),
  [
    [{ a: '' }, 'ok', PATCH],
    [{}, 'invalid spec', PATCH],
  ],
);

specVerdicts(
  'a schema without a type',
  { 'x-kubernetes-preserve-unknown-fields': true, properties: { a: object({ b: whole }) } },
  [
    ['anything', 'ok'],
    [{ a: null, other: 1 }, 'ok'],
    [{ a: { b: '1' } }, 'type spec.a.b'],
    [{ a: { c: 1 } }, 'unknown-field spec.a.c'],
  ],
);

const pod = { apiVersion: 'v1', kind: 'Pod' };
specVerdicts(
  'embedded resources',
  { type: 'object', 'x-kubernetes-embedded-resource': true, 'x-kubernetes-preserve-unknown-fields': true },
  [
    [{ ...pod, metadata: { name: 'Any Name', managedFields: [{ operation: 'Apply' }] } }, 'ok'],
    [{ apiVersion: 'v1' }, 'required spec.kind'],
    [{ ...pod, kind: 'My Pod' }, 'format spec.kind'],
    [{ ...pod, apiVersion: 'a/b/c' }, 'format spec.apiVersion'],
    [{ ...pod, metadata: { name: 'a/b' } }, 'format spec.metadata.name'],
    [{ ...pod, metadata: { labels: { app: '-' } } }, 'format spec.metadata.labels[app]'],
    [{ ...pod, metadata: { managedFields: [{}] } }, 'enum spec.metadata.managedFields[0].operation'],
  ],
);

describe('the root', () => {
  test('a generated name has five more characters', () => {
    const validate = thingValidator(object({ metadata: object({ name: { ...text, maxLength: 8 } }) }));
    expect(outcome(validate({ metadata: { generateName: 'ab-' } }))).toBe('ok');
    expect(outcome(validate({ metadata: { generateName: 'abc-' } }))).toBe('too-long metadata.name');
  });

  test('the status is judged only if it is no subresource', () => {
    const schema = object({ status: object({ count: { ...whole, minimum: 0 } }) });
    const fields = { status: { count: -1 } };
    expect(outcome(thingValidator(schema)(fields))).toBe('range status.count');
    expect(outcome(thingValidator(schema, { hasStatus: true })(fields))).toBe('ok');
  });

  test.each([
    [{ replicas: 0 }, 'ok'],
    [{}, 'ok'],
    [{ replicas: -1 }, 'invalid spec.replicas'],
    [{ replicas: 2 ** 31 }, 'invalid spec.replicas'],
    [{ replicas: '1' }, 'invalid spec.replicas'],
  ])('scaling reads %j', (spec, expected) => {
    const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
    const validate = thingValidator({ 'x-kubernetes-preserve-unknown-fields': true }, { scale });
    expect(outcome(validate({ spec }))).toBe(expected);
  });
});

test('the custom seeds are valid, and wholly checked', () => {
  const objects = objectsIn('test/seeds/custom');
  const { validate } = loadSubject(objects.filter(isCrd));
  for (const seed of objects.filter((one) => !isCrd(one))) expect(outcome(validate(seed))).toBe('ok');
});
