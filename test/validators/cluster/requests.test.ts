/** What a server answers to requests that are ill-formed, or that name another version of the object. */
import { createCluster } from 'kubeshape/cluster';
import { describe, expect, test } from 'vitest';
import { changed } from '../../support/changed.js';
import { clusterOf, objectOf, stored } from '../../support/cluster.js';
import { deployment, widget, widgetCrd } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';
import { serverWith } from '../../support/requests.js';

const map = (name, changes = {}) => objectOf('ConfigMap', name, changes);
const BUDGET = objectOf('PodDisruptionBudget', 'a', { apiVersion: 'policy/v1', spec: {} });
const LEASE = objectOf('Lease', 'a', { apiVersion: 'coordination.k8s.io/v1' });
const MERGE = { patchType: 'merge' };

test.each([
  ['create', map('B', { dta: {} }), {}, '400 unknown-field dta, format metadata.name'],
  ['update', map('a', { dta: {}, data: { 'not a key': '' } }), {}, '400 unknown-field dta'],
  ['create', map('b'), { body: { ...map('b'), kind: 'Secret' } }, '400 enum kind'],
  ['create', map('b'), { body: { ...map('b'), apiVersion: 'apps/v1' } }, '400 immutable apiVersion'],
  ['create', map('a', { data: { 'not a key': '' } }), {}, '422 format data[not a key]'],
  ['create', map('b'), { body: [] }, '400 type'],
  ['create', map('b', { 'metadata.resourceVersion': '5' }), {}, '500 forbidden metadata.resourceVersion'],
  ['create', map('b', { 'metadata.resourceVersion': '5' }), { dryRun: true }, 'ok'],
  ['create', map('b', { 'metadata.resourceVersion': '0' }), {}, 'ok'],
  ['update', map('a', { 'metadata.resourceVersion': '0' }), {}, 'ok'],
  ['update', map('a', { 'metadata.resourceVersion': 'x' }), {}, '500 conflict metadata.resourceVersion'],
  ['update', map('a', { 'metadata.uid': 'other' }), {}, '409 conflict metadata.uid'],
  ['update', BUDGET, {}, '422 required metadata.resourceVersion'],
  ['update', LEASE, {}, 'ok'],
  ['update', LEASE, { subresource: 'status' }, '404 not-found kind'],
  ['patch', map('a', { 'metadata.uid': 'other' }), MERGE, '422 immutable metadata.uid'],
  ['patch', map('a'), { ...MERGE, body: { metadata: { name: 'b' } } }, '400 immutable metadata.name'],
  ['patch', map('a'), { ...MERGE, body: { metadata: { namespace: 'b' } } }, '400 immutable metadata.namespace'],
  ['patch', map('a'), { ...MERGE, body: [] }, '400 type'],
  ['patch', map('a'), { body: [] }, '400 type'],
  ['patch', map('a'), { body: undefined }, '400 type'],
  ['patch', map('b'), MERGE, '404 not-found metadata.name'],
  ['apply', map(undefined), { name: 'b' }, '400 required metadata.name'],
  ['apply', map('a', { 'metadata.managedFields': [{ manager: 'a' }] }), {}, '400 forbidden metadata.managedFields'],
  ['apply', map('a', { 'metadata.managedFields': null }), {}, 'ok'],
  ['apply', map('b', { 'metadata.uid': 'other' }), {}, '409 conflict metadata.uid'],
  ['apply', map('a', { 'metadata.uid': 'other' }), {}, '422 immutable metadata.uid'],
  ['delete', map('a'), { preconditions: { resourceVersion: '0' } }, '409 conflict metadata.resourceVersion'],
  ['delete', map('a'), { preconditions: { resourceVersion: 'x' } }, '409 conflict metadata.resourceVersion'],
  ['delete', BUDGET, {}, 'ok'],
])('%s %j with %j', async (verb, object, options, expected) => {
  const send = await serverWith(map('a'), BUDGET);
  expect((await send(verb, object, options)).said).toBe(expected);
});

test('a custom resource takes no strategic merge patch, and is replaced only at a version', async () => {
  const send = await serverWith(widgetCrd({ type: 'integer' }), widget(1));
  expect((await send('patch', widget(2))).said).toBe('415 forbidden');
  expect((await send('update', widget(2))).said).toBe('422 required metadata.resourceVersion');
  expect((await send('patch', widget('two'), MERGE)).said).toBe('422 type spec');
  expect((await send('apply', widget('two'))).said).toBe('500 type spec');
  expect((await send('patch', { ...widget(2), odd: 1 }, MERGE)).said).toBe('422 unknown-field odd');
});

