import { createCluster } from 'kubeshape/cluster';
import { describe, expect, test } from 'vitest';
import { clusterOf, objectOf, podOf, stored } from '../../support/cluster.js';
import { deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const RESOURCES = 'spec.containers.0.resources';
const claim = (changes = {}) =>
  objectOf('PersistentVolumeClaim', 'data', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '2Gi' } } },
    ...changes,
  });
const created = async (object, ...others) => (await clusterOf(...others)).create(object);

describe('NamespaceLifecycle', () => {
  const inShop = objectOf('ConfigMap', 'a', { 'metadata.namespace': 'shop' });

  test('a namespace exists if it is given, or if an object that is given is in it', async () => {
    expect(outcome(await created(inShop))).toBe('not-found metadata.namespace');
    expect(outcome(await created(inShop, objectOf('Namespace', 'shop')))).toBe('ok');
    expect(outcome(await created(inShop, deployment({ 'metadata.namespace': 'shop' })))).toBe('ok');
  });

  test('without the plugin any namespace will do, even for a Pod', async () => {
    const cluster = await createCluster({ disableAdmissionPlugins: ['NamespaceLifecycle', 'ResourceQuota'] });
    expect(outcome(cluster.create(podOf({ 'metadata.namespace': 'shop' })))).toBe('ok');
  });

  test("the system's namespaces stay", async () => {
    const cluster = await clusterOf();
    expect(outcome(cluster.delete(objectOf('Namespace', 'default')))).toBe('forbidden metadata.name');
    expect(outcome(cluster.delete(objectOf('Namespace', 'kube-node-lease')))).toBe('ok');
  });
});

describe('LimitRanger', () => {
  const range = (...limits) => objectOf('LimitRange', 'limits', { spec: { limits } });
  const ofContainer = (fields) => ({ type: 'Container', ...fields });

  test('fills in what a container leaves out, says so, and gives the client no share in it', async () => {
    const limits = range(ofContainer({ default: { cpu: '1', memory: '1Gi' }, defaultRequest: { cpu: '100m' } }));
    const { metadata, spec, status } = stored(await created(podOf({ [`${RESOURCES}.limits.cpu`]: '2' }), limits));
    expect(spec.containers[0].resources).toEqual({
      limits: { cpu: '2', memory: '1Gi' },
      requests: { cpu: '2', memory: '1Gi' },
    });
    expect(metadata.annotations['kubernetes.io/limit-ranger']).toMatch(
      /memory request for container web; memory limit/,
    );
    expect(status.qosClass).toBe('Guaranteed');
    expect(JSON.stringify(metadata.managedFields)).not.toContain('memory');
  });

  test.each([
    [ofContainer({ default: { cpu: '1' } }), { requests: { cpu: '1' } }, 'ok'],
    [
      ofContainer({ default: { cpu: '1' } }),
      { requests: { cpu: '2' } },
      'invalid spec.containers[0].resources.requests[cpu]',
    ],
    [
      ofContainer({ max: { cpu: '1' } }),
      { requests: { cpu: '1' }, limits: { cpu: '2' } },
      'range spec.containers[0].resources.limits[cpu]',
    ],
    [
      ofContainer({ min: { cpu: '1' } }),
      { requests: { cpu: '999m' } },
      'range spec.containers[0].resources.requests[cpu]',
    ],
    [ofContainer({ maxLimitRequestRatio: { cpu: '2' } }), { requests: { cpu: '1' }, limits: { cpu: '2' } }, 'ok'],
    [
      ofContainer({ maxLimitRequestRatio: { cpu: '2' } }),
      { requests: { cpu: '1' }, limits: { cpu: '3' } },
      'range spec.containers[0].resources.limits[cpu]',
    ],
    [{ type: 'Pod', max: { cpu: '1' } }, { limits: { cpu: '1' } }, 'ok'],
    [{ type: 'Pod', max: { cpu: '1' } }, {}, 'required spec.resources.limits[cpu]'],
  ])('%j and a container with %j', async (limit, resources, expected) => {
    expect(outcome(await created(podOf({ [RESOURCES]: resources }), range(limit)))).toBe(expected);
  });

  test.each([
    ['2Gi', 'ok'],
    ['1Gi', 'range spec.resources.requests[storage]'],
  ])('a claim under a maximum of %s', async (storage, expected) => {
    expect(outcome(await created(claim(), range({ type: 'PersistentVolumeClaim', max: { storage } })))).toBe(expected);
  });
});

