import { lifecycle, UsageError, validate } from 'kubeshape/validators';
import { describe, expect, test } from 'vitest';
import { CONTAINER, CONTAINER_FIELD, deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const messageOf = (object, options?) => validate(object, options).issues[0].message;

describe('decoding', () => {
  test.each([
    [{ 'spec.replicas': 2 ** 31 - 1 }, 'ok'],
    [{ 'spec.replicas': 2 ** 31 }, 'range spec.replicas'],
    [{ 'spec.replicas': 1.5 }, 'type spec.replicas'],
    [{ 'spec.replicas': '3' }, 'type spec.replicas'],
    [{ 'spec.template.spec.terminationGracePeriodSeconds': 2 ** 53 }, 'ok'],
    [
      { 'spec.template.spec.terminationGracePeriodSeconds': 2 ** 63 },
      'range spec.template.spec.terminationGracePeriodSeconds',
    ],
    [{ 'spec.strategy.rollingUpdate.maxSurge': true }, 'type spec.strategy.rollingUpdate.maxSurge'],
    [{ [`${CONTAINER}.resources.limits`]: { cpu: 0.5, memory: '1e3' } }, 'ok'],
    [{ [`${CONTAINER}.resources.limits.memory`]: '1GB' }, `format ${CONTAINER_FIELD}.resources.limits[memory]`],
    [{ 'metadata.creationTimestamp': '2024-02-29T00:00:00+01:00' }, 'ok'],
    [{ 'metadata.creationTimestamp': '2023-02-29T00:00:00Z' }, 'format metadata.creationTimestamp'],
    [{ 'metadata.creationTimestamp': new Date(0) }, 'type metadata.creationTimestamp'],
    [{ status: { replicas: -1 } }, 'ok'],
    [{ status: { replica: 1 } }, 'unknown-field status.replica'],
    [{ spec: undefined }, 'required spec'],
  ])('%j', (changes, expected) => {
    expect(outcome(validate(deployment(changes)))).toBe(expected);
  });

  test('one fault gives one issue, and all faults are reported', () => {
    const object = deployment({
      [`${CONTAINER}.image`]: undefined,
      [`${CONTAINER}.imgae`]: 'web',
      'spec.replicas': -1,
      'metadata.name': 'Web',
    });
    expect(outcome(validate(object)).split(', ').sort()).toEqual([
      'format metadata.name',
      'range spec.replicas',
      `unknown-field ${CONTAINER_FIELD}.imgae`,
    ]);
  });

  test.each([
    [{ 'spec.template.spec.securityContext.seccompProfile': { type: 'localhost', localhostProfile: 'a' } }, ['enum']],
    [{ 'metadata.finalizers': [''] }, ['format']],
    [
      { 'spec.template.spec.volume': [{ name: 'a' }], [`${CONTAINER}.volumeMounts`]: [{ name: 'a', mountPath: '/' }] },
      ['unknown-field'],
    ],
    [
      { 'metadata.labels': { a: 1 }, [`${CONTAINER}.volumeMounts`]: [{ name: 'a', mountPath: '/' }] },
      ['type', 'not-found'],
    ],
  ])('a fault has no echo, and hides no other: %j', (changes, codes) => {
    expect(validate(deployment(changes)).issues.map(({ code }) => code)).toEqual(codes);
  });

  test('a path tells a map key from a field', () => {
    const [issue] = validate(deployment({ 'metadata.labels': { 'a.b/c': 1 } })).issues;
    expect(issue).toMatchObject({ path: ['metadata', 'labels', 'a.b/c'], field: 'metadata.labels[a.b/c]' });
  });
});

describe('messages', () => {
  test.each([
    [{ 'spec.min_ready_seconds': 1 }, 'did you mean "minReadySeconds"'],
    [{ kind: 'Deploymnet' }, 'did you mean "Deployment"'],
    [{ apiVersion: undefined, api_version: 'apps/v1' }, 'did you mean "apiVersion"'],
    [{ apiVersion: 'v1' }, 'did you mean "apps/v1"'],
    [{ apiVersion: 'example.com/v1' }, 'supply its CRD'],
    [{ 'spec.strategy.type': 'Rolling' }, '"Recreate" or "RollingUpdate"'],
    [{ apiVersion: 'extensions/v1beta1' }, 'removed in 1.16, and you target 1.37; use apps/v1'],
  ])('%j', (changes, expected) => {
    expect(messageOf(deployment(changes))).toContain(expected);
  });

  test('a field of a later release says which', () => {
    const object = deployment({ status: { terminatingReplicas: 1 } });
    expect(messageOf(object, { kubernetes: '1.30' })).toBe('exists from 1.33, and you target 1.30');
    expect(validate(object, { kubernetes: '1.33' }).ok).toBe(true);
  });

  test("a Secret's values stay out of them", () => {
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'a' },
      data: { a: 'hunter2!' },
      stringData: { b: 271828 },
    };
    const result = validate(secret);
    expect(outcome(result)).toBe('format data[a], type stringData[b]');
    expect(JSON.stringify(result)).not.toMatch(/hunter2|271828/);
  });
});

