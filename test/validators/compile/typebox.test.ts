import { Type as Old } from '@sinclair/typebox';
import fc from 'fast-check';
import Type from 'typebox';
import Value from 'typebox/value';
import { describe, expect, test } from 'vitest';
import { compile, defineCrd } from '../../../validators/compile/index.js';
import { ResourceRequirements } from '../../../validators/generated/schemas/core/v1.js';
import { outcome } from '../../support/outcome.js';

describe('TypeBox 1.x', () => {
  const { value } = fc.letrec((self) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(null, true, 0, 1, 1.5, '', 'a', 'a1', 1n),
      fc.array(self('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b'), self('value'), { noNullPrototype: true }),
    ),
  }));

  test.each(
    Object.entries({
      object: Type.Object({ a: Type.Integer({ minimum: 1 }), b: Type.Optional(Type.String()) }),
      closed: Type.Object({ a: Type.Optional(Type.Boolean()) }, { additionalProperties: false }),
      enum: Type.Enum(['a', 1]),
      union: Type.Union([Type.Literal('a'), Type.Null(), Type.Array(Type.Number(), { minItems: 1 })]),
      record: Type.Record(Type.String(), Type.Number()),
      tuple: Type.Tuple([Type.String(), Type.Number()]),
      intersection: Type.Intersect([Type.Object({ a: Type.Number() }), Type.Object({ b: Type.Optional(Type.Null()) })]),
      cyclic: Type.Cyclic({ A: Type.Object({ a: Type.Optional(Type.Ref('A')) }) }, 'A'),
      this: Type.Object({ a: Type.Optional(Type.This()) }),
      template: Type.TemplateLiteral('a${number}'),
      refined: Type.Refine(Type.String(), (text) => text.length === 1),
      bigint: Type.BigInt(),
    }),
  )('%s means what it does to TypeBox', (_, schema) => {
    const { validate } = compile(schema);
    const samples = [...fc.sample(value, { seed: 1, numRuns: 600 }), ['a', 1], ['a', 1, 1], { a: 1 }];
    const expected = samples.map((sample) => Value.Check(schema, sample));
    expect(new Set(expected).size).toBe(2);
    expect(samples.filter((sample, i) => validate(sample).ok !== expected[i])).toEqual([]);
  });

  test('a guard checks the structure', () => {
    const { is } = compile(Type.Object({ a: Type.Enum(['x']) }));
    expect([{ a: 'x' }, { a: 'y' }, {}, 1].map(is)).toEqual([true, false, false, false]);
  });

  test.each([Type.Unsafe({ type: 'string' }), Old.Unsafe({ type: 'string' }), { type: 'string' }])(
    'a guard checks bare JSON Schema',
    (schema) => {
      expect(['a', 1].map(compile(schema).is)).toEqual([true, false]);
    },
  );

  test('our schemas keep their rules inside it', () => {
    const { validate } = compile(Type.Object({ resources: Type.Optional(ResourceRequirements) }));
    expect(outcome(validate({}))).toBe('ok');
    expect(outcome(validate({ resources: { requests: { cpu: '2' }, limits: { cpu: '1' } } }))).toMatch(
      /resources\.requests/,
    );
  });

  test('what describes no value is refused', () => {
    expect(() => compile(Type.Partial(Type.Ref('A')))).toThrow(expect.objectContaining({ name: 'UsageError' }));
  });

  test('it defines a CRD', () => {
    const kiln = { apiVersion: 'pottery.example.com/v1', kind: 'Kiln', plural: 'kilns' };
    const spec = Type.Object({
      fuel: Type.Enum(['gas']),
      marks: Type.Optional(Type.Record(Type.String(), Type.Integer())),
    });
    const { validate } = defineCrd({ ...kiln, spec });
    const verdictOn = (given) =>
      outcome(validate({ apiVersion: kiln.apiVersion, kind: 'Kiln', metadata: { name: 'a' }, spec: given }));
    expect([{ fuel: 'gas', marks: { a: 1 } }, { fuel: 'oil' }, undefined].map(verdictOn)).toEqual([
      'ok',
      'enum spec.fuel',
      'required spec',
    ]);
    expect(() => defineCrd({ ...kiln, spec: Type.Refine(spec, () => true) })).toThrow('a refinement');
  });
});

describe('a recursive schema takes linear time', () => {
  const OPERATORS = ['and', 'or', 'xor', 'not'];
  const nested = (depth, leaf) => (depth === 0 ? leaf : { next: nested(depth - 1, leaf), op: 'not' });

  test.each([
    [
      'a union',
      (self) => Old.Union(OPERATORS.map((op) => Old.Object({ next: Old.Optional(self), op: Old.Literal(op) }))),
    ],
    [
      'an intersection',
      (self) => Old.Intersect(OPERATORS.map(() => Old.Object({ next: Old.Optional(self), op: Old.String() }))),
    ],
  ])('in %s', (_, define) => {
    const { validate, is } = compile(Old.Recursive(define));
    expect([validate(nested(40, { op: 'or' })).ok, is(nested(40, { op: 'or' }))]).toEqual([true, true]);
    expect(outcome(validate(nested(40, { op: 1 })))).toMatch(/^\w+ (?:next\.){39}next/);
  });

  test('and reports a shared value at each of its places', () => {
    const tree = compile(Old.Recursive((self) => Old.Object({ n: Old.Number(), of: Old.Optional(Old.Array(self)) })));
    const leaf = { n: 'a' };
    expect(tree.validate({ n: 1, of: [leaf, leaf] }).issues.map(({ field }) => field)).toEqual(['of[0].n', 'of[1].n']);
  });
});
