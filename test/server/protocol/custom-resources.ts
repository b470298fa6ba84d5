import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { as, namesIn, summaryOf } from '../../support/http.js';

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

const COLUMNS = [
  ['string', '.status.conditions[?(@.type=="Hot")].status', 'True'],
  ['string', '.status.conditions[?(@.degrees > 100)].type', 'Hot'],
  ['string', '.status.conditions[-1].type', 'Hot'],
  ['string', '.status.conditions[*].type', 'Lit'],
  ['string', '.metadata.labels.example\\.com/site', 'yard'],
  ['string', ".spec['glazes']", '["ash","salt"]'],
  ['string', '.spec.shelves', '2'],
  ['integer', '.spec.shelves', 2],
  ['boolean', '.spec.shelves', null],
  ['date', '.spec.missing', null],
];

const spec = {
  type: 'object',
  properties: {
    shelves: { type: 'integer', minimum: 1, default: 2, description: 'How many.' },
    glazes: { type: 'array', items: { type: 'string' }, nullable: true },
  },
};
const status = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

export function customResources(api) {
  async function installed() {
    const group = `g${randomUUID().slice(0, 8)}.example.com`;
    const version = (name, fields) => ({
      name,
      served: true,
      storage: name === 'v1',
      schema: { openAPIV3Schema: { type: 'object', properties: { spec, status } } },
      subresources: { status: {}, scale: { specReplicasPath: '.spec.shelves', statusReplicasPath: '.status.shelves' } },
      ...fields,
    });
    const additionalPrinterColumns = COLUMNS.map(([type, jsonPath], i) => ({ name: `c${i}`, type, jsonPath }));
    const versions = [
      version('v2beta1', { deprecated: true, deprecationWarning: 'use v1' }),
      version('v1', { additionalPrinterColumns }),
    ];
    const names = { plural: 'kilns', kind: 'Kiln', listKind: 'Kilns', shortNames: ['kn'] };
    await api.post(CRDS, { metadata: { name: `kilns.${group}` }, spec: { group, scope: 'Cluster', names, versions } });
    const crd = `${CRDS}/kilns.${group}`;
    const established = expect.objectContaining({ type: 'Established', status: 'True' });
    await expect
      .poll(async () => (await api.get(crd)).body.status.conditions, { timeout: 30_000 })
      .toContainEqual(established);
    const kiln = (fields?) => ({
      apiVersion: `${group}/v1`,
      kind: 'Kiln',
      metadata: { name: 'a' },
      spec: {},
      ...fields,
    });
    return { group, crd, kiln, kilns: `/apis/${group}/v1/kilns` };
  }

  test('a CRD is served in all its versions, with its defaults and rules', async () => {
    const { group, kiln, kilns } = await installed();
    expect((await api.post(kilns, kiln({ spec: { shelves: 0 } }))).body.details.causes).toMatchObject([
      { field: 'spec.shelves' },
    ]);
    expect(await api.post(kilns, kiln())).toMatchObject({ code: 201, body: { spec: { shelves: 2 } } });
    expect(await api.get(`/apis/${group}/v2beta1/kilns`)).toMatchObject({
      warnings: ['299 - "use v1"'],
      body: { kind: 'Kilns', items: [{ apiVersion: `${group}/v2beta1`, kind: 'Kiln' }] },
    });
    expect((await api.patch(`${kilns}/a/scale`, { spec: { replicas: 5 } })).body).toMatchObject({
      kind: 'Scale',
      spec: { replicas: 5 },
    });
    for (const type of ['application/strategic-merge-patch+json', 'application/json']) {
      expect((await api.patch(`${kilns}/a`, {}, { 'content-type': type })).code).toBe(415);
    }
  });

  test('it is in discovery and in OpenAPI', async () => {
    const { group } = await installed();
    const eventually = (path, read) => expect.poll(async () => read((await api.get(path)).body), { timeout: 30_000 });
    await eventually(`/apis/${group}`, (body) => body.preferredVersion?.version).toBe('v1');
    await eventually(`/apis/${group}/v1`, (body) => body.resources?.[0]).toMatchObject({
      name: 'kilns',
      singularName: 'kiln',
      shortNames: ['kn'],
    });
    const name = `${group.split('.').reverse().join('.')}.v1.Kiln`;
    await eventually(`/openapi/v3/apis/${group}/v1`, (body) => body.components?.schemas[name].properties.spec).toEqual(
      spec,
    );
    const { default: _, ...shelves } = spec.properties.shelves;
    await eventually('/openapi/v2', (body) => body.definitions[name]?.properties.spec.properties).toEqual({
      shelves,
      glazes: {},
    });
  });

  test('its printer columns', async () => {
    const { kiln, kilns } = await installed();
    await api.post(
      kilns,
      kiln({ metadata: { name: 'a', labels: { 'example.com/site': 'yard' } }, spec: { glazes: ['ash', 'salt'] } }),
    );
    const conditions = [
      { type: 'Lit', status: 'False', degrees: 20 },
      { type: 'Hot', status: 'True', degrees: 900 },
    ];
    await api.patch(`${kilns}/a/status`, { status: { conditions } });
    expect((await api.get(kilns, as('Table'))).body.rows[0].cells).toEqual(['a', ...COLUMNS.map(([, , cell]) => cell)]);
  });

  test('deleting it deletes its objects, and then ends their watches', async () => {
    const { crd, kiln, kilns } = await installed();
    await api.post(kilns, kiln());
    expect(namesIn(await api.get(kilns))).toEqual(['a']);
    const take = await api.watch(`${kilns}?watch=true&resourceVersion=0`);
    expect(summaryOf(await take(1))).toEqual(['ADDED a']);
    await api.delete(crd);
    expect(summaryOf(await take())).toEqual(['DELETED a']);
    await expect.poll(async () => (await api.get(kilns)).code, { timeout: 30_000 }).toBe(404);
  });
}
