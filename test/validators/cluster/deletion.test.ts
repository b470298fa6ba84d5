import { describe, expect, test } from 'vitest';
import { clusterOf, objectOf, podOf, stored } from '../../support/cluster.js';
import { widget, widgetCrd } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const HELD = { 'metadata.finalizers': ['a.io/b'] };
const RELEASE = [{ metadata: { finalizers: null } }, { type: 'merge' }];
const map = (name, changes = {}) => objectOf('ConfigMap', name, changes);
const referenceTo = ({ apiVersion, kind, metadata: { name, uid } }, blockOwnerDeletion = true) => ({
  apiVersion,
  kind,
  name,
  uid,
  blockOwnerDeletion,
});
const ownedBy = (...owners) => ({ 'metadata.ownerReferences': owners.map((owner) => referenceTo(owner)) });
const names = (cluster) =>
  cluster.list(map()).map(({ metadata }) => metadata.name + (metadata.deletionTimestamp ? '!' : ''));

/** A parent, its child and its grandchild. */
async function family(grandchild = {}) {
  const cluster = await clusterOf();
  const parent = stored(cluster.create(map('a')));
  const child = stored(cluster.create(map('b', ownedBy(parent))));
  stored(cluster.create(map('c', { ...ownedBy(child), ...grandchild })));
  return cluster;
}

test('preconditions must hold, and a dry run deletes nothing', async () => {
  const cluster = await clusterOf(map('a'));
  const { uid, resourceVersion } = cluster.get(map('a')).metadata;
  const remove = (options) => outcome(cluster.delete(map('a'), options));
  expect(remove({ preconditions: { uid: 'other' } })).toBe('conflict metadata.uid');
  expect(remove({ preconditions: { resourceVersion: '1' } })).toBe('conflict metadata.resourceVersion');
  expect([remove({ dryRun: true }), names(cluster)]).toEqual(['ok', ['a']]);
  expect([remove({ preconditions: { uid, resourceVersion } }), names(cluster)]).toEqual(['ok', []]);
});

test('a Pod on a node has a grace period, which a later delete can only shorten', async () => {
  const cluster = await clusterOf(podOf({ 'spec.nodeName': 'a' }));
  const periods = [undefined, 60, 10, 0].map((gracePeriodSeconds) => {
    stored(cluster.delete(podOf(), { gracePeriodSeconds }));
    return cluster.get(podOf())?.metadata.deletionGracePeriodSeconds;
  });
  expect(periods).toEqual([30, 30, 10, undefined]);
});

describe('garbage collection', () => {
  test.each([
    [undefined, ['c!']],
    ['Background', ['c!']],
    ['Foreground', ['a!', 'b!', 'c!']],
    ['Orphan', ['b', 'c']],
  ])('with the policy %s and a grandchild that is held back', async (propagationPolicy, left) => {
    const cluster = await family(HELD);
    stored(cluster.delete(map('a'), { propagationPolicy }));
    expect(names(cluster)).toEqual(left);
    stored(cluster.patch(map('c'), ...RELEASE));
    expect(names(cluster)).toEqual(propagationPolicy === 'Orphan' ? left : []);
  });

  test('an owner does not wait for a dependent that does not block it', async () => {
    const cluster = await clusterOf();
    const owner = stored(cluster.create(map('a')));
    stored(cluster.create(map('b', { ...HELD, 'metadata.ownerReferences': [referenceTo(owner, false)] })));
    stored(cluster.delete(owner, { propagationPolicy: 'Foreground' }));
    expect(names(cluster)).toEqual(['b!']);
  });

  test('an object with two owners goes with the second', async () => {
    const cluster = await clusterOf();
    const owners = ['a', 'b'].map((name) => stored(cluster.create(map(name))));
    stored(cluster.create(map('c', ownedBy(...owners))));
    stored(cluster.delete(owners[0]));
    expect(cluster.get(map('c')).metadata.ownerReferences).toMatchObject([{ name: 'b' }]);
    stored(cluster.delete(owners[1]));
    expect(names(cluster)).toEqual([]);
  });

  test('objects that own each other both go', async () => {
    const cluster = await family();
    stored(cluster.patch(map('a'), { metadata: { ownerReferences: [referenceTo(cluster.get(map('c')))] } }));
    stored(cluster.delete(map('a'), { propagationPolicy: 'Foreground' }));
    expect(names(cluster)).toEqual([]);
  });

  test('an owner that never existed is gone, unless a given object names it or its kind is unknown', async () => {
    const ghost = (uid, changes = {}) => ownedBy(map('ghost', { 'metadata.uid': uid, ...changes }));
    const cluster = await clusterOf(map('given', ghost('1')));
    stored(cluster.create(map('written', ghost('2'))));
    stored(cluster.create(map('foreign', ghost('3', { apiVersion: 'a.io/v1' }))));
    stored(cluster.patch(map('given'), { data: { a: 'b' } }));
    expect(names(cluster)).toEqual(['foreign', 'given']);
  });

  test('a Job leaves its dependents behind by default, with a warning', async () => {
    const template = { spec: { ...podOf().spec, restartPolicy: 'Never' } };
    const cluster = await clusterOf();
    const job = stored(cluster.create(objectOf('Job', 'a', { apiVersion: 'batch/v1', spec: { template } })));
    stored(cluster.create(map('b', ownedBy(job))));
    expect(outcome(cluster.delete(job))).toBe('warns suspicious');
    expect([cluster.get(job), cluster.get(map('b')).metadata.ownerReferences]).toEqual([undefined, undefined]);
  });
});

test('a deleted namespace takes no new objects, loses its Pods first, and goes when it is empty', async () => {
  const [shop, inShop] = [objectOf('Namespace', 'shop'), { 'metadata.namespace': 'shop' }];
  const pod = podOf({ ...inShop, ...HELD });
  const cluster = await clusterOf(shop, pod, map('a', inShop), map('b', { ...inShop, ...HELD }), map('elsewhere'));
  expect(stored(cluster.delete(shop)).status.phase).toBe('Terminating');
  expect(outcome(cluster.create(map('late', inShop)))).toBe('forbidden metadata.namespace');
  expect(names(cluster)).toEqual(['elsewhere', 'a', 'b']);
  stored(cluster.patch(pod, ...RELEASE));
  expect(names(cluster)).toEqual(['elsewhere', 'b!']);
  expect(cluster.get(shop).status.conditions).toContainEqual(
    expect.objectContaining({ type: 'NamespaceFinalizersRemaining', status: 'True' }),
  );
  stored(cluster.patch(map('b', inShop), ...RELEASE));
  expect([cluster.get(shop), cluster.list({ apiVersion: 'v1', kind: 'ServiceAccount', namespace: 'shop' })]).toEqual([
    undefined,
    [],
  ]);
});

test('the default ServiceAccount comes back', async () => {
  const [cluster, account] = [await clusterOf(), objectOf('ServiceAccount', 'default')];
  const { uid } = stored(cluster.delete(account)).metadata;
  expect(cluster.get(account).metadata.uid).not.toBe(uid);
});

test('a deleted CRD waits for its objects, and then its kind is gone', async () => {
  const crd = widgetCrd({ type: 'object' });
  const cluster = await clusterOf(crd, { ...widget(), metadata: { name: 'a', finalizers: ['a.io/b'] } });
  stored(cluster.delete(crd));
  expect(outcome(cluster.create({ ...widget(), metadata: { name: 'late' } }))).toBe('forbidden kind');
  stored(cluster.patch(widget(), ...RELEASE));
  expect([cluster.get(crd), cluster.create(widget()).issues[0].code]).toEqual([undefined, 'unknown-kind']);
});
