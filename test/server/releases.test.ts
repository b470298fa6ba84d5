/** Each release serves its own kinds, and can describe and print all of them. */
import { expect, onTestFinished, test } from 'vitest';
import { Client } from '../../scripts/compare/client.js';
import { serve } from '../../server/index.js';
import { duration } from '../../server/tables/columns.js';
import { NEWEST, OLDEST } from '../../validators/core/target.js';
import { as, connectionOf, httpClient } from '../support/http.js';
import { ALL_SEEDS } from '../support/seeds.js';

async function started(minor) {
  const server = await serve({ kubernetes: `1.${minor}` });
  onTestFinished(server.close);
  return httpClient(connectionOf(server));
}

test.each([
  [OLDEST, ['extensions/v1beta1', 'apps/v1beta2'], 'APIGroupList'],
  [21, ['extensions/v1beta1', 'batch/v1beta1'], 'APIGroupList'],
  [NEWEST, ['resource.k8s.io/v1'], 'APIGroupDiscoveryList'],
])('1.%i has %j', async (minor, versions, discovery) => {
  const api = await started(minor);
  const accept = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';
  expect((await api.get('/version')).body.minor).toBe(String(minor));
  expect((await api.get('/apis', { accept })).body.kind).toBe(discovery);
  const { paths } = (await api.get('/openapi/v3')).body;
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(versions.map((version) => `apis/${version}`)));
  for (const path of Object.keys(paths)) expect((await api.get(`/${path}`)).code, path).toBe(200);
  expect(
    (await api.get('/openapi/v2', { accept: 'application/com.github.proto-openapi.spec.v2@v1.0+protobuf' })).code,
  ).toBe(200);

  const client = new Client(api.connection);
  const collections = new Set();
  for (const seed of ALL_SEEDS)
    if ((await client.create(seed, false)).status === 201) collections.add(await client.collectionOf(seed));
  expect(collections.size).toBeGreaterThan(25);
  for (const path of [...collections].filter((one) => !one.endsWith('reviews'))) {
    // An object cannot be read in an earlier version than its own, if that version has been removed since.
    if (minor < NEWEST && (await api.get(path)).code === 500) continue;
    const { rows } = (await api.get(path, as('Table'))).body;
    expect(JSON.stringify(rows.map(({ cells }) => cells)), path).not.toMatch(/undefined|NaN|\[object/);
  }
});

test.each([
  [21, undefined],
  [22, 'status'],
])(
  'on 1.%i the manager of a status has the subresource %s, and the object can be patched again',
  async (minor, name) => {
    const api = await started(minor);
    const path = '/api/v1/namespaces/default';
    await api.patch(`${path}/status`, { status: { conditions: [{ type: 'Seen', status: 'True' }] } });
    const { code, body } = await api.patch(`${path}?fieldValidation=Strict&fieldManager=other`, {
      metadata: { labels: { a: 'b' } },
    });
    expect(code).toBe(200);
    expect(body.metadata.managedFields.find(({ manager }) => manager === 'test').subresource).toBe(name);
  },
);

test.each([
  [-5, '<invalid>'],
  [-1, '0s'],
  [119, '119s'],
  [120, '2m'],
  [599, '9m59s'],
  [179 * 60 + 59, '179m'],
  [7.5 * 3600, '7h30m'],
  [47 * 3600, '47h'],
  [50 * 3600, '2d2h'],
  [729 * 86_400, '729d'],
  [731 * 86_400, '2y1d'],
  [9 * 366 * 86_400, '9y'],
])('%i seconds are shown as %s', (seconds, text) => {
  expect(duration(seconds * 1000)).toBe(text);
});
