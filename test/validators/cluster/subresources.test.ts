import { describe, expect, test } from 'vitest';
import { changed } from '../../support/changed.js';
import { clusterOf, objectOf, podOf, stored } from '../../support/cluster.js';
import { deployment, widget, widgetCrd } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

describe('scale', () => {
  const web = deployment({ 'spec.replicas': 2 });
  const SCALING = { subresource: 'scale', type: 'merge', fieldManager: 'autoscaler' };

  test('changes the replicas and nothing else, and takes them from their manager', async () => {
    const cluster = await clusterOf(web);
    const scale = stored(cluster.patch(web, { metadata: { labels: { a: 'b' } }, spec: { replicas: 5 } }, SCALING));
    expect(scale).toMatchObject({ kind: 'Scale', spec: { replicas: 5 }, status: { replicas: 0, selector: 'app=web' } });
    const { metadata, spec } = cluster.get(web);
    expect([spec.replicas, metadata.generation, metadata.labels]).toEqual([5, 2, undefined]);
    expect(metadata.managedFields[1]).toMatchObject({
      subresource: 'scale',
      fieldsV1: { 'f:spec': { 'f:replicas': {} } },
    });
    expect(cluster.apply(web).issues).toMatchObject([{ field: 'spec.replicas', manager: 'autoscaler' }]);
  });

  test('to 0 leaves the replicas without an owner', async () => {
    const cluster = await clusterOf(web);
    stored(cluster.patch(web, { spec: { replicas: 0 } }, SCALING));
    expect(cluster.get(web).spec.replicas).toBe(0);
    expect(stored(cluster.apply(web, { fieldManager: 'other' })).spec.replicas).toBe(2);
  });

  test.each([
    [{ spec: { replicas: 0 } }, 'ok'],
    [{ spec: { replicas: -1 } }, 'range spec.replicas'],
    [{ spec: { template: {} } }, 'unknown-field spec.template'],
    [{ metadata: { resourceVersion: '1' } }, 'conflict metadata.resourceVersion'],
  ])('a patch %j', async (body, expected) => {
    expect(outcome((await clusterOf(web)).patch(web, body, SCALING))).toBe(expected);
  });

  test("follows a CRD's path and schema, and is missing from other kinds", async () => {
    const crd = changed(widgetCrd({ type: 'object', properties: { size: { type: 'integer', maximum: 5 } } }), {
      'spec.versions.0.subresources.scale': { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' },
    });
    const cluster = await clusterOf(crd, widget({ size: 1 }), podOf());
    const scale = (ref, replicas) => outcome(cluster.patch(ref, { spec: { replicas } }, SCALING));
    expect([scale(widget(), 3), scale(widget(), 6), scale(podOf(), 1)]).toEqual([
      'ok',
      'range spec.size',
      'not-found kind',
    ]);
    expect(cluster.get(widget()).spec.size).toBe(3);
  });
});

describe('a Pod', () => {
  const pod = podOf({ 'spec.containers.0.resources.requests': { cpu: '1' } });

  test.each([
    [{ requests: { cpu: '2' } }, 'ok'],
    [{ requests: { cpu: null, memory: '1Gi' } }, 'immutable spec.containers[0].resources.requests[cpu]'],
    [{ limits: { cpu: '1', memory: '1Gi' } }, 'invalid spec'],
  ])('is resized to %j', async (resources, expected) => {
    const body = { spec: { containers: [{ name: 'web', image: 'other', resources }] } };
    const cluster = await clusterOf(pod);
    expect(outcome(cluster.patch(pod, body, { subresource: 'resize' }))).toBe(expected);
    expect(cluster.get(pod).spec.containers[0].image).toBe('web:1');
  });

  test('gains ephemeral containers only through their subresource, and keeps them as they are', async () => {
    const cluster = await clusterOf(pod);
    const add = (container, subresource = 'ephemeralcontainers') =>
      outcome(
        cluster.patch(
          pod,
          { spec: { ephemeralContainers: [{ name: 'debug', image: 'a', ...container }] } },
          { subresource: subresource || undefined },
        ),
      );
    expect(add({}, '')).toMatch(/^forbidden spec.ephemeralContainers/);
    expect(add({ name: 'web' })).toBe('duplicate spec.ephemeralContainers[0].name');
    expect([add({}), add({ image: 'b' })]).toEqual(['ok', 'immutable spec.ephemeralContainers']);
    expect(outcome(cluster.patch(pod, { metadata: { labels: { a: 'b' } } }))).toBe('ok');
  });
});

test("only `finalize` changes a Namespace's own finalizers", async () => {
  const shop = objectOf('Namespace', 'shop', { 'spec.finalizers': ['a.io/b'] });
  const cluster = await clusterOf(shop);
  stored(cluster.delete(shop));
  stored(cluster.patch(shop, { spec: { finalizers: null } }));
  expect(cluster.get(shop).spec.finalizers).toEqual(['a.io/b']);
  stored(cluster.patch(shop, { spec: { finalizers: null } }, { subresource: 'finalize' }));
  expect(cluster.get(shop)).toBeUndefined();
});
