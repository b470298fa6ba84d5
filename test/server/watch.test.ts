/** What a real server cannot be made to show in a test: bookmarks, the end of the history, and a slow client. */
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../server/index.js';
import { connectionOf, httpClient, summaryOf } from '../support/http.js';

const PATH = '/api/v1/namespaces/default/configmaps';
const configMap = (name, value = '') => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { value } });
const versionOf = ({ metadata }) => Number(metadata.resourceVersion);

async function started(...objects) {
  const server = await serve({ kubernetes: '1.34', objects });
  onTestFinished(server.close);
  return { cluster: server.cluster, api: httpClient(connectionOf(server)) };
}

test('initial events end with a bookmark, and what the library writes follows', async () => {
  const { api, cluster } = await started(configMap('a'), configMap('b'));
  const take = await api.watch(
    `${PATH}?watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true`,
  );
  const { value } = cluster.create(configMap('c'));
  const events = await take(4);
  expect(summaryOf(events)).toEqual(['ADDED a', 'ADDED b', 'BOOKMARK undefined', 'ADDED c']);
  expect(events[2].object).toEqual({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { resourceVersion: String(versionOf(value) - 1), annotations: { 'k8s.io/initial-events-end': 'true' } },
  });
});

test('a watch that times out ends with a bookmark, if it allows them, past the changes of other kinds', async () => {
  const { api, cluster } = await started();
  const from = versionOf((await api.get(PATH)).body);
  const { value } = cluster.create({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' } });
  const eventsWith = async (query) =>
    (await api.watch(`${PATH}?watch=1&timeoutSeconds=1&resourceVersion=${from}${query}`))();
  const [plain, marked] = await Promise.all(['', '&allowWatchBookmarks=true'].map(eventsWith));
  expect([plain, marked.map(({ type, object }) => [type, versionOf(object)])]).toEqual([
    [],
    [['BOOKMARK', versionOf(value)]],
  ]);
});

test('a client that does not read gets no queue, but its events in order and then 410, as does an old version', async () => {
  const { api, cluster } = await started(configMap('a'), configMap('b'));
  const { resourceVersion, continue: token } = (await api.get(`${PATH}?limit=1`)).body.metadata;
  const stalled = await api.open(`${PATH}?watch=1&resourceVersion=${resourceVersion}`);
  const writes = 200;
  for (let i = 0; i < writes; i++) {
    expect(cluster.replace(configMap('a', String(i).padEnd(1_000_000))).ok).toBe(true);
    await new Promise(setImmediate);
  }
  const events = String(Buffer.concat(await stalled.toArray()))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const gone = { kind: 'Status', code: 410, reason: 'Expired' };
  expect(events.pop()).toMatchObject({ type: 'ERROR', object: gone });
  expect(events.length).toBeLessThan(writes / 4);
  expect(events.map(({ object }) => Number(object.data.value))).toEqual(events.map((_, i) => i));

  expect(await (await api.watch(`${PATH}?watch=1&resourceVersion=${resourceVersion}`))()).toMatchObject([
    { type: 'ERROR', object: gone },
  ]);
  expect(await api.get(`${PATH}?continue=${token}`)).toMatchObject({ code: 410, body: gone });
});

test('a version that is yet to come is refused in the way that Go clients know', async () => {
  const { api } = await started();
  expect(await api.get(`${PATH}?resourceVersion=999999`)).toMatchObject({
    code: 504,
    body: { details: { causes: [{ reason: 'ResourceVersionTooLarge' }] } },
  });
});

test('with many writers, every watcher sees every write, in one order', async () => {
  const { api } = await started();
  const [clients, each] = [10, 30];
  const watches = await Promise.all(Array.from({ length: clients }, () => api.watch(`${PATH}?watch=1`)));
  const written = [];
  const writer = async (_, i) => {
    for (let n = 0; n < each; n++) written.push(versionOf((await api.post(PATH, configMap(`c${i}-${n}`))).body));
  };
  await Promise.all(Array.from({ length: clients }, writer));
  written.sort((a, b) => a - b);
  for (const take of watches)
    expect((await take(clients * each)).map(({ object }) => versionOf(object))).toEqual(written);
});
