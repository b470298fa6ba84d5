import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { Ajv } from 'ajv';
import { CustomResourceDefinition } from 'kubeshape/schemas/apiextensions/v1';
import { Deployment, DeploymentOutput, DeploymentPatch } from 'kubeshape/schemas/apps/v1';
import { validate } from 'kubeshape/validators';
import { expect, test } from 'vitest';
import { CONTAINER, deployment, widgetCrd } from '../support/objects.js';
import { SEEDS, shippedFor } from '../support/seeds.js';

const ajv = new Ajv({ code: { optimize: false } });
const verdicts = (schema, value) => [ajv.validate(schema, value), Value.Check(schema, value)];

test.each([
  [{}, true],
  [{ status: {} }, true],
  [{ [`${CONTAINER}.resources.limits`]: { cpu: 1, memory: '1Gi' } }, true],
  [{ [`${CONTAINER}.resources.limits.memory`]: '1GB' }, false],
  [{ [`${CONTAINER}.name`]: 'Web' }, false],
  [{ [`${CONTAINER}.imagePullPolicy`]: 'Sometimes' }, false],
  [{ 'spec.replicas': -1 }, false],
  [{ 'spec.replicas': 2 ** 31 }, false],
  [{ 'spec.replica': 1 }, false],
  [{ kind: 'Service' }, false],
  [{ spec: undefined }, false],
])('stock ajv, Value.Check and our validator agree on %j', (changes, expected) => {
  const object = deployment(changes);
  expect([...verdicts(Deployment, object), validate(object).ok]).toEqual([expected, expected, expected]);
});

test('patch and output have schemas of their own', () => {
  const partial = deployment({ spec: { replicas: 1 } });
  expect([DeploymentPatch, Deployment, DeploymentOutput].flatMap((schema) => verdicts(schema, partial))).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('a recursive schema can stand inside another', () => {
  const schema = Type.Object({ crd: CustomResourceDefinition });
  const nested = (maxLength) => ({ crd: widgetCrd({ type: 'array', items: { type: 'string', maxLength } }) });
  expect([...verdicts(schema, nested(1)), ...verdicts(schema, nested('1'))]).toEqual([true, true, false, false]);
});

test('the value of every seed fits its schema', () => {
  for (const seed of SEEDS) {
    const { ok, value, warnings } = validate(seed);
    if (!ok || warnings.some(({ code }) => code === 'ignored')) continue;
    const schema = shippedFor(seed, 'schemas');
    expect(verdicts(schema, value), `${seed.kind} ${seed.metadata?.name}: ${ajv.errorsText()}`).toEqual([true, true]);
  }
});
