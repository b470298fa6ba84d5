import { FormatRegistry, Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import fc from 'fast-check';
import { compile } from 'kubeshape/compile';
import * as apps from 'kubeshape/schemas/apps/v1';
import { Deployment, DeploymentSpec } from 'kubeshape/schemas/apps/v1';
import * as batch from 'kubeshape/schemas/batch/v1';
import * as core from 'kubeshape/schemas/core/v1';
import { Container, Probe, ResourceRequirements, Secret } from 'kubeshape/schemas/core/v1';
import { UsageError } from 'kubeshape/validators';
import * as parts from 'kubeshape/validators/core/v1';
import { describe, expect, test } from 'vitest';
import { changed } from '../../support/changed.js';
import { deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';
import { SEEDS, shippedFor } from '../../support/seeds.js';

const app = { name: 'app', image: 'app' };
const twoHandlers = { exec: { command: ['true'] }, tcpSocket: { port: 80 } };
const verdict = (schema, value) => outcome(compile(schema).validate(value));

test('a compiled kind gives the results of its shipped validator', () => {
  const damages = [{}, { 'metadata.name': '/' }, { 'metadata.lables': {} }, { spec: null }, { kind: undefined }];
  for (const seed of SEEDS) {
    for (const suffix of ['', 'Patch', 'Output']) {
      const [ours, shipped] = [compile(shippedFor(seed, 'schemas', suffix)), shippedFor(seed, 'validators', suffix)];
      for (const object of damages.map((damage) => changed(seed, damage))) {
        expect(ours.validate(object, { kubernetes: '1.34' })).toEqual(shipped.validate(object, { kubernetes: '1.34' }));
      }
    }
  }
});

describe("our schemas inside a user's", () => {
  const values = Type.Object({
    replicas: Type.Optional(Type.Integer({ minimum: 1 })),
    resources: Type.Optional(ResourceRequirements),
    probe: Type.Optional(Type.Union([Probe, Type.Null()])),
    sidecars: Type.Optional(Type.Array(Container)),
    named: Type.Optional(Type.Record(Type.String(), Type.Omit(Container, ['name']))),
    extra: Type.Optional(Type.Array(Type.Union([Deployment, Secret]))),
  });
  test.each([
    [{ resources: { limits: { memory: '512Mi' } }, probe: null, other: () => 1 }, 'ok'],
    [{ resources: { limits: { memory: '512MB' } } }, 'format resources.limits[memory]'],
    [{ resources: { limits: { cpu: 1 }, requests: { cpu: 2 } } }, 'invalid resources.requests[cpu]'],
    [{ resources: null }, 'type resources'],
    [{ probe: twoHandlers }, 'forbidden probe.tcpSocket'],
    [{ replicas: 0 }, 'range replicas'],
    [{ sidecars: [{ ...app, name: 'App' }] }, 'format sidecars[0].name'],
    [{ named: { a: { image: 'app' } } }, 'ok'],
    [{ named: { a: app } }, 'unknown-field named[a].name'],
    [{ named: { a: { image: 'app', livenessProbe: twoHandlers } } }, 'forbidden named[a].livenessProbe.tcpSocket'],
    [{ extra: [deployment()] }, 'ok'],
    [{ extra: [deployment({ 'spec.replicas': -1 })] }, 'range extra[0].spec.replicas'],
  ])('%j', (value, expected) => expect(verdict(values, value)).toBe(expected));

  test('a kind still says what it is', () => {
    expect(verdict(Type.Array(Deployment), [deployment({ kind: undefined })])).toBe('required [0].kind');
  });
});

describe('derived schemas', () => {
  const { spec } = deployment({ 'spec.selector.matchLabels.app': 'other' });
  test.each([
    ['Partial asks for nothing', Type.Partial(DeploymentSpec), {}, 'ok'],
    ['Partial keeps the limits', Type.Partial(DeploymentSpec), { replicas: -1 }, 'range replicas'],
    ['Partial keeps the rules', Type.Partial(DeploymentSpec), spec, 'invalid template.metadata.labels'],
    ['Omit keeps the rules', Type.Omit(DeploymentSpec, ['replicas']), spec, 'invalid template.metadata.labels'],
    ['Pick misses nothing that it left out', Type.Pick(Probe, ['periodSeconds']), { periodSeconds: 1 }, 'ok'],
    [
      'a kind without its identity',
      Type.Omit(Deployment, ['apiVersion', 'kind']),
      { metadata: {}, spec: deployment().spec },
      'required metadata.name',
    ],
    ['a keyword of the user', { ...Container.properties.name, maxLength: 2 }, 'app', 'too-long'],
  ])('%s', (_name, schema, value, expected) => expect(verdict(schema, value)).toBe(expected));
});

test("a user's own schema means what it means to TypeBox", () => {
  FormatRegistry.Set('even', (text) => text.length % 2 === 0);
  const tree = Type.Recursive((self) =>
    Type.Object({ a: Type.Optional(Type.Array(self)) }, { additionalProperties: false }),
  );
  const imported = Type.Module({ A: Type.Object({ a: Type.Optional(Type.Ref('B')) }), B: Type.Number() }).Import('A');
  const schemas = [
    tree,
    imported,
    Type.Tuple([Type.String(), Type.Number()]),
    Type.Record(Type.String({ pattern: '^a$' }), Type.Number(), { additionalProperties: false }),
    Type.Intersect([Type.Object({ a: Type.Number() }), Type.Object({ b: Type.Optional(Type.Null()) })]),
    Type.Intersect([Type.Object({ a: Type.Number() }), Type.Object({})], { unevaluatedProperties: false }),
    Type.Union([Type.Literal('a'), Type.Literal(1), Type.Array(Type.Boolean(), { minItems: 1, uniqueItems: true })]),
    Type.Object({ a: Type.Not(Type.String()), b: Type.Optional(Type.Never()) }),
    Type.Object({ a: Type.Unknown() }, { additionalProperties: Type.String({ format: 'even' }) }),
    Type.Array(Type.Union([Type.Date(), Type.Number({ exclusiveMinimum: 0 })])),
  ];
  const { value } = fc.letrec((self) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(null, true, 0, 1, 1.5, '', 'a', 'ab'),
      fc.array(self('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b'), self('value'), { noNullPrototype: true }),
    ),
  }));
  for (const schema of schemas) {
    const { validate } = compile(schema);
    fc.assert(
      fc.property(value, (one) => validate(one).ok === (one !== null && Value.Check(schema, one))),
      { seed: 1, numRuns: 2000 },
    );
  }
});

