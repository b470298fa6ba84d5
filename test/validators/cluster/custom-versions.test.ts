import { expect, test } from 'vitest';
import { changed } from '../../support/changed.js';
import { clusterOf, stored } from '../../support/cluster.js';
import { widget, widgetCrd } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const integer = { type: 'integer' };
const version = (name, storage, properties) => ({
  ...widgetCrd({ type: 'object', properties }).spec.versions[0],
  name,
  storage,
});
const crdOf = (...versions) => changed(widgetCrd({}), { 'spec.versions': versions });
const inV2 = (spec) => ({ ...widget(spec), apiVersion: 'example.com/v2' });
const V1 = version('v1', true, { a: integer });

test('a CRD is established, unless another has one of its names', async () => {
  const rival = changed(crdOf(V1), { 'metadata.name': 'others.example.com', 'spec.names.plural': 'others' });
  const cluster = await clusterOf(crdOf(V1), rival);
  const established = (crd) => cluster.get(crd).status.conditions.find(({ type }) => type === 'Established').status;
  expect([established(crdOf(V1)), established(rival)]).toEqual(['True', 'False']);
  stored(cluster.delete(crdOf(V1)));
  expect([established(rival), outcome(cluster.create(widget({ a: 1 })))]).toEqual(['True', 'ok']);
});

test('the storage version decides which fields are kept, and which defaults a read gives', async () => {
  const cluster = await clusterOf(crdOf(V1, version('v2', false, { a: integer, b: { ...integer, default: 2 } })));
  expect(stored(cluster.create(inV2({ a: 1, b: 3 }))).spec).toEqual({ a: 1 });
  expect(cluster.get(inV2()).spec).toEqual({ a: 1 });
});

test("an apply fails on a field that another manager's version lacks, and an update resets the managers", async () => {
  const cluster = await clusterOf(crdOf(V1), widget({ a: 1 }));
  stored(cluster.apply(crdOf({ ...V1, storage: false }, version('v2', true, { a: integer, b: integer }))));
  expect(outcome(cluster.apply(inV2({ a: 2 }), { fieldManager: 'other' }))).toBe('conflict spec.a');
  expect(outcome(cluster.apply(inV2({ b: 1 }), { fieldManager: 'other' }))).toBe('invalid spec.b');
  expect(stored(cluster.patch(inV2(), { spec: { b: 1 } }, { type: 'merge' })).metadata.managedFields).toBeUndefined();
});

test.each([
  [false, 'unavailable-kind apiVersion'],
  [true, 'invalid'],
])('a version is removed. Rewritten in the new one first: %s', async (isRewritten, expected) => {
  const V2 = version('v2', true, { a: integer });
  const cluster = await clusterOf(crdOf(V1), widget({ a: 1 }));
  stored(cluster.apply(crdOf({ ...V1, storage: false }, V2)));
  if (isRewritten) stored(cluster.patch(inV2(), {}, { type: 'merge' }));
  expect(outcome(cluster.apply(crdOf(V2)))).toBe('immutable spec.versions');
  stored(cluster.patch(crdOf(), { status: { storedVersions: ['v2'] } }, { subresource: 'status' }));
  stored(cluster.apply(crdOf(V2)));
  expect(outcome(cluster.apply(inV2({ a: 2 })))).toBe(expected);
});

test('whoever owned an item of a set owns the list once that is atomic', async () => {
  const withList = (type) =>
    crdOf(version('v1', true, { list: { type: 'array', items: integer, 'x-kubernetes-list-type': type } }));
  const cluster = await clusterOf(withList('set'), widget({ list: [1] }));
  const another = () => outcome(cluster.apply(widget({ list: [2] }), { fieldManager: 'other', dryRun: true }));
  expect(another()).toBe('ok');
  stored(cluster.apply(withList('atomic')));
  expect(another()).toBe('conflict spec.list');
});

test('an apply that takes the last field out of an object leaves a null, which is refused', async () => {
  const cluster = await clusterOf(
    crdOf(version('v1', true, { a: integer, inner: { type: 'object', properties: { b: integer } } })),
  );
  stored(cluster.apply(widget({ a: 1, inner: { b: 1 } })));
  expect(outcome(cluster.apply(widget({ a: 1, inner: {} })))).toBe('type spec.inner');
  expect(outcome(cluster.apply(widget({ a: 1 })))).toBe('ok');
});
