/** What the catalog says of URLs and of merging is what a server says of itself. `RELEASES` widens the test. */

import { expect, onTestFinished, test } from 'vitest';
import { readCatalog } from '../../generator/catalog.js';
import { builtInModel } from '../../generator/model/built-in.js';
import { CATALOG } from '../../generator/paths.js';
import { Client } from '../../scripts/compare/client.js';
import { startServer } from '../../scripts/compare/server.js';
import { builtInId } from '../../validators/model/openapi.js';

const { RELEASES = '34' } = process.env;
const { model } = builtInModel(readCatalog(CATALOG));

async function serverOf(minor) {
  const server = await startServer(minor, {
    ...(minor >= 18 && { 'runtime-config': 'api/all=true' }),
    ...(minor >= 29 && { 'feature-gates': 'AllAlpha=true,AllBeta=true' }),
  });
  onTestFinished(() => server.stop());
  const client = new Client(server.connection);
  return async (path) => {
    const { body } = await client.request('GET', path);
    return typeof body === 'string' ? JSON.parse(body) : body;
  };
}

test.each(RELEASES.split(' ').map(Number))(
  '1.%i lists the same plurals, scopes and status subresources',
  async (minor) => {
    const get = await serverOf(minor);
    const { groups } = await get('/apis');
    const paths = groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => `/apis/${groupVersion}`));
    const listings = await Promise.all(['/api/v1', ...paths].map(get));
    const served = listings.flatMap(({ groupVersion, resources }) =>
      resources
        // `bindings` is an old name for a subresource of Pods, and extensions/v1beta1 has a stand-in with no verbs.
        .filter(({ name, verbs }) => !name.includes('/') && name !== 'bindings' && verbs.length > 0)
        .map(({ name, kind, namespaced }) => {
          const hasStatus = resources.some((other) => other.name === `${name}/status`);
          return { apiVersion: groupVersion, kind, plural: name, namespaced, hasStatus };
        }),
    );
    const known = served.map(({ apiVersion, kind }) => {
      const definition = [...model.values()].find(
        (one) => one.kind?.apiVersion === apiVersion && one.kind.kind === kind,
      );
      const { plural, namespaced, hasStatus } = definition.kind;
      const isEarly = minor < definition.properties.status?.releases?.since;
      return { apiVersion, kind, plural, namespaced, hasStatus: !!hasStatus && !isEarly };
    });
    expect(served.length).toBeGreaterThan(60);
    expect(known).toEqual(served);
  },
);

test('1.34 merges every field as the model says', async () => {
  const get = await serverOf(34);
  const { paths } = await get('/openapi/v3');
  const documents = await Promise.all(Object.values(paths).map(({ serverRelativeURL }) => get(serverRelativeURL)));
  const schemas = Object.assign({}, ...documents.map(({ components }) => components?.schemas));
  const targetOf = (schema) => schemas[(schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1)];

  // OpenAPI does not say that raw JSON is owned whole. `compare --writes` shows it.
  const isRaw = (schema) => /\.(?:RawExtension|JSON|FieldsV1)$/.test((schema.allOf?.[0] ?? schema).$ref);
  const stated = (schema) => {
    const strategy = schema['x-kubernetes-patch-strategy'] ?? '';
    const patchKey =
      schema.items && strategy.includes('merge') ? (schema['x-kubernetes-patch-merge-key'] ?? '') : undefined;
    const patchKeys = patchKey === undefined ? undefined : [patchKey].filter(Boolean);
    const listType = schema['x-kubernetes-list-type'];
    const keys = listType ? { map: schema['x-kubernetes-list-map-keys'], set: [] }[listType] : patchKeys;
    return {
      keys: keys?.map((key) => [key, targetOf(schema.items).properties[key]?.default || undefined]),
      atomic:
        isRaw(schema) || (schema['x-kubernetes-map-type'] ?? targetOf(schema)?.['x-kubernetes-map-type']) === 'atomic',
      atomicItems: targetOf(schema.items ?? {})?.['x-kubernetes-map-type'] === 'atomic',
      patchKey,
      retainsKeys: strategy.includes('retainKeys'),
    };
  };
  const modelled = ({ listKeys, items, $ref, atomic, patchKey, retainsKeys }) => ({
    keys: listKeys?.map((key) => [key, model.get(items.$ref).properties[key]?.default]),
    atomic: !!(atomic ?? model.get($ref)?.atomic),
    atomicItems: !!model.get(items?.$ref)?.atomic,
    patchKey,
    retainsKeys: !!retainsKeys,
  });

  const fields = Object.entries(schemas).flatMap(([name, { properties = {} }]) =>
    model.has(builtInId(name)) ? Object.entries(properties).map((entry) => [builtInId(name), ...entry]) : [],
  );
  const differences = fields.flatMap(([id, name, schema]) => {
    const [ours, theirs] = [modelled(model.get(id).properties[name]), stated(schema)].map((one) => JSON.stringify(one));
    return ours === theirs ? [] : `${String(id)}:${String(name)} is ${theirs}, not ${ours}`;
  });
  expect(fields.length).toBeGreaterThan(2500);
  expect(differences).toEqual([]);
});