describe('the value', () => {
  test('is the object itself where nothing has to change', () => {
    const object = deployment();
    expect(validate(object).value).toBe(object);
  });

  test("is a cleaned copy otherwise, and the caller's object stays as it was", () => {
    const changes = {
      'spec.paused': null,
      'spec.strategy': { type: '' },
      'metadata.labels': { a: null },
      [`${CONTAINER}.args`]: [null],
    };
    const object = deployment({ ...changes, status: {} });
    const { value } = validate(object);
    expect(value).toEqual(
      deployment({ 'spec.strategy': {}, 'metadata.labels': { a: '' }, [`${CONTAINER}.args`]: [''] }),
    );
    expect(value.spec.selector).toBe(object.spec.selector);
    expect(object).toEqual(deployment({ ...changes, status: {} }));
  });

  test('keeps a field that a gate drops, unless it is ill-formed', () => {
    const warning = `warns ignored ${CONTAINER_FIELD}.lifecycle.stopSignal`;
    const signalled = (stopSignal) =>
      validate(deployment({ [`${CONTAINER}.lifecycle`]: { stopSignal } }), { kubernetes: '1.34' });
    const lifecycleOf = ({ value }) => value.spec.template.spec.containers[0].lifecycle;
    expect([signalled('SIGHUP'), signalled('loud')].map((result) => [outcome(result), lifecycleOf(result)])).toEqual([
      [warning, { stopSignal: 'SIGHUP' }],
      [warning, {}],
    ]);
  });
});

describe('any JavaScript value gets a result', () => {
  const cycle = deployment();
  cycle.spec.template.spec.containers.push(cycle);
  const nested = (wrap) => Array.from({ length: 100_000 }).reduce(wrap, {});
  const revision = (data) => ({
    apiVersion: 'apps/v1',
    kind: 'ControllerRevision',
    metadata: { name: 'a' },
    revision: 1,
    data,
  });
  const loop = { loop: [] as unknown[] };
  loop.loop.push(loop, loop);
  const crd = (openAPIV3Schema) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    spec: { versions: [{ schema: { openAPIV3Schema } }] },
  });
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const throwing = Object.defineProperty(deployment(), 'spec', { enumerable: true, get: () => JSON.parse('{') });

  test.each([
    ['null', () => null, 'type'],
    ['a function', () => () => {}, 'type'],
    ['a Date', () => new Date(), 'type'],
    ['a revoked proxy', () => proxy, 'type'],
    ['a getter that throws', () => throwing, 'type'],
    ['a BigInt', () => deployment({ 'spec.replicas': 1n }), 'type'],
    ['a cycle', () => cycle, 'unknown-field'],
    ['a cycle in free JSON', () => revision(loop), 'too-large'],
    ['deep JSON', () => revision(nested((inner) => ({ inner }))), 'too-large'],
    ['a deep schema', () => crd(nested((not) => ({ not }))), 'too-large'],
    ['a __proto__ key', () => ({ ...deployment(), ...JSON.parse('{"__proto__":{"polluted":true}}') }), 'unknown-field'],
  ])('%s', (_name, make, code) => {
    expect(validate(make()).issues.map((issue) => issue.code)).toContain(code);
  });
});

describe('options', () => {
  test.each(['1.34', 'v1.34.3', 'v1.34.3-eks-1', '1.34.1+k3s1'])('takes the release %s', (kubernetes) => {
    expect(messageOf(deployment({ apiVersion: 'apps/v1beta1' }), { kubernetes })).toContain('you target 1.34');
  });

  test.each([
    { kubernetes: '1.13' },
    { kubernetes: '2.0' },
    { kubernetes: 'latest' },
    { kubernetes: 1.3 },
    { as: 'update' },
    '1.34',
  ])('%j is a usage error', (options) => {
    expect(() => validate(deployment(), options)).toThrow(UsageError);
  });

  test('an alpha kind says that its rules are not checked', () => {
    const object = {
      apiVersion: 'internal.apiserver.k8s.io/v1alpha1',
      kind: 'StorageVersion',
      metadata: { name: 'a.b' },
      spec: {},
    };
    expect(validate(object).warnings.map(({ code }) => code)).toEqual(['unchecked', 'disabled']);
  });
});

test('lifecycle', () => {
  expect(lifecycle('extensions/v1beta1', 'Ingress')).toEqual({
    introduced: '1.1',
    deprecated: '1.14',
    removed: '1.22',
    replacement: { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress' },
    aliases: ['networking.k8s.io/v1', 'networking.k8s.io/v1beta1'].map((apiVersion) => ({
      apiVersion,
      kind: 'Ingress',
    })),
  });
  expect(lifecycle('apps/v1', 'Ingress')).toBeUndefined();
});

test('a List of any kinds is judged by its items', () => {
  const list = (...items) => ({ apiVersion: 'v1', kind: 'List', items });
  const sound = list(deployment(), list(deployment()));
  expect(validate(sound).value).toBe(sound);
  expect(validate(list(deployment({ status: {} }))).value).toEqual(list(deployment()));
  expect(outcome(validate(list(deployment(), deployment({ 'spec.replicas': -1 }), 1)))).toBe(
    'range items[1].spec.replicas, type items[2]',
  );
  expect(outcome(validate({ apiVersion: 'v1', kind: 'List' }))).toBe('required items');
});

test('feature gates are an option, and a refusal names the one that would lift it', () => {
  const hook = deployment({ [`${CONTAINER}.lifecycle.preStop.sleep.seconds`]: 1 });
  const refused = validate(hook, { kubernetes: '1.29' });
  expect(refused.issues).toMatchObject([
    { gate: 'PodLifecycleSleepAction', message: expect.stringContaining('PodLifecycleSleepAction') },
  ]);
  expect(outcome(validate(hook, { kubernetes: '1.29', featureGates: { PodLifecycleSleepAction: true } }))).toBe('ok');
  expect(() => validate(hook, { featureGates: { PodLifecycleSlepAction: true } })).toThrow(/did you mean/);
});