test('a dry run gives out no version', async () => {
  const send = await serverWith();
  const { resourceVersion } = stored(await send('create', map('a'))).metadata;
  const versionAfter = async (verb, object) =>
    stored(await send(verb, object, { dryRun: true })).metadata.resourceVersion;
  expect(await versionAfter('update', map('a', { data: { k: 'v' } }))).toBe(resourceVersion);
  expect(await versionAfter('create', map('b'))).toBeUndefined();
});

test('only the first delete raises the generation, and no replace takes a deletion back', async () => {
  const held = deployment({ 'metadata.finalizers': ['a.io/b'] });
  const send = await serverWith(held);
  for (const verb of ['delete', 'delete', 'update']) {
    expect(stored(await send(verb, held)).metadata).toMatchObject({
      generation: 2,
      deletionTimestamp: expect.any(String),
      deletionGracePeriodSeconds: 0,
    });
  }
});

test('a repeated owner is dropped', async () => {
  const owner = { apiVersion: 'example.org/v1', kind: 'Owner', name: 'a', uid: '1' };
  const send = await serverWith();
  for (const verb of ['create', 'update']) {
    const { value, said } = await send(verb, map('a', { 'metadata.ownerReferences': [owner, owner] }));
    expect([value.metadata.ownerReferences, said]).toEqual([[owner], expect.stringMatching(/^warns .*ownerRef/)]);
  }
});

test('a field behind a gate is dropped from an update', async () => {
  const spec = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 2 };
  const autoscaler = objectOf('HorizontalPodAutoscaler', 'web', { apiVersion: 'autoscaling/v2', spec });
  const send = await serverWith(autoscaler);
  const body = { spec: { behavior: { scaleUp: { tolerance: '1' } } } };
  const { value, said } = await send('patch', autoscaler, { body });
  expect(value.spec.behavior.scaleUp.tolerance).toBeUndefined();
  expect(said).toBe('warns ignored spec.behavior.scaleUp.tolerance');
});

test('values are stored in their canonical forms', async () => {
  const send = await serverWith();
  const lease = { ...LEASE, spec: { renewTime: '2020-01-01T01:00:00.000000+01:00' } };
  expect(stored(await send('create', lease)).spec).toEqual({ renewTime: '2020-01-01T00:00:00.000000Z' });
  const { data, binaryData } = stored(
    await send('create', map('a', { data: { a: null }, binaryData: { b: 'YQ\n==' } })),
  );
  expect([data, binaryData]).toEqual([{ a: '' }, { b: 'YQ==' }]);
});

describe('the scale subresource', () => {
  const scale = (spec) => ({ apiVersion: 'autoscaling/v1', kind: 'Scale', metadata: { name: 'web' }, spec });

  test.each([
    ['update', { replicas: 3 }, 3],
    ['update', {}, undefined],
    ['apply', { replicas: 3 }, 3],
    ['apply', {}, 2],
  ])('%s with %j', async (verb, spec, replicas) => {
    const send = await serverWith(deployment({ 'spec.replicas': 2 }));
    const options = { subresource: 'scale', body: scale(spec), ...(verb === 'apply' && { force: true }) };
    expect(stored(await send(verb, deployment(), options)).spec.replicas).toBe(replicas);
  });

  test('an apply conflicts with whoever has set the replicas', async () => {
    const send = await serverWith(deployment({ 'spec.replicas': 2 }));
    const { issues } = await send('apply', deployment(), {
      subresource: 'scale',
      body: scale({ replicas: 3 }),
      fieldManager: 'other',
    });
    expect(issues).toMatchObject([{ field: 'spec.replicas', manager: 'kubeshape' }]);
  });

  test('gives the selector as a text, in the order of its keys', async () => {
    const matchExpressions = [
      { key: 'z', operator: 'DoesNotExist' },
      { key: 'a', operator: 'NotIn', values: ['y', 'x'] },
    ];
    const send = await serverWith(deployment({ 'spec.selector.matchExpressions': matchExpressions }));
    const { status } = stored(await send('patch', deployment(), { ...MERGE, subresource: 'scale', body: {} }));
    expect(status.selector).toBe('a notin (x,y),app=web,!z');
  });
});

