/** The types that `kubeshape generate` writes for a CRD. */
import { Type } from '@sinclair/typebox';
import fc from 'fast-check';
import { defineCrd, withDefault } from 'kubeshape/compile';
import { createValidator } from 'kubeshape/crd';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const text = { type: 'string' };
const needs = (...required) => ({ required });
const ruled = (...rules) => ({ 'x-kubernetes-validations': rules.map((rule) => ({ rule })) });
const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ [name]: 'x' }));
const ab = { ...a, ...b };

/** By field of the spec: `[what its schema says, right values, wrong values, what each error says]` */
const CASES = {
  oneOf: [{ oneOf: [needs('a'), needs('b')] }, [a, b], [{}, ab], 'needs exactly one of a, b'],
  anyOf: [{ anyOf: [needs('a'), needs('b', 'c')] }, [a, { ...b, ...c }], [b], 'needs at least one of a, b with c'],
  barred: [{ not: needs('a', 'b') }, [{}, a], [ab], 'cannot have a with b'],
  likeIstio: [
    { oneOf: [{ not: { anyOf: [needs('a'), needs('b')] } }, needs('a'), needs('b')] },
    [{}, a],
    [ab],
    'only one of a, b',
  ],
  likeCilium: [
    { oneOf: ['a', 'b'].map((name) => ({ properties: { [name]: {} }, ...needs(name) })) },
    [a],
    [c, ab],
    'exactly one of a, b',
  ],
  tagged: [
    {
      required: ['mode'],
      oneOf: [{ properties: { mode: { enum: ['On'] } }, ...needs('a') }, { properties: { mode: { enum: ['Off'] } } }],
    },
    [{ mode: 'On', ...a }, { mode: 'Off' }],
    [{ mode: 'On' }],
    "'a' is missing",
  ],
  open: [
    { 'x-kubernetes-preserve-unknown-fields': true, oneOf: [needs('a'), needs('b')] },
    [{ ...a, z: 1 }],
    [ab],
    'exactly one',
  ],
  byMode: [
    ruled("has(self.mode) && self.mode == 'On' ? has(self.a) : !has(self.a)"),
    [{}, { mode: 'On', ...a }],
    [{ mode: 'On' }],
    'self.mode',
  ],
  filtered: [ruled('[has(self.a), has(self.b)].filter(x, x == true).size() == 1'), [a], [{}, ab], 'filter'],
  existing: [ruled('[has(self.a), has(self.b)].exists_one(x, x)'), [b], [ab], 'exists_one'],
  summed: [ruled('(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) <= 1'), [{}, a], [ab], '<= 1'],
  worded: [
    { 'x-kubernetes-validations': [{ rule: 'has(self.a) != has(self.b)', message: 'give "a" or b' }] },
    [a],
    [ab],
    'or b',
  ],
  beyondTypes: [ruled('!has(self.a) || size(self.a) > 0', 'has(self.a) && self.a == oldSelf.a'), [{}, a], []],
  sized: [{}, [{ size: '1Gi' }], [{ size: '1GB' }], 'StrictQuantity'],
};
const properties = {
  a: text,
  b: text,
  c: text,
  mode: { ...text, enum: ['On', 'Off'] },
  size: { 'x-kubernetes-int-or-string': true, pattern: '^[0-9]+([KMGTPE]i)?$' },
};
const condition = (required) => ({
  type: 'array',
  items: {
    type: 'object',
    required,
    properties: {
      type: text,
      status: text,
      reason: text,
      message: text,
      lastTransitionTime: text,
      observedGeneration: { type: 'integer' },
    },
  },
});
const { rule } = fc.letrec<{ rule: string }>((tie) => ({
  rule: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      'has(self.a)',
      'has(self.b)',
      'has(self.c)',
      'has(self.mode)',
      "(has(self.mode) && self.mode == 'On')",
    ),
    tie('rule').map((inner) => `!(${inner})`),
    fc.tuple(tie('rule'), fc.constantFrom('&&', '||', '==', '!='), tie('rule')).map((parts) => `(${parts.join(' ')})`),
    fc.tuple(tie('rule'), tie('rule'), tie('rule')).map(([test, yes, no]) => `(${test} ? ${yes} : ${no})`),
  ),
}));
const RANDOM = fc.sample(rule, { seed: 21, numRuns: 60 }).map((text, i) => [`random${i}`, [ruled(text)]] as const);

