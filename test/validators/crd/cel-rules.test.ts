import { describe, expect, test, vi } from 'vitest';
import { cel } from '../../../validators/cel/index.js';
import { specVerdicts, thingValidator } from '../../support/custom.js';
import { outcome } from '../../support/rules.js';

const text = { type: 'string' };
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const ruled = (schema, ...rules) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
});
const short = ruled(text, 'size(self) < 3');
const PATCH = { as: 'patch' };

specVerdicts(
  'rules apply wherever a value is',
  object({
    one: { ...short, nullable: true },
    list: { type: 'array', items: short },
    map: { type: 'object', additionalProperties: short },
  }),
  [
    [{ one: null, list: ['a'], map: { a: 'a' } }, 'ok'],
    [{ one: 'long', list: ['a', 'long'], map: { a: 'long' } }, 'cel spec.one, cel spec.list[1], cel spec.map[a]'],
    [{ one: 'long' }, 'ok', { kubernetes: '1.24' }],
    [{ one: 'long' }, 'cel spec.one', { kubernetes: '1.25' }],
  ],
);

specVerdicts(
  'rules see defaults',
  object({
    inner: {
      ...ruled(object({ a: { ...text, default: 'a' }, b: text }), 'self.?b.orValue("b") != self.a'),
      default: {},
    },
  }),
  [
    [{}, 'ok'],
    [{ inner: { a: null, b: 'a' } }, 'cel spec.inner'],
  ],
);

specVerdicts('transition rules are left out', ruled(text, 'self == oldSelf', "self != 'oldSelf' // oldSelf"), [
  ['a', 'ok'],
  ['oldSelf', 'cel spec'],
]);

specVerdicts(
  'unless the old value is optional',
  ruled(text, { rule: "oldSelf.orValue('a') == self", optionalOldSelf: true }),
  [
    ['a', 'ok'],
    ['b', 'cel spec'],
    ['b', 'cel spec', { kubernetes: '1.30' }],
    ['b', 'ok', { kubernetes: '1.29' }],
    ['b', 'ok', PATCH],
  ],
);

specVerdicts('a patch is judged only where it replaces', ruled(object({ a: short, b: text }), 'has(self.b)'), [
  [{ a: 'a' }, 'cel spec'],
  [{ a: 'a' }, 'ok', PATCH],
  [{ a: 'long' }, 'cel spec.a', PATCH],
]);

specVerdicts(
  'rules wait for sound data',
  ruled(object({ a: { ...text, maxLength: 1 }, n: { type: 'integer', minimum: 0 } }), 'false'),
  [
    [{ a: 1 }, 'type spec.a'],
    [{ a: 'long' }, 'too-long spec.a'],
    [{ n: -1 }, 'range spec.n, cel spec'],
  ],
);

test('a rule at the root sees the identity, and no status', () => {
  const schema = ruled(
    object({ status: { type: 'object', default: {} } }),
    "self.kind == 'Thing' && size(self.metadata.name) < 8 && !has(self.status)",
  );
  const validate = thingValidator(schema, { hasStatus: true });
  expect(outcome(validate({ status: {} }))).toBe('ok');
  expect(outcome(validate({ metadata: { generateName: 'web-' } }))).toBe('cel');
});

test('CEL is loaded only for a schema that has rules', () => {
  const load = vi.fn(() => cel);
  thingValidator(object({ a: text }), {}, load)({ a: 'a' });
  expect(load).not.toHaveBeenCalled();
  thingValidator(object({ a: short }), {}, load)({ a: 'a' });
  expect(load).toHaveBeenCalled();
});

describe('what a broken rule says', () => {
  const labels = { type: 'object', additionalProperties: text };
  const issueOf = (rule) =>
    thingValidator(object({ spec: ruled(object({ a: text, b: text, labels }), { rule: 'false', ...rule }) }))({
      spec: { a: 'web' },
    }).issues[0];

  test.each([
    [{}, 'must satisfy the rule `false`'],
    [{ message: ' no ' }, 'no'],
    [{ message: 'no', messageExpression: "'not ' + self.a" }, 'not web'],
    [{ message: 'no', messageExpression: 'self.b' }, 'no'],
    [{ message: 'no', messageExpression: "'two\\nlines'" }, 'no'],
    [{ messageExpression: "'\\u001b[2J'" }, '\\u001b[2J'],
    [{ rule: "self.b == ''", message: 'no' }, 'no (the rule fails, since "b" is not set)'],
  ])('%j', (rule, message) => expect(issueOf(rule).message).toBe(message));

  test.each([
    ['.a', 'spec.a'],
    ["['a']", 'spec.a'],
    [".labels['example.com/app']", 'spec.labels[example.com/app]'],
  ])('fieldPath %s', (fieldPath, field) => expect(issueOf({ fieldPath }).field).toBe(field));
});
