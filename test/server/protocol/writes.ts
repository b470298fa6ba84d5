import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { APPLY, MERGE, namesIn } from '../../support/http.js';
import { deployment } from '../../support/objects.js';

const named = (name, fields?) => ({ metadata: { name }, ...fields });
const failure = (code, reason, details?) => ({
  code,
  body: { apiVersion: 'v1', kind: 'Status', status: 'Failure', code, reason, ...(details && { details }) },
});

export function writes(api) {
  test('create, get and update, with the kind and the namespace taken from the URL', async () => {
    const { name: namespace, configMaps } = await api.namespace();
    const created = await api.post(configMaps, named('a', { data: { k: '1' } }));
    const metadata = { namespace, managedFields: [{ manager: 'test', operation: 'Update' }] };
    expect(created).toMatchObject({ code: 201, warnings: [], body: { apiVersion: 'v1', kind: 'ConfigMap', metadata } });
    expect((await api.get(`${configMaps}/a`)).body).toEqual(created.body);
    expect(await api.post(configMaps, named('a'))).toMatchObject(
      failure(409, 'AlreadyExists', { name: 'a', kind: 'configmaps' }),
    );

    const changed = { ...created.body, data: { k: '2' } };
    expect(await api.put(`${configMaps}/a`, changed)).toMatchObject({ code: 200, body: { data: { k: '2' } } });
    expect(await api.put(`${configMaps}/a`, changed)).toMatchObject(failure(409, 'Conflict'));
    expect(await api.put(`${configMaps}/b`, named('b'))).toMatchObject(failure(404, 'NotFound', { name: 'b' }));
    expect(await api.put(`${configMaps}/a`, named('b'))).toMatchObject(failure(400, 'BadRequest'));
    expect((await api.get(`${configMaps}/b`)).body.message).toBe('configmaps "b" not found');
  });

  test('a refusal names its fields, or the namespace that is missing', async () => {
    const { deployments } = await api.namespace();
    const causes = [{ reason: 'FieldValueInvalid', field: 'spec.replicas' }];
    expect(await api.post(deployments, deployment({ 'spec.replicas': -1 }))).toMatchObject(
      failure(422, 'Invalid', { name: 'web', group: 'apps', kind: 'Deployment', causes }),
    );
    expect(await api.post('/api/v1/namespaces/nowhere/configmaps', named('a'))).toMatchObject(
      failure(404, 'NotFound', { name: 'nowhere', kind: 'namespaces' }),
    );
  });

  test('a dry run gives the object, and stores nothing', async () => {
    const { deployments } = await api.namespace();
    expect(await api.post(`${deployments}?dryRun=All`, deployment())).toMatchObject({
      code: 201,
      body: { spec: { revisionHistoryLimit: 10 } },
    });
    expect(namesIn(await api.get(deployments))).toEqual([]);
  });

  test.each([
    ['unknown field "extra"', '{"metadata":{"generateName":"a"},"extra":1}'],
    ['duplicate field "data.k"', '{"metadata":{"generateName":"a"},"data":{"k":"1","k":"2"}}'],
    ['unknown field "größe"', '{"metadata":{"generateName":"a"},"größe":1}'],
  ])('field validation of: %s', async (text, body) => {
    const { configMaps } = await api.namespace();
    const warnings = [`299 - ${JSON.stringify(text)}`];
    expect(await api.post(configMaps, body)).toMatchObject({ code: 201, warnings });
    expect(await api.post(`${configMaps}?fieldValidation=Ignore`, body)).toMatchObject({ code: 201, warnings: [] });
    expect(await api.post(`${configMaps}?fieldValidation=Strict`, body)).toMatchObject(failure(400, 'BadRequest'));
  });

  test('the three patches', async () => {
    const { deployments } = await api.namespace();
    await api.post(deployments, deployment());
    const containersAfter = async (type, patch) => {
      const { body } = await api.patch(`${deployments}/web?dryRun=All`, patch, {
        'content-type': `application/${type}-patch+json`,
      });
      return body.spec.template.spec.containers.length;
    };
    const sidecar = { name: 'sidecar', image: 'a' };
    const patch = { spec: { template: { spec: { containers: [sidecar] } } } };
    expect(await containersAfter('strategic-merge', patch)).toBe(2);
    expect(await containersAfter('merge', patch)).toBe(1);
    expect(
      await containersAfter('json', [{ op: 'add', path: '/spec/template/spec/containers/-', value: sidecar }]),
    ).toBe(2);
  });

  test('an apply in YAML creates, conflicts and is forced', async () => {
    const { configMaps } = await api.namespace();
    const apply = (query, value) =>
      api.patch(
        `${configMaps}/a?${query}`,
        `---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  k: ${value}\n`,
        APPLY,
      );
    expect((await apply('fieldManager=one', 'a')).code).toBe(201);
    expect(await apply('fieldManager=two', 'b')).toMatchObject(
      failure(409, 'Conflict', { causes: [{ reason: 'FieldManagerConflict', field: '.data.k' }] }),
    );
    expect(await apply('fieldManager=two&force=true', 'b')).toMatchObject({ code: 200, body: { data: { k: 'b' } } });
  });

  test('YAML in, and YAML out', async () => {
    const { configMaps } = await api.namespace();
    const headers = { 'content-type': 'application/yaml', accept: 'application/yaml' };
    const { type, body } = await api.post(configMaps, 'metadata: {name: a}\ndata: {k: "no"}', headers);
    expect([type, load(body)]).toEqual(['application/yaml', (await api.get(`${configMaps}/a`)).body]);
  });

  test('an apply to scale conflicts with a stand-in where nobody owns the replicas, and gives them up as 0', async () => {
    const { deployments } = await api.namespace();
    await api.patch(`${deployments}/web?fieldManager=first`, deployment({ 'spec.replicas': undefined }), APPLY);
    const scale = { apiVersion: 'autoscaling/v1', kind: 'Scale', metadata: { name: 'web' } };
    const apply = (spec, query = '') =>
      api.patch(`${deployments}/web/scale?fieldManager=second${query}`, { ...scale, spec }, APPLY);
    // An update does not become their owner either.
    expect((await api.patch(`${deployments}/web/scale`, { spec: { replicas: 2 } })).code).toBe(200);
    const causes = [{ field: '.spec.replicas', message: expect.stringContaining('before-first-apply') }];
    expect(await apply({ replicas: 3 })).toMatchObject(failure(409, 'Conflict', { causes }));
    expect((await apply({ replicas: 3 }, '&force=true')).body.spec).toEqual({ replicas: 3 });
    expect((await apply({})).body.spec).toEqual({});
  });

  test('a new Pod Security level warns of the Pods that do not meet it', async () => {
    const { path } = await api.namespace();
    await api.post(`${path}/serviceaccounts`, named('web'));
    const spec = { serviceAccountName: 'web', containers: [{ name: 'web', image: 'web' }] };
    await api.post(`${path}/pods`, named('lax', { spec }));
    async function warningsOf(level) {
      const labels = { 'pod-security.kubernetes.io/enforce': level };
      return (await api.patch(`${path}?dryRun=All`, { metadata: { labels } })).warnings.join();
    }
    await expect.poll(() => warningsOf('restricted')).toContain('lax');
    expect(await warningsOf('baseline')).toBe('');
  });

  test('status and scale change only their part', async () => {
    const { deployments } = await api.namespace();
    const web = `${deployments}/web`;
    await api.post(deployments, deployment({ 'spec.replicas': 1 }));
    const both = { spec: { replicas: 7 }, status: { replicas: 2 } };
    expect((await api.patch(`${web}/status`, both)).body).toMatchObject({
      spec: { replicas: 1 },
      status: { replicas: 2 },
    });
    const scale = (await api.get(`${web}/scale`)).body;
    expect(scale).toMatchObject({
      apiVersion: 'autoscaling/v1',
      kind: 'Scale',
      spec: { replicas: 1 },
      status: { replicas: 2 },
    });
    expect((await api.put(`${web}/scale`, { ...scale, spec: { replicas: 3 } })).body).toMatchObject({
      kind: 'Scale',
      spec: { replicas: 3 },
    });
    expect((await api.get(web)).body).toMatchObject({ metadata: { generation: 2 }, spec: { replicas: 3 } });
  });

  test.each([
    ['POST', '', '{"metadata":', {}, 400],
    ['POST', '', '', {}, 400],
    ['POST', '', '[]', {}, 400],
    ['POST', '', 'metadata: {name: b}', {}, 400],
    ['POST', '', 'a: [', { 'content-type': 'application/yaml' }, 400],
    ['POST', '', 'k8s\0\n\x7f', { 'content-type': 'application/vnd.kubernetes.protobuf' }, 400],
    ['POST', '', { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'b' } }, {}, 400],
    ['POST', '', { metadata: { name: 'b', namespace: 'default' } }, {}, 400],
    ['POST', '', named('b'), { 'content-type': 'text/plain' }, 415],
    ['POST', '', named('b'), { accept: 'text/html' }, 406],
    ['POST', '?dryRun=true', named('b'), {}, 422],
    ['POST', '?fieldValidation=Loose', named('b'), {}, 422],
    ['POST', `?fieldManager=${'m'.repeat(129)}`, named('b'), {}, 422],
    ['PATCH', '/a', { data: { k: '1' } }, {}, 415],
    ['PATCH', '/a?force=true', { data: { k: '1' } }, MERGE, 422],
    ['PATCH', '/a', named('a', { apiVersion: 'v1', kind: 'ConfigMap' }), APPLY, 422],
    ['PATCH', '/a', '{', MERGE, 400],
    ['DELETE', '/a?propagationPolicy=Later', undefined, {}, 422],
    ['DELETE', '/a', { preconditions: { uid: 'other' } }, {}, 409],
    ['DELETE', '/a', { dryRun: ['All'] }, {}, 200],
    ['DELETE', '?labelSelector=a%20b', undefined, {}, 400],
  ])('%s %s with %j and %j changes nothing', async (method, rest, body, headers, code) => {
    const { configMaps } = await api.namespace();
    const { metadata } = (await api.post(configMaps, named('a'))).body;
    expect(await api.send(method, configMaps + rest, body, headers)).toMatchObject({ code, body: { kind: 'Status' } });
    expect((await api.get(configMaps)).body.items).toEqual([{ metadata }]);
  });

  test('a body over 3 MiB is refused', async () => {
    const { configMaps } = await api.namespace();
    const padded = (size) => JSON.stringify(named('a')).padEnd(size);
    expect(await api.post(configMaps, padded(3 * 2 ** 20 + 1))).toMatchObject(failure(413, 'RequestEntityTooLarge'));
    expect((await api.post(configMaps, padded(3 * 2 ** 20))).code).toBe(201);
  });
}