const fields = [...Object.entries(CASES), ...RANDOM].map(([name, [schema]]) => [
  name,
  { type: 'object', properties, ...(schema as object) },
]);
const schema = {
  type: 'object',
  required: ['spec'],
  properties: {
    spec: { type: 'object', properties: { ...Object.fromEntries(fields), heat: { type: 'integer', default: 900 } } },
    status: {
      type: 'object',
      required: ['conditions', 'looser'],
      properties: {
        conditions: condition(['type', 'status', 'reason', 'message', 'lastTransitionTime']),
        looser: condition(['type', 'status']),
      },
    },
  },
};
const crd = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'kilns.pots.example.com' },
  spec: {
    group: 'pots.example.com',
    scope: 'Cluster',
    names: { kind: 'Kiln', plural: 'kilns' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: schema } }],
  },
};

const project = workspace({ 'crd.json': crd });
beforeAll(() => void project.kubeshape(['generate', '--out', 'k8s', '--crd', 'crd.json']));

const specsAt = (column) =>
  Object.entries(CASES).flatMap(([name, row]) => row[column].map((value) => ({ [name]: value })));

function errorsOf(specs) {
  const lines = specs.map((spec, i) => `export const spec${i}: KilnSpec = ${JSON.stringify(spec)};`);
  project.write('main.mts', ["import type { KilnSpec } from './k8s/strict/pots/v1.js';", ...lines].join('\n'));
  return project
    .compile(['main.mts'])
    .split(/^(?=\S)/m)
    .filter(Boolean);
}

async function judge() {
  const { validate } = await createValidator({ crds: [crd] });
  return (spec) => validate({ apiVersion: 'pots.example.com/v1', kind: 'Kiln', metadata: { name: 'a' }, spec }).ok;
}

test('the strict types agree with the validator on which fields go together, and say why', async () => {
  const isValid = await judge();
  const [right, wrong] = [specsAt(1), specsAt(2)];
  expect([right.filter((spec) => !isValid(spec)), wrong.filter(isValid)]).toEqual([[], []]);
  expect(errorsOf(right)).toEqual([]);
  expect(errorsOf(wrong)).toEqual(wrong.map((spec) => expect.stringContaining(CASES[Object.keys(spec)[0]][3])));
});

test('whatever the rule, the types take every value that the validator takes, and few others', async () => {
  const isValid = await judge();
  const values = [a, b, c].reduce(
    (all, one) => all.flatMap((value) => [value, { ...value, ...one }]),
    [{}, { mode: 'On' }, { mode: 'Off' }],
  );
  const specs = RANDOM.flatMap(([name]) => values.map((value) => ({ [name]: value })));
  const wrong = specs.filter((spec) => !isValid(spec));
  expect(errorsOf(specs.filter(isValid))).toEqual([]);
  expect(wrong.length).toBeGreaterThan(400);
  expect(errorsOf(wrong).length / wrong.length).toBeGreaterThan(0.95);
});

test('a reply has its defaults, and standard conditions have the shared type', () => {
  const program = `import type { Condition } from 'kubeshape/input/meta/v1';
    import type { Condition as LiveCondition } from 'kubeshape/output/meta/v1';
    import type { KilnStatus } from './k8s/input/pots/v1.js';
    import type { Kiln } from './k8s/output/pots/v1.js';
    declare const kiln: Required<Kiln>, written: Condition[], live: LiveCondition[];
    export const heat: number = kiln.spec.heat;
    export const status: Pick<KilnStatus, 'conditions'> = { conditions: written };
    export const both: [readonly LiveCondition[], typeof kiln.status.conditions] = [kiln.status.conditions, live];
    // @ts-expect-error
    export const looser: readonly LiveCondition[] = kiln.status.looser;`;
  project.write('main.mts', program);
  expect(project.compile(['main.mts'], { skipLibCheck: true })).toBe('');
});

test('withDefault makes a field that may be left out, and that every reply has', () => {
  const head = { apiVersion: 'pots.example.com/v1', kind: 'Kiln' };
  const Kiln = defineCrd({
    ...head,
    plural: 'kilns',
    scope: 'Cluster',
    spec: Type.Object({ heat: withDefault(Type.Integer(), 900) }),
  });
  const metadata = { name: 'a', uid: 'a', creationTimestamp: '2024-01-01T00:00:00Z' };
  expect(Kiln.crd.spec.versions[0].schema.openAPIV3Schema.properties.spec).toEqual({
    type: 'object',
    properties: { heat: { type: 'integer', default: 900 } },
  });
  expect(Kiln.create({ metadata: { name: 'a' }, spec: {} }).spec).toEqual({});
  expect([{ heat: 900 }, {}].map((spec) => Kiln.output.is({ ...head, metadata, spec }))).toEqual([true, false]);
});
