/** A compiled check passes over values and skips rules. The table of the same plan does neither, and must agree with it. */
import { Type } from '@sinclair/typebox';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCatalog } from '../../../generator/catalog.js';
import { builtInModel } from '../../../generator/model/built-in.js';
import { CATALOG } from '../../../generator/paths.js';
import { linkerWith } from '../../../validators/api/custom-resource/linker.js';
import { BUILT_IN_KINDS } from '../../../validators/built-in.js';
import { compile } from '../../../validators/compile/compile.js';
import { compilingLinker } from '../../../validators/compile/in-memory.js';
import { GATES } from '../../../validators/core/gates.js';
import { judge } from '../../../validators/core/judge.js';
import { Run } from '../../../validators/core/run.js';
import { Target } from '../../../validators/core/target.js';
import { UnknownValue } from '../../../validators/core/unknown.js';
import { mapMembers } from '../../../validators/core/values.js';
import { checkOf } from '../../../validators/model/check-of.js';
import { nodesOfKind } from '../../../validators/model/custom-nodes.js';
import { Nodes } from '../../../validators/model/lower.js';
import { Shapes } from '../../../validators/model/shapes.js';
import { ALL_SEEDS } from '../../support/seeds.js';

const { model } = builtInModel(readCatalog(CATALOG));
const runs = (usual) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: usual * Number(process.env.TIMES ?? 1),
  endOnFailure: true,
});

const NUMBERS = [0, 1, 2, 3, -1, -2, 0.5, -1.5, 511, 512, 65_535, 65_536, 2 ** 31 - 1, 2 ** 31, 2 ** 63, Number.NaN];
const TEXTS = [
  '',
  'a',
  'A',
  'ab',
  'a.b',
  'a-',
  '1',
  '-1',
  '1Gi',
  '1GB',
  '1.5m',
  '..',
  '/a',
  '😀',
  '😀😀',
  'Never',
  'Unmasked',
];
const LONG_TEXTS = [15, 16, 63, 64, 253, 254].flatMap((length) => ['a'.repeat(length), 'é'.repeat(length)]);
const SCALARS = [...NUMBERS, ...TEXTS, ...LONG_TEXTS, true, false, null, undefined];
const VALUES = [...SCALARS, [], {}, [null], { '': '' }, new Date(0), new UnknownValue('has a variable')];

const purpose = fc.constantFrom('validate', 'validate', 'validate', 'guard', 'convert');
const target = fc
  .tuple(fc.integer({ min: 14, max: 37 }), fc.dictionary(fc.constantFrom(...Object.keys(GATES)), fc.boolean()))
  .map(([minor, gates]) => new Target(minor, gates));

/** The order of rules follows that of a module's exports, which the test runner does not sort as Node does. */
const inAnyOrder = ({ ok, value, issues = [], warnings }) => [
  ok,
  value,
  [...issues, ...warnings].map((issue) => JSON.stringify(issue)).sort(),
];

function expectAgreement(checks, value, server, aim, facts) {
  const [compiled, table] = checks.map((check) => judge(new Run(server, aim), check, value, facts));
  expect(inAnyOrder(compiled)).toEqual(inAnyOrder(table));
  expect(compiled.value === value).toBe(table.value === value);
}

/** The seeds set every field, so a rule would never be skipped unless most are taken out. */
function mutant(seed, dice, keptPercent) {
  const roll = (sides) => dice.next().value % sides;
  function change(value) {
    if (roll(60) === 0) return VALUES[roll(VALUES.length)];
    if (typeof value !== 'object' || value === null) return value;
    const changed = mapMembers(value, change);
    if (Array.isArray(changed)) return roll(10) === 0 ? [...changed, ...changed] : changed;
    const isKept = ([key]) => /^(?:spec|template|containers|metadata|name|image)$/.test(key) || roll(100) < keptPercent;
    return Object.fromEntries(Object.entries(changed).filter(isKept));
  }
  return { ...change(seed), apiVersion: seed.apiVersion, kind: seed.kind };
}

