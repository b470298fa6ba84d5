import { expect, test } from 'vitest';
import { as, namesIn, summaryOf } from '../../support/http.js';
import { deployment } from '../../support/objects.js';

export function reads(api) {
  async function holding(...names) {
    const { configMaps, name: namespace } = await api.namespace();
    for (const name of names) await api.post(configMaps, { metadata: { name, labels: { name } } });
    return { configMaps, namespace, version: (await api.get(configMaps)).body.metadata.resourceVersion };
  }

  test('selectors, in one namespace and in all', async () => {
    const { configMaps, namespace } = await holding('b', 'a', 'c');
    expect(namesIn(await api.get(`${configMaps}?labelSelector=${encodeURIComponent('name in (a,b)')}`))).toEqual([
      'a',
      'b',
    ]);
    expect(
      namesIn(await api.get(`/api/v1/configmaps?fieldSelector=metadata.namespace=${namespace},metadata.name!=a`)),
    ).toEqual(['b', 'c']);
  });

  test('all the pages of a list are of one revision', async () => {
    const { configMaps } = await holding('a', 'b', 'c', 'd', 'e');
    const first = await api.get(`${configMaps}?limit=2`);
    const { resourceVersion, remainingItemCount, continue: token } = first.body.metadata;
    await api.delete(`${configMaps}/c`);
    await api.post(configMaps, { metadata: { name: 'f' } });
    const rest = await api.get(`${configMaps}?limit=3&continue=${token}`);
    expect([namesIn(first), remainingItemCount, namesIn(rest), rest.body.metadata]).toEqual([
      ['a', 'b'],
      3,
      ['c', 'd', 'e'],
      { resourceVersion },
    ]);
    const at = async (match) =>
      namesIn(await api.get(`${configMaps}?resourceVersion=${resourceVersion}&resourceVersionMatch=${match}`));
    expect(await at('Exact')).toEqual(['a', 'b', 'c', 'd', 'e']);
    await expect.poll(() => at('NotOlderThan')).toEqual(['a', 'b', 'd', 'e', 'f']);
  });

  test.each([
    ['limit=some', 400],
    ['continue=elsewhere', 400],
    ['resourceVersion=latest', 400],
    ['fieldSelector=data.k=1', 400],
    ['watch=true&labelSelector=a%20b', 400],
    ['resourceVersionMatch=Exact', 422],
    ['sendInitialEvents=true', 422],
    ['watch=true&sendInitialEvents=true', 422],
  ])('?%s gets %i', async (query, code) => {
    expect(await api.get(`/api/v1/configmaps?${query}`)).toMatchObject({ code, body: { kind: 'Status' } });
  });

  test('metadata alone', async () => {
    const { configMaps } = await holding('a');
    const { metadata } = (await api.get(`${configMaps}/a`)).body;
    const partial = { apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata', metadata };
    expect((await api.get(`${configMaps}/a`, as('PartialObjectMetadata'))).body).toEqual(partial);
    expect((await api.get(configMaps, as('PartialObjectMetadataList'))).body.items).toEqual([partial]);
    expect((await api.get(configMaps, as('PartialObjectMetadata'))).code).toBe(406);
  });

  test('a table', async () => {
    const { deployments } = await api.namespace();
    await api.post(deployments, deployment({ 'spec.replicas': 2 }));
    const { columnDefinitions, rows } = (await api.get(deployments, as('Table'))).body;
    expect(columnDefinitions.flatMap(({ name, priority }) => (priority ? [] : name))).toEqual([
      'Name',
      'Ready',
      'Up-to-date',
      'Available',
      'Age',
    ]);
    expect([rows[0].cells.slice(0, 4), rows[0].object.kind]).toEqual([['web', '0/2', 0, 0], 'PartialObjectMetadata']);
    expect((await api.get(`${deployments}/web?includeObject=Object`, as('Table'))).body.rows[0].object.kind).toBe(
      'Deployment',
    );
    const scale = (await api.get(`${deployments}/web/scale`, as('Table'))).body;
    expect(scale.rows[0].cells.slice(0, 3)).toEqual(['web', 2, 0]);
  });

  test('the two APIs of events show the same objects', async () => {
    const { name: namespace, path } = await api.namespace();
    const newer = `/apis/events.k8s.io/v1/namespaces/${namespace}/events`;
    const regarding = { kind: 'Pod', name: 'web', namespace };
    await api.post(`${path}/events`, { metadata: { name: 'a' }, involvedObject: regarding, message: 'old', count: 2 });
    await api.post(newer, {
      metadata: { name: 'b' },
      eventTime: '2020-01-01T00:00:00.000000Z',
      regarding,
      note: 'new',
      type: 'Normal',
      reason: 'Synced',
      action: 'Sync',
      reportingController: 'example.com/operator',
      reportingInstance: 'first',
    });
    expect((await api.get(`${path}/events?fieldSelector=involvedObject.name=web`)).body.items).toMatchObject([
      { message: 'old' },
      { message: 'new', reportingComponent: 'example.com/operator' },
    ]);
    expect(namesIn(await api.get(`${path}/events?fieldSelector=source=example.com/operator`))).toEqual(['b']);
    expect((await api.get(newer)).body.items).toMatchObject([{ note: 'old', deprecatedCount: 2 }, { note: 'new' }]);
  });

  test('a watch from a version has what came after it, and each event a later version', async () => {
    const { configMaps, version } = await holding('old');
    await api.post(configMaps, { metadata: { name: 'a' } });
    const take = await api.watch(`${configMaps}?watch=true&resourceVersion=${version}`);
    await api.patch(`${configMaps}/a`, { data: { k: '1' } });
    await api.patch(`${configMaps}/a`, { data: { k: '1' } });
    await api.delete(`${configMaps}/a`);
    const events = await take(3);
    expect(summaryOf(events)).toEqual(['ADDED a', 'MODIFIED a', 'DELETED a']);
    const versions = [version, ...events.map(({ object }) => object.metadata.resourceVersion)].map(Number);
    expect(versions).toEqual([...new Set(versions)].sort((a, b) => a - b));
  });

  test('a watch from version 0 starts with what there is, and follows its selector', async () => {
    const { configMaps } = await holding('a', 'b');
    const take = await api.watch(`${configMaps}?watch=1&resourceVersion=0&labelSelector=name=a`);
    expect(summaryOf(await take(1))).toEqual(['ADDED a']);
    await api.patch(`${configMaps}/b`, { metadata: { labels: { name: 'a' } } });
    await api.patch(`${configMaps}/a`, { metadata: { labels: null } });
    expect(summaryOf(await take(2))).toEqual(['ADDED b', 'DELETED a']);
  });

  test('a watch ends at its timeout, also in the old form and as a table', async () => {
    const { namespace } = await holding('a', 'b');
    const take = await api.watch(
      `/api/v1/watch/namespaces/${namespace}/configmaps/b?resourceVersion=0&timeoutSeconds=1`,
      as('Table'),
    );
    expect((await take()).map(({ type, object }) => [type, object.rows[0].cells[0]])).toEqual([['ADDED', 'b']]);
  });
}