describe('ServiceAccount', () => {
  const runAs = (changes = {}) => podOf({ 'spec.serviceAccountName': 'robot', ...changes });

  test('a Pod gets the default account and its token', async () => {
    const { spec } = stored(await created(podOf()));
    expect(spec).toMatchObject({ serviceAccountName: 'default', volumes: [{ projected: { defaultMode: 420 } }] });
    expect(spec.containers[0].volumeMounts).toMatchObject([{ name: spec.volumes[0].name, readOnly: true }]);
  });

  test("an account must exist, and the Pod's word on the token counts over the account's", async () => {
    expect(outcome(await created(runAs()))).toBe('not-found spec.serviceAccountName');
    const account = objectOf('ServiceAccount', 'robot', {
      automountServiceAccountToken: false,
      imagePullSecrets: [{ name: 'pull' }],
    });
    const { spec } = stored(await created(runAs(), account));
    expect([spec.volumes, spec.imagePullSecrets]).toEqual([undefined, [{ name: 'pull' }]]);
    expect(
      stored(await created(runAs({ 'spec.automountServiceAccountToken': true }), account)).spec.volumes,
    ).toHaveLength(1);
  });

  test.each([
    ['key', 'ok'],
    ['other', 'forbidden spec.volumes[0].secret.secretName'],
  ])('an account that enforces its secrets, and a Pod that mounts %s', async (secretName, expected) => {
    const annotations = { 'kubernetes.io/enforce-mountable-secrets': 'true' };
    const account = objectOf('ServiceAccount', 'robot', {
      'metadata.annotations': annotations,
      secrets: [{ name: 'key' }],
    });
    expect(outcome(await created(runAs({ 'spec.volumes': [{ name: 'a', secret: { secretName } }] }), account))).toBe(
      expected,
    );
  });
});

describe('Priority', () => {
  const usual = objectOf('PriorityClass', 'usual', { value: 5, globalDefault: true });

  test.each([
    [{}, 5],
    [{ 'spec.priorityClassName': 'system-node-critical' }, 2_000_001_000],
    [{ 'spec.priorityClassName': 'other' }, 'not-found spec.priorityClassName'],
    [{ 'spec.priority': 5 }, 5],
    [{ 'spec.priority': 6 }, 'forbidden spec.priority'],
  ])('a Pod with %j', async (changes, expected) => {
    const result = await created(podOf(changes), usual);
    expect(result.ok ? result.value.spec.priority : outcome(result)).toBe(expected);
  });

  test('there is one default', async () => {
    const cluster = await clusterOf(usual);
    expect(outcome(cluster.apply({ ...usual, description: 'new' }))).toBe('ok');
    expect(outcome(cluster.create({ ...usual, metadata: { name: 'other' } }))).toBe('forbidden globalDefault');
  });
});

describe('RuntimeClass', () => {
  const scheduling = { nodeSelector: { zone: 'a' }, tolerations: [{ operator: 'Exists' }] };
  const sandbox = objectOf('RuntimeClass', 'sandbox', {
    handler: 'a',
    overhead: { podFixed: { cpu: '100m' } },
    scheduling,
  });

  test('adds its overhead and scheduling, and drops the tolerations that its own cover', async () => {
    const { spec } = stored(await created(podOf({ 'spec.runtimeClassName': 'sandbox' }), sandbox));
    expect(spec).toMatchObject({ overhead: { cpu: '100m' }, ...scheduling });
  });

  test('leaves nothing behind of a toleration that it drops', async () => {
    const narrow = { ...sandbox, scheduling: { tolerations: [{ key: 'a', operator: 'Exists' }] } };
    const pod = podOf({
      'spec.runtimeClassName': 'sandbox',
      'spec.tolerations': [{ key: 'a', operator: 'Equal', value: 'b' }],
    });
    expect(outcome(await created(pod, narrow))).toBe('ok');
  });

  test.each([
    [{ 'spec.runtimeClassName': 'other' }, 'not-found spec.runtimeClassName'],
    [{ 'spec.runtimeClassName': 'sandbox', 'spec.nodeSelector.zone': 'b' }, 'forbidden spec.nodeSelector[zone]'],
    [{ 'spec.runtimeClassName': 'sandbox', 'spec.overhead.cpu': '0.1' }, 'ok'],
    [{ 'spec.overhead.cpu': '0.1' }, 'forbidden spec.overhead'],
  ])('a Pod with %j', async (changes, expected) => {
    expect(outcome(await created(podOf(changes), sandbox))).toBe(expected);
  });
});

