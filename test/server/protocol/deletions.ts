import { expect, test } from 'vitest';
import { namesIn } from '../../support/http.js';

/** A real server's controllers take their time. */
const eventually = (read) => expect.poll(read, { timeout: 60_000 });

export function deletions(api) {
  test('the reply is a Status, or for some kinds the object', async () => {
    const { path, configMaps } = await api.namespace();
    const { uid } = (await api.post(configMaps, { metadata: { name: 'a' } })).body.metadata;
    const details = { name: 'a', kind: 'configmaps', uid };
    expect((await api.delete(`${configMaps}/a`)).body).toEqual({
      apiVersion: 'v1',
      kind: 'Status',
      metadata: {},
      status: 'Success',
      details,
    });
    expect((await api.delete(`${configMaps}/a`)).code).toBe(404);
    await api.post(`${path}/serviceaccounts`, { metadata: { name: 'a' } });
    expect((await api.delete(`${path}/serviceaccounts/a`)).body.kind).toBe('ServiceAccount');
  });

  test("the system's priority classes stay", async () => {
    expect((await api.delete('/apis/scheduling.k8s.io/v1/priorityclasses/system-node-critical')).code).toBe(403);
  });

  test('a finalizer holds the object until it is removed', async () => {
    const { configMaps } = await api.namespace();
    await api.post(configMaps, { metadata: { name: 'a', finalizers: ['example.com/hold'] } });
    expect((await api.delete(`${configMaps}/a`)).body.metadata).toHaveProperty('deletionTimestamp');
    await api.patch(`${configMaps}/a`, { metadata: { finalizers: null } });
    expect(namesIn(await api.get(configMaps))).toEqual([]);
  });

  test('a collection is deleted by its selector', async () => {
    const { configMaps } = await api.namespace();
    for (const name of ['a', 'b', 'c']) await api.post(configMaps, { metadata: { name, labels: { name } } });
    expect(namesIn(await api.delete(`${configMaps}?labelSelector=name!=b`))).toEqual(['a', 'c']);
    expect(namesIn(await api.get(configMaps))).toEqual(['b']);
  });

  test.each([
    ['', []],
    ['?propagationPolicy=Foreground', []],
    ['?propagationPolicy=Orphan', ['dependent']],
    ['?orphanDependents=true', ['dependent']],
  ])('deleting an owner with "%s" leaves %j', async (query, left) => {
    const { configMaps } = await api.namespace();
    const { name, uid } = (await api.post(configMaps, { metadata: { name: 'owner' } })).body.metadata;
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name, uid }];
    await api.post(configMaps, { metadata: { name: 'dependent', ownerReferences } });
    await api.delete(`${configMaps}/owner${query}`);
    await eventually(async () => namesIn(await api.get(configMaps))).toEqual(left);
  });

  test('a namespace takes nothing new while it is deleted, and finalize ends it', async () => {
    const { path, configMaps } = await api.namespace();
    await api.post(configMaps, { metadata: { name: 'a' } });
    await api.post(configMaps, { metadata: { name: 'held', finalizers: ['example.com/hold'] } });
    expect((await api.delete(path)).body.status.phase).toBe('Terminating');
    await eventually(async () => namesIn(await api.get(configMaps))).toEqual(['held']);
    expect(await api.post(configMaps, { metadata: { name: 'b' } })).toMatchObject({
      code: 403,
      body: { details: { causes: [{ reason: 'NamespaceTerminating' }] } },
    });
    const finalize = async () => api.put(`${path}/finalize`, { ...(await api.get(path)).body, spec: {} });
    await eventually(async () => (await finalize()).code).toBe(200);
    expect((await api.get(path)).code).toBe(404);
  });
}