test('a format that nobody knows is not passed in silence', () => {
  expect(verdict(Type.String({ format: 'colour' }), 'red')).toBe('warns unchecked');
});

test('a reference is given, or refused at once', () => {
  const port = Type.Integer({ $id: 'Port', maximum: 9 });
  const schema = Type.Object({ port: Type.Ref('Port') });
  expect(outcome(compile(schema, { references: [port] }).validate({ port: 10 }))).toBe('range port');
  expect(() => compile(Type.Object({ port: Type.Ref('Other') }))).toThrow(UsageError);
  expect(() => compile(parts.Container)).toThrow(/validator/);
});

test('Standard Schema gets plain JSON Schema', () => {
  const { jsonSchema } = compile(Type.Tuple([Probe]))['~standard'];
  expect(jsonSchema.input({ target: 'draft-07' }).items).toEqual([JSON.parse(JSON.stringify(Probe))]);
  expect(jsonSchema.output({ target: 'draft-2020-12' })).toMatchObject({
    prefixItems: [{ type: 'object' }],
    items: false,
  });
  expect(() => jsonSchema.input({ target: 'other' })).toThrow(UsageError);
});

test.each([
  [app, 'ok'],
  [{ ...app, livenessProbe: twoHandlers }, 'forbidden livenessProbe.tcpSocket'],
  [{ ...app, imgae: 'app' }, 'unknown-field imgae'],
  [null, 'type'],
])('a part has a precompiled validator: %j', (container, expected) => {
  expect([outcome(parts.Container.validate(container)), verdict(Container, container)]).toEqual([expected, expected]);
});

test('every object of the core, apps and batch groups takes nothing at all once it is partial', () => {
  const inputs = [core, apps, batch].flatMap(Object.entries).filter(([name]) => !/(?:Patch|Output)$/.test(name));
  const faults = inputs.flatMap(([name, schema]) =>
    (compile(Type.Partial(schema)).validate({}).issues ?? []).map(({ message }) => `${name} ${message}`),
  );
  expect(faults).toEqual([]);
});

test.each([
  [Type.Pick(core.PodSpec, ['nodeSelector']), { nodeSelector: { a: 'b' } }, 'ok'],
  [Type.Omit(core.PodSpec, ['containers']), { nodeSelector: { a: '/' } }, 'format nodeSelector[a]'],
  [Type.Partial(Probe), { periodSeconds: 1 }, 'ok'],
  [Type.Partial(Probe), twoHandlers, 'forbidden tcpSocket'],
  [Type.Object({ probe: Type.Optional(Probe) }), { probe: {} }, 'required probe'],
  [Type.Intersect([Probe, Type.Object({ on: Type.Boolean() })]), { on: true, tcpSocket: { port: 80 } }, 'ok'],
  [Type.Intersect([Probe, Type.Object({ on: Type.Boolean() })]), { on: true, ...twoHandlers }, 'forbidden tcpSocket'],
  [
    Type.Intersect([Probe, Type.Object({ on: Type.Boolean() })]),
    { on: true, of: 1, tcpSocket: { port: 80 } },
    'unknown-field of',
  ],
])('a reshaped schema %#', (schema, value, expected) => expect(verdict(schema, value)).toBe(expected));
