import { ValidationError } from 'kubeshape/validators';
import { Deployment, DeploymentList, DeploymentOutput, DeploymentPatch } from 'kubeshape/validators/apps/v1';
import { Secret } from 'kubeshape/validators/core/v1';
import { Ingress } from 'kubeshape/validators/extensions/v1beta1';
import { describe, expect, test } from 'vitest';
import { partValidator } from '../../../validators/core/validator.js';
import { changed } from '../../support/changed.js';
import { CONTAINER, CONTAINER_FIELD, deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const live = deployment({
  'metadata.namespace': 'default',
  'metadata.uid': '1',
  'metadata.resourceVersion': '7',
  'metadata.generation': 1,
  'metadata.creationTimestamp': '2025-01-01T00:00:00Z',
  'metadata.managedFields': [{ manager: 'kubectl' }],
  'spec.template.metadata.creationTimestamp': null,
  'spec.fromTheFuture': true,
  status: { replicas: 1 },
});

test('parse throws an error that lists the issues', () => {
  const parse = () => Deployment.parse(deployment({ 'spec.replicas': -1 }));
  expect(parse).toThrow(ValidationError);
  expect(parse).toThrow(expect.objectContaining({ issues: [expect.objectContaining({ field: 'spec.replicas' })] }));
});

test('create fills in what the kind is', () => {
  const { metadata, spec } = deployment();
  expect(Deployment.create({ metadata, spec })).toEqual(deployment());
});

test('another kind is refused', () => {
  expect(outcome(Deployment.validate(deployment({ kind: 'Service', spec: { ports: [] } })))).toBe('enum kind');
});

test.each([
  [{}, true],
  [{ 'spec.replicas': -1 }, true],
  [{ 'spec.selector.matchLabels.app': 'other' }, true],
  [{ 'spec.replicas': null }, false],
  [{ 'spec.strategy.type': '' }, false],
  [{ 'spec.replica': 1 }, false],
  [{ spec: undefined }, false],
  [{ status: { replicas: 1 } }, true],
  [{ status: 42 }, false],
  [{ status: { replicas: 'one' } }, false],
])('`is` looks at the type alone: %j', (changes, expected) => {
  expect(Deployment.is(deployment(changes))).toBe(expected);
});

test('toInput leaves out what the server owns, and keeps what a newer server wrote', () => {
  const expected = deployment({
    'metadata.namespace': 'default',
    'metadata.resourceVersion': '7',
    'spec.fromTheFuture': true,
  });
  expect(Deployment.toInput(live)).toEqual(expected);
  expect(Deployment.toInput(changed(live, { apiVersion: undefined, kind: undefined }))).toEqual(expected);
});

test('toInput shares nothing with the reply', () => {
  const cached = structuredClone(live);
  Deployment.toInput(cached).spec.template.spec.containers[0].image = 'other';
  expect(cached).toEqual(live);
});

test('a release newer than the catalog is judged as the newest, and says so', () => {
  expect(outcome(Deployment.validate(deployment(), { kubernetes: '1.99' }))).toBe('warns unchecked');
  expect(outcome(Deployment.validate(deployment({ 'spec.replicas': -1 }), { kubernetes: '1.99' }))).toBe(
    'range spec.replicas',
  );
});

test('a rule that throws is our own fault', () => {
  const { validate } = partValidator('Broken', () => null.field);
  expect(outcome(validate({}))).toBe('internal');
});

test('output needs what every reply has', () => {
  expect(outcome(DeploymentOutput.validate(changed(live, { 'metadata.uid': undefined })))).toContain(
    'required metadata.uid',
  );
});

test("a List's items need not say what they are", () => {
  const items = [deployment({ apiVersion: undefined, kind: undefined }), deployment({ 'spec.replicas': -1 })];
  expect(outcome(DeploymentList.validate({ apiVersion: 'apps/v1', kind: 'DeploymentList', items }))).toBe(
    'range items[1].spec.replicas',
  );
});

test("a removed kind's own validator warns, and refuses only for a release without it", () => {
  const ingress = {
    apiVersion: 'extensions/v1beta1',
    kind: 'Ingress',
    metadata: { name: 'a' },
    spec: { backend: { serviceName: 'a', servicePort: 80 } },
  };
  expect(outcome(Ingress.validate(ingress))).toBe('warns deprecated apiVersion');
  expect(outcome(Ingress.validate(ingress, { kubernetes: '1.22' }))).toBe('unavailable-kind apiVersion');
});

describe('patches', () => {
  const patch = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' } };
  test('parse keeps a status, and lets its caller hear the warning', () => {
    const [heard, status] = [[], { replicas: 1 }];
    expect(DeploymentPatch.parse({ ...patch, status }, { onWarning: ({ field }) => heard.push(field) }).status).toEqual(
      status,
    );
    expect(heard).toEqual(['status']);
  });
  test('no patch is handed back without its null', () => {
    const clearing = { ...patch, spec: { replicas: null } };
    expect(() => DeploymentPatch.parse(clearing)).toThrow(/spec.replicas: is null/);
    expect(() => DeploymentPatch.create(clearing)).toThrow(ValidationError);
    expect(DeploymentPatch['~standard'].validate(clearing).issues).toMatchObject([{ code: 'data-loss' }]);
  });
  const containers = 'spec.template.spec.containers';
  test.each([
    [{ 'spec.replicas': 3 }, 'ok'],
    [{ [`${CONTAINER}.name`]: 'web' }, 'ok'],
    [{ 'spec.selector.matchLabels.app': 'other' }, 'ok'],
    [{ 'metadata.name': undefined }, 'required metadata.name'],
    [{ 'spec.replicas': -1 }, 'range spec.replicas'],
    [{ 'spec.strategy.type': 'Sideways' }, 'enum spec.strategy.type'],
    [{ [`${CONTAINER}.image`]: 'web:2' }, `required ${CONTAINER_FIELD}.name`],
    [{ [containers]: [{ name: 'a' }, { name: 'a' }] }, `duplicate ${containers}[1]`],
    [{ 'spec.selector.matchExpressions': [{ key: 'a' }] }, 'required spec.selector.matchExpressions[0].operator'],
    [{ 'spec.template.metadata.labels.a': 'not a label' }, 'format spec.template.metadata.labels[a]'],
    [
      { 'spec.template.spec.securityContext.seccompProfile.type': '' },
      'enum spec.template.spec.securityContext.seccompProfile.type',
    ],
    [
      { [CONTAINER]: { name: 'a', livenessProbe: { exec: { command: [] } } } },
      `required ${CONTAINER_FIELD}.livenessProbe.exec.command`,
    ],
    [
      { [CONTAINER]: { name: 'a', livenessProbe: { httpGet: { port: null } } } },
      `required ${CONTAINER_FIELD}.livenessProbe.httpGet.port`,
    ],
    [{ 'spec.replicas': null, 'metadata.creationTimestamp': null }, 'warns data-loss spec.replicas'],
    [{ 'status.conditions': [{}] }, 'warns ignored status'],
    [{ 'metadata.labels': { a: null } }, 'warns data-loss metadata.labels[a]'],
    [{ 'spec.strategy.type': '' }, 'warns data-loss spec.strategy.type'],
    [{ 'metadata.managedFields': [{}] }, 'forbidden metadata.managedFields'],
    [{ 'metadata.labels': { a: 'not a label' } }, 'format metadata.labels[a]'],
  ])('%j', (changes, expected) => {
    expect(outcome(DeploymentPatch.validate(changed(patch, changes)))).toBe(expected);
  });
});

test("an error shows no Secret's value that was read as a key", () => {
  const create = () => Secret.create({ metadata: { name: 'a' }, stringData: { 'password:HUNTER2': '' } });
  expect(create).toThrow('stringData[…]');
});
