import { Type } from '@sinclair/typebox';
import { defineCrd } from 'kubeshape/compile';
import * as core from 'kubeshape/schemas/core/v1';
import * as meta from 'kubeshape/schemas/meta/v1';
import { describe, expect, test } from 'vitest';
import { outcome } from '../../support/outcome.js';

const names = { apiVersion: 'pots.example.com/v1', kind: 'Kiln', plural: 'kilns' };
const kiln = (spec, apiVersion = names.apiVersion) => ({ apiVersion, kind: 'Kiln', metadata: { name: 'a' }, spec });
const rules = (...all) => ({ 'x-kubernetes-validations': all.map((rule) => ({ rule })) });
const schemaOf = (spec) => defineCrd({ ...names, spec }).crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;

describe('a kind', () => {
  const Kiln = defineCrd({
    ...names,
    shortNames: ['kn'],
    spec: Type.Object(
      {
        heat: Type.Integer({ exclusiveMinimum: 0, default: 900 }),
        most: Type.Optional(Type.Integer()),
        fuel: Type.Optional(Type.Union([Type.Literal('Gas'), Type.Literal('Wood')])),
        shelves: Type.Optional(
          Type.Array(Type.Object({ name: Type.String() }), { 'x-kubernetes-list-map-keys': ['name'] }),
        ),
        worker: Type.Optional(core.Container),
      },
      rules('!has(self.most) || self.heat <= self.most'),
    ),
    status: Type.Object({ fired: Type.Integer({ minimum: 0 }) }),
    printerColumns: [{ name: 'Heat', type: 'integer', jsonPath: '.spec.heat' }],
    versions: {
      v1beta1: { spec: Type.Object({ hot: Type.Boolean() }), deprecated: true },
      v1alpha1: { served: false },
    },
  });
  const worker = { name: 'a', image: 'a' };

  test.each([
    [{ worker }, 'ok'],
    [{ heat: 0 }, 'range spec.heat'],
    [{ most: 800 }, 'cel spec'],
    [{ fuel: 'Coal' }, 'enum spec.fuel'],
    [{ heta: 1 }, 'unknown-field spec.heta'],
    [{ shelves: [{ name: 'a' }, { name: 'a' }] }, 'duplicate spec.shelves[1]'],
    [
      { worker: { ...worker, resources: { limits: { memory: '512MB' } } } },
      'format spec.worker.resources.limits[memory]',
    ],
    [
      { worker: { ...worker, livenessProbe: { tcpSocket: { port: 1 }, grpc: { port: 1 } } } },
      'forbidden spec.worker.livenessProbe',
    ],
    [{ worker: { ...worker, env: [{ name: 'A', value: '', valueFrom: { fieldRef: { fieldPath: 'a' } } }] } }, 'ok'],
  ])('judges %j', (spec, expected) => {
    expect(outcome(Kiln.validate(kiln(spec)))).toBe(expected);
  });

  test('fills in a default that its type requires', () => {
    expect(Kiln.create({ metadata: { name: 'a' }, spec: {} }).spec).toEqual({ heat: 900 });
    expect(Kiln.is(kiln({}))).toBe(false);
  });

  test('has a manifest, its other shapes and its other versions', () => {
    expect(Kiln).toMatchObject({
      plural: 'kilns',
      namespaced: true,
      crd: { metadata: { name: 'kilns.pots.example.com' } },
    });
    expect(Kiln.crd.spec.versions).toMatchObject([
      { name: 'v1', storage: true, subresources: { status: {} }, additionalPrinterColumns: [{ name: 'Heat' }] },
      { name: 'v1beta1', storage: false, deprecated: true },
      { name: 'v1alpha1', served: false },
    ]);
    expect(outcome(Kiln.status.validate({ ...kiln(undefined), status: { fired: -1 } }))).toBe('range status.fired');
    expect(outcome(Kiln.patch.validate(kiln({ worker: { image: 'b' } })))).toBe('ok');
    const metadata = { name: 'a', namespace: 'a', uid: 'a', creationTimestamp: '2020-01-01T00:00:00Z' };
    expect(outcome(Kiln.output.validate({ ...kiln({ heat: 1, fuel: 'Coal' }), metadata }))).toBe('enum spec.fuel');
    expect(outcome(Kiln.versions.v1beta1.validate(kiln({ hot: true }, 'pots.example.com/v1beta1')))).toBe(
      'warns deprecated apiVersion',
    );
  });
});

test.each([
  [Type.Union([Type.String(), Type.Null()]), { type: 'string', nullable: true }],
  [
    Type.Union([Type.String(), Type.Integer()]),
    { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] },
  ],
  [Type.Record(Type.String(), Type.Boolean()), { type: 'object', additionalProperties: { type: 'boolean' } }],
  [
    Type.Array(Type.String(), { uniqueItems: true }),
    { type: 'array', items: { type: 'string' }, 'x-kubernetes-list-type': 'set' },
  ],
  [Type.Unknown(), { 'x-kubernetes-preserve-unknown-fields': true }],
  [
    Type.Intersect([Type.Object({ a: Type.String() }), Type.Object({ b: Type.Optional(Type.Number()) })]),
    { type: 'object', properties: { a: { type: 'string' }, b: { type: 'number' } }, required: ['a'] },
  ],
])('states %j', (spec, expected) => {
  expect(schemaOf(spec)).toEqual(expected);
});

test('a union of objects keeps its members apart', () => {
  const member = (type, field) => Type.Object({ type: Type.Literal(type), [field]: Type.String() });
  const { validate } = defineCrd({ ...names, spec: Type.Union([member('Gas', 'pipe'), member('Wood', 'pile')]) });
  expect([{ pipe: 'a' }, { pile: 'a' }].map((fields) => validate(kiln({ type: 'Gas', ...fields })).ok)).toEqual([
    true,
    false,
  ]);
});

test.each([
  [Type.Object({ at: Type.Date() }), /^spec.at: a CRD cannot state TypeBox's Date/],
  [Type.Recursive((self) => Type.Object({ next: Type.Optional(self) })), /contains itself/],
  [Type.Union([Type.String(), Type.Boolean()]), /a union of boolean or string/],
  [Type.Object({ a: Type.String() }, rules('self.b == 1')), /is not valid CEL/],
  [Type.Object({ a: Type.Integer({ default: 'one' }) }), /default/],
  [{ validate() {} }, /must be a TypeBox schema/],
])('refuses %j', (spec, message) => {
  expect(() => defineCrd({ ...names, spec })).toThrow(message);
});

test('takes each of our core and meta schemas', () => {
  const schemas = [...Object.entries(core), ...Object.entries(meta)].filter(([name]) => !/List/.test(name));
  expect(schemas.length).toBeGreaterThan(600);
  for (const [name, schema] of schemas)
    expect(schemaOf(Type.Object({ part: schema })).properties.part, name).toHaveProperty('type', 'object');
});
