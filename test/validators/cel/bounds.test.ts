import { expect, test } from 'vitest';
import { BUILT_IN_KINDS } from '../../../validators/built-in.js';
import { cel } from '../../../validators/cel/index.js';
import { policy } from '../../../validators/cel/policy.js';
import { anyKindValidator } from '../../../validators/core/any-kind.js';
import { thingValidator } from '../../support/custom.js';
import { outcome } from '../../support/rules.js';
import { EXCESSIVE } from './excessive.js';

const ruled = (rule, schema = { type: 'object' }) => ({ ...schema, 'x-kubernetes-validations': [{ rule }] });
const objections = (spec) => policy(spec)({ object: {}, request: {} }).map(({ sort }) => sort);

test.each(Object.entries(EXCESSIVE))('a rule with %s is unchecked', (_, rule) => {
  const { ok, warnings } = thingValidator({ properties: { spec: ruled(rule) } })({ spec: {} });
  expect([ok, warnings[0]]).toMatchObject([
    true,
    { code: 'unchecked', message: expect.stringMatching(/too (?:much|long|large)$/) },
  ]);
});

test('a CRD whose types double is accepted, and says what was not checked', () => {
  const validate = anyKindValidator(BUILT_IN_KINDS, () => cel);
  const schema = { openAPIV3Schema: ruled(EXCESSIVE['types of maps that double']) };
  const { ok, warnings } = validate({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'kilns.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Cluster',
      names: { kind: 'Kiln', plural: 'kilns' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  });
  expect([ok, warnings.map(({ code }) => code)]).toEqual([true, ['unchecked']]);
});

test("a policy's variables share one bound on memory", () => {
  const holding = (count) => {
    const names = Array.from({ length: count }, (_, i) => `v${i}`);
    const expression = `lists.range(1000).map(x, [x${', 1'.repeat(999)}])`;
    const validations = names.map((name) => ({ expression: `size(variables.${name}) == 1000` }));
    return objections({ variables: names.map((name) => ({ name, expression })), validations });
  };
  expect(holding(2)).toEqual([]);
  expect(holding(5)).toContain('unknown');
});

test('a pattern with a vast automaton is unchecked', () => {
  const judged = (times) =>
    outcome(
      thingValidator({ properties: { spec: { type: 'string', pattern: 'a{1000}'.repeat(times) } } })({ spec: 'b' }),
    );
  expect([judged(2), judged(20_000)]).toEqual(['format spec', 'warns unchecked spec']);
});

test("an object's patterns share one bound on work", () => {
  const names = Array.from({ length: 60 }, (_, i) => `p${i}`);
  const properties = Object.fromEntries(
    names.map((name) => [name, { type: 'string', pattern: 'a{1000}'.repeat(40) + name }]),
  );
  const { issues, warnings } = thingValidator({ properties })(Object.fromEntries(names.map((name) => [name, 'b'])));
  expect([issues[0].field, warnings.at(-1)]).toMatchObject(['p0', { code: 'unchecked', field: 'p59' }]);
});