test('DefaultTolerationSeconds adds only the tolerations that a Pod lacks', async () => {
  const own = { key: 'node.kubernetes.io/not-ready', operator: 'Exists' };
  expect(stored(await created(podOf({ 'spec.tolerations': [own] }))).spec.tolerations).toEqual([
    own,
    { key: 'node.kubernetes.io/unreachable', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 },
  ]);
});

test('TaintNodesByCondition taints a new Node', async () => {
  expect(stored(await created(objectOf('Node', 'a'))).spec.taints).toEqual([
    { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' },
  ]);
});

test('DefaultIngressClass names the default class, unless the old annotation names another', async () => {
  const annotations = { 'ingressclass.kubernetes.io/is-default-class': 'true' };
  const usual = objectOf('IngressClass', 'usual', { 'metadata.annotations': annotations, 'spec.controller': 'a.io/a' });
  const ingress = (changes = {}) =>
    objectOf('Ingress', 'a', { 'spec.defaultBackend.service': { name: 'a', port: { number: 80 } }, ...changes });
  expect(stored(await created(ingress(), usual)).spec.ingressClassName).toBe('usual');
  const annotated = ingress({ 'metadata.annotations': { 'kubernetes.io/ingress.class': 'a' } });
  expect(stored(await created(annotated, usual)).spec.ingressClassName).toBeUndefined();
});

describe('claims', () => {
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  const storageClass = (changes = {}) =>
    objectOf('StorageClass', 'usual', { provisioner: 'a.io/a', 'metadata.annotations': annotations, ...changes });

  test('get the default class unless they ask for none, and a finalizer', async () => {
    expect(stored(await created(claim(), storageClass()))).toMatchObject({
      metadata: { finalizers: ['kubernetes.io/pvc-protection'] },
      spec: { storageClassName: 'usual' },
    });
    expect(stored(await created(claim({ 'spec.storageClassName': '' }), storageClass())).spec.storageClassName).toBe(
      '',
    );
  });

  test.each([
    [true, 'ok'],
    [false, 'forbidden spec.resources.requests[storage]'],
  ])('grow where allowVolumeExpansion is %s', async (allowVolumeExpansion, expected) => {
    const cluster = await clusterOf(claim(), storageClass({ allowVolumeExpansion }));
    stored(cluster.patch(claim(), { status: { phase: 'Bound' } }, { subresource: 'status' }));
    expect(outcome(cluster.patch(claim(), { spec: { resources: { requests: { storage: '3Gi' } } } }))).toBe(expected);
  });
});

describe('what does not run is warned of', () => {
  const rules = [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] }];
  const named = (kind, fields) => ({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind,
    metadata: { name: 'a' },
    ...fields,
  });
  const webhook = {
    name: 'a.example.com',
    rules,
    clientConfig: { service: { name: 'a', namespace: 'a' } },
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  };
  const mutations = [{ patchType: 'JSONPatch', jsonPatch: { expression: "[JSONPatch{op: 'remove', path: '/a'}]" } }];

  test.each([
    ['a webhook', [named('MutatingWebhookConfiguration', { webhooks: [webhook] })]],
    [
      'a mutating policy',
      [
        named('MutatingAdmissionPolicy', {
          spec: { matchConstraints: { resourceRules: rules }, mutations, reinvocationPolicy: 'Never' },
        }),
        named('MutatingAdmissionPolicyBinding', { spec: { policyName: 'a' } }),
      ],
    ],
  ])('%s', async (_, objects) => {
    const cluster = await createCluster({ objects });
    expect([podOf(), deployment()].map((object) => outcome(cluster.create(object)))).toEqual(['warns unchecked', 'ok']);
  });
});

test('an unknown plugin or option is refused with the nearest name, and nothing is written', async () => {
  await expect(createCluster({ disableAdmissionPlugins: ['ServiceAcount'] })).rejects.toThrow(
    /did you mean "ServiceAccount"/,
  );
  await expect(createCluster({ object: [] })).rejects.toThrow(/did you mean "objects"/);
  const cluster = await clusterOf();
  expect(() => cluster.create(podOf(), { dry_run: true })).toThrow(/did you mean "dryRun"/);
  expect(() => cluster.delete(podOf(), { preconditions: { UID: 'a' } })).toThrow(/did you mean "uid"/);
  expect(() => cluster.delete(podOf(), { propagationPolicy: 'orphan' })).toThrow(/"propagationPolicy" must be/);
  expect(() => cluster.list({ apiVersion: 'v1', kind: 'Pod', labelselector: 'a' })).toThrow(
    /did you mean "labelSelector"/,
  );
  expect(cluster.get(podOf())).toBeUndefined();
});