describe('createCluster', () => {
  test.each([
    ['create', { fieldManager: '' }, /"fieldManager" must be/],
    ['delete', { gracePeriodSeconds: 0.5 }, /"gracePeriodSeconds" must be/],
    ['get', { subresource: 'scale' }, /has no scale/],
  ])('%s throws at %j', async (verb, options, message) => {
    const cluster = await clusterOf();
    expect(() => cluster[verb](map('a'), options)).toThrow(message);
  });

  test.each([{ objects: 'a' }, { disableAdmissionPlugins: 'Priority' }])('takes no %j', async (options) => {
    await expect(createCluster(options)).rejects.toThrow(/must be a list/);
  });

  test('gives the Scale of an object that has one', async () => {
    expect((await clusterOf(deployment())).get(deployment(), { subresource: 'scale' }).kind).toBe('Scale');
  });

  test('takes no notice of the namespace of a kind that has none', async () => {
    const node = objectOf('Node', 'a', { 'metadata.namespace': 'shop' });
    const cluster = await clusterOf(node);
    expect(cluster.get(objectOf('Namespace', 'shop'))).toBeUndefined();
    expect(cluster.list({ apiVersion: 'v1', kind: 'Node', namespace: 'shop' })).toHaveLength(1);
  });

  test('stores no review, and no patch that contains itself', async () => {
    const cluster = await clusterOf(map('a'));
    const review = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenReview', spec: { token: 'a' } };
    expect(outcome(cluster.create(review))).toBe('invalid kind');
    expect(outcome(cluster.create({ apiVersion: 'v1' }))).toBe('required kind');
    expect(outcome(cluster.patch(map('a'), { data: { a: () => 1 } }))).toMatch(/^type/);
    const patch = {};
    patch.data = patch;
    expect(outcome(cluster.patch(map('a'), patch))).toMatch(/^too-large/);
  });

  test('holds the items of a list, and gives out versions above those of a dump', async () => {
    const items = [{ metadata: { name: 'a', resourceVersion: '900' } }];
    const cluster = await clusterOf({ apiVersion: 'v1', kind: 'ConfigMapList', items });
    expect(cluster.get(map('a')).metadata.resourceVersion).toBe('900');
    expect(stored(cluster.create(map('b'))).metadata.resourceVersion).toBe('901');
  });

  test('holds a manifest of a removed version in the version that follows it', async () => {
    const cluster = await clusterOf(deployment({ apiVersion: 'apps/v1beta2' }));
    expect(cluster.get(deployment()).apiVersion).toBe('apps/v1');
  });

  test('holds no dumped CRD without a version', async () => {
    const crd = widgetCrd({});
    const dump = { ...crd, metadata: { ...crd.metadata, uid: '1' }, spec: { ...crd.spec, versions: [] } };
    await expect(clusterOf(dump)).rejects.toThrow(/spec.versions.*is required/);
  });
});

test('an update of a custom resource may keep a repeated item, and cannot bring one', async () => {
  const crd = (type) => widgetCrd({ type: 'array', items: { type: 'integer' }, 'x-kubernetes-list-type': type });
  const other = (spec) => ({ ...widget(spec), metadata: { name: 'b' } });
  const send = await serverWith(crd('atomic'), widget([1, 1]), other([1]));
  stored(await send('patch', crd('set'), MERGE));
  await expect
    .poll(async () => (await send('patch', other([1, 1]), { ...MERGE, dryRun: true })).said)
    .toBe('422 duplicate spec[1]');
  expect((await send('patch', widget([1, 1, 2]), MERGE)).said).toBe('ok');
});

test('a null among quantities is 0', async () => {
  const quota = objectOf('ResourceQuota', 'a', { spec: { hard: { cpu: null } } });
  expect(stored(await (await serverWith())('create', quota)).spec.hard).toEqual({ cpu: '0' });
});

test('a second delete in the foreground adds no second finalizer', async () => {
  const cluster = await clusterOf();
  const { uid } = stored(cluster.create(map('a'))).metadata;
  const owner = { apiVersion: 'v1', kind: 'ConfigMap', name: 'a', uid, blockOwnerDeletion: true };
  stored(cluster.create(map('b', { 'metadata.ownerReferences': [owner], 'metadata.finalizers': ['a.io/b'] })));
  for (const _time of [1, 2]) stored(cluster.delete(map('a'), { propagationPolicy: 'Foreground' }));
  expect(cluster.get(map('a')).metadata.finalizers).toEqual(['foregroundDeletion']);
});

test('a write to the status of a built-in kind may change its annotations, and that of a custom one may not', async () => {
  const crd = changed(widgetCrd({ type: 'integer' }), { 'spec.versions.0.subresources.status': {} });
  const send = await serverWith(crd, widget(1), deployment());
  const options = { ...MERGE, subresource: 'status', body: { metadata: { annotations: { a: 'b' } } } };
  const annotationsOf = async (object) => stored(await send('patch', object, options)).metadata.annotations;
  expect([await annotationsOf(deployment()), await annotationsOf(widget())]).toEqual([{ a: 'b' }, undefined]);
});

test('the creationTimestamp of an applied custom resource counts for nothing', async () => {
  const send = await serverWith(widgetCrd({ type: 'integer' }));
  expect((await send('apply', changed(widget(1), { 'metadata.creationTimestamp': 'now' }))).said).toBe('ok');
});