test('on built-in kinds', () => {
  const [nodes, tables] = [new Nodes(new Shapes(model)), linkerWith()];
  const cases = ALL_SEEDS.flatMap((seed) => {
    const known = BUILT_IN_KINDS.find(({ facts }) => facts.apiVersion === seed.apiVersion && facts.kind === seed.kind);
    if (!known) return [];
    const checksOf = (shape) => [
      known.check(shape),
      checkOf(nodes.of(`${known.facts.module}.${seed.kind}`, shape), tables),
    ];
    const name = `${seed.apiVersion} ${seed.kind} ${seed.metadata?.name}`;
    return {
      [fc.toStringMethod]: () => name,
      seed,
      facts: known.facts,
      input: checksOf('input'),
      output: checksOf('output'),
    };
  });
  // Most of the rules that wait for a field are a pod's.
  const ofPods = cases.filter(({ seed }) => JSON.stringify(seed).includes('"containers"'));
  const property = fc.property(
    fc.oneof(fc.constantFrom(...cases), fc.constantFrom(...ofPods)),
    fc.constantFrom('input', 'input', 'input', 'output'),
    fc.infiniteStream(fc.noBias(fc.nat())),
    fc.constantFrom(20, 50, 80, 100),
    target,
    purpose,
    (one, shape, dice, keptPercent, server, aim) =>
      expectAgreement(one[shape], mutant(one.seed, dice, keptPercent), server, aim, one.facts),
  );
  fc.assert(property, runs(4000));
});

const some = (keywords) => fc.record(keywords, { requiredKeys: [] });
const size = fc.nat(3);
const bound = fc.constantFrom(-1.5, -1, 0, 0.5, 1, 2.5);
const text = some({
  minLength: size,
  maxLength: size,
  pattern: fc.constantFrom('^a', '[.]'),
  format: fc.constant('ipv4'),
});
const number = some({ minimum: bound, maximum: bound, multipleOf: fc.constant(2) });
const list = some({ minItems: size, maxItems: size });
const scalar = fc.constantFrom(...SCALARS);
const smallValue = fc.oneof(
  scalar,
  fc.array(fc.oneof(scalar, fc.constantFrom('a', 'ab', 1, 2)), { maxLength: 3 }),
  fc.array(some({ a: fc.constantFrom('a', 'b', 1, null) }), { maxLength: 3 }),
  fc.dictionary(fc.constantFrom('a', 'b', 'c'), scalar),
);

test('on the keywords of a CRD', () => {
  const typed = (type, keywords, more = some({})) =>
    fc.tuple(keywords, more, some({ nullable: fc.constant(true) })).map((parts) => Object.assign({ type }, ...parts));
  const exclusive = some({ exclusiveMinimum: fc.boolean(), format: fc.constantFrom('int32', 'float') });
  const member = fc.oneof(
    typed('string', text, some({ enum: fc.constant(['a', 'ab', '']) })),
    typed('integer', number, exclusive),
    typed('number', number, exclusive),
    fc.tuple(text, number).map((parts) => Object.assign({ 'x-kubernetes-int-or-string': true }, ...parts)),
  );
  const keyed = {
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['a'],
    items: { type: 'object', properties: { a: { type: 'string', default: 'a' } } },
  };
  const field = fc.oneof(
    member,
    typed('array', list, fc.record({ items: member, 'x-kubernetes-list-type': fc.constantFrom('atomic', 'set') })),
    typed('array', list, fc.constant(keyed)),
    typed('object', some({ minProperties: size, maxProperties: size }), fc.record({ additionalProperties: member })),
  );
  const names = { group: 'example.com', version: 'v1', kind: 'Thing', listKind: 'ThingList', namespaced: true };
  const values = fc.array(smallValue, { minLength: 30, maxLength: 30 });
  const property = fc.property(
    field,
    fc.constantFrom('input', 'patch'),
    values,
    target,
    purpose,
    (spec, shape, specs, server, aim) => {
      const node = nodesOfKind({ ...names, schema: { type: 'object', properties: { spec } } }, model)(shape);
      const checks = [compilingLinker(), linkerWith()].map((linker) => checkOf(node, linker));
      for (const value of specs) expectAgreement(checks, { metadata: { name: 'a' }, spec: value }, server, aim);
    },
  );
  fc.assert(property, runs(300));
});

test("on the keywords of a user's schema, where only a field is inlined", () => {
  const member = fc.oneof(
    text.map((limits) => Type.String(limits)),
    number.map((limits) => Type.Integer(limits)),
    number.map((limits) => Type.Number(limits)),
  );
  const field = fc.oneof(
    member,
    fc.tuple(member, list).map(([items, keywords]) => Type.Array(items, keywords)),
  );
  const property = fc.property(field, fc.array(smallValue, { minLength: 30, maxLength: 30 }), (schema, values) => {
    const [inlined, alone] = [compile(Type.Object({ field: schema })), compile(schema)];
    for (const value of values.filter((one) => one !== undefined)) {
      const object = { field: value };
      expect([inlined.validate(object).ok, inlined.is(object)]).toEqual([alone.validate(value).ok, alone.is(value)]);
    }
  });
  fc.assert(property, runs(150));
});
