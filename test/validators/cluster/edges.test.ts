/** Cases that lie just beside the usual ones. */
import { expect, test } from 'vitest';
import { clusterOf, objectOf, podOf, stored } from '../../support/cluster.js';
import { deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const HELD = { 'metadata.finalizers': ['a.io/b'] };
const map = (name, changes = {}) => objectOf('ConfigMap', name, changes);

test('only the first delete raises the generation', async () => {
  const cluster = await clusterOf(deployment(HELD));
  const generations = [1, 2].map(() => (cluster.delete(deployment()), cluster.get(deployment()).metadata.generation));
  expect(generations).toEqual([2, 2]);
});

test('the version 0 is no version to a replace, and a stale one to a delete', async () => {
  const cluster = await clusterOf(map('a'));
  expect(outcome(cluster.replace(map('a', { 'metadata.resourceVersion': '0' })))).toBe('ok');
  expect(outcome(cluster.delete(map('a'), { preconditions: { resourceVersion: '0' } }))).toBe(
    'conflict metadata.resourceVersion',
  );
});

test('a dry run gives out no version', async () => {
  const cluster = await clusterOf(map('a'));
  const versionAfter = (verb, object) => stored(cluster[verb](object, { dryRun: true })).metadata.resourceVersion;
  expect(versionAfter('replace', map('a', { data: { k: 'v' } }))).toBe(cluster.get(map('a')).metadata.resourceVersion);
  expect(versionAfter('create', map('b'))).toBeUndefined();
});

test('of two default PriorityClasses, the lower counts', async () => {
  const live = { globalDefault: true, 'metadata.resourceVersion': '1' };
  const classes = [7, 3, 9].map((value) =>
    objectOf('PriorityClass', `p${value}`, { ...live, 'metadata.uid': `u${value}`, value }),
  );
  expect(stored((await clusterOf(...classes)).create(podOf())).spec).toMatchObject({
    priority: 3,
    priorityClassName: 'p3',
  });
});

test.each([
  ['tier in (a)', ['a']],
  ['tier notin (a)', ['b', 'c']],
  ['tier!=b', ['a', 'c']],
  ['tier', ['a', 'b']],
  ['!tier', ['c']],
])('the label selector %s takes %j', async (labelSelector, expected) => {
  const cluster = await clusterOf(...['a', 'b'].map((tier) => map(tier, { 'metadata.labels': { tier } })), map('c'));
  expect(
    cluster.list({ apiVersion: 'v1', kind: 'ConfigMap', labelSelector }).map(({ metadata }) => metadata.name),
  ).toEqual(expected);
});
