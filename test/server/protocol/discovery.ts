import { expect, test } from 'vitest';

const VERBS = ['create', 'delete', 'deletecollection', 'get', 'list', 'patch', 'update', 'watch'];

export function discovery(api) {
  test('the version and the health', async () => {
    expect((await api.get('/version')).body).toMatchObject({
      major: '1',
      minor: '34',
      gitVersion: expect.stringMatching(/^v1\.34\./),
    });
    for (const path of ['/healthz', '/livez', '/readyz'])
      expect(await api.get(path)).toMatchObject({ code: 200, body: 'ok' });
  });

  test('groups, with the preferred version first, and none that is removed or needs a flag', async () => {
    expect((await api.get('/api')).body).toMatchObject({ kind: 'APIVersions', versions: ['v1'] });
    const { groups } = (await api.get('/apis')).body;
    const versions = groups.flatMap((group) => group.versions.map(({ groupVersion }) => groupVersion));
    expect(versions.filter((version) => /^(?:autoscaling|extensions)|k8s.io\/v1(?:alpha|beta)/.test(version))).toEqual([
      'autoscaling/v2',
      'autoscaling/v1',
    ]);
    expect((await api.get('/apis/autoscaling')).body).toMatchObject({
      kind: 'APIGroup',
      preferredVersion: { version: 'v2' },
    });
  });

  test('resources and subresources, in both forms', async () => {
    const names = { shortNames: ['deploy'], categories: ['all'], verbs: VERBS };
    const scale = { group: 'autoscaling', version: 'v1', kind: 'Scale' };
    const { resources } = (await api.get('/apis/apps/v1')).body;
    expect(resources.filter(({ name }) => name.startsWith('deployments'))).toMatchObject([
      { name: 'deployments', singularName: 'deployment', namespaced: true, kind: 'Deployment', ...names },
      { name: 'deployments/scale', ...scale, verbs: ['get', 'patch', 'update'] },
      { name: 'deployments/status', kind: 'Deployment' },
    ]);

    const accept = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList';
    const { type, body } = await api.get('/apis', { accept: `${accept},application/json` });
    const [apps] = body.items.find(({ metadata }) => metadata.name === 'apps').versions;
    expect(type).toBe(accept);
    expect(apps.resources.find(({ resource }) => resource === 'deployments')).toMatchObject({
      scope: 'Namespaced',
      ...names,
      subresources: [{ subresource: 'scale', responseKind: scale }, { subresource: 'status' }],
    });
  });

  test('OpenAPI says how lists merge, and that the server validates fields', async () => {
    const { paths } = JSON.parse((await api.get('/openapi/v3')).raw);
    const [v3, v2] = await Promise.all(
      [paths['apis/apps/v1'].serverRelativeURL, '/openapi/v2'].map((path) => api.get(path)),
    );
    for (const [{ body }, schemas] of [
      [v3, v3.body.components.schemas],
      [v2, v2.body.definitions],
    ]) {
      const { patch } = body.paths['/apis/apps/v1/namespaces/{namespace}/deployments/{name}'];
      expect(patch['x-kubernetes-group-version-kind']).toEqual({ group: 'apps', version: 'v1', kind: 'Deployment' });
      expect(patch.parameters).toContainEqual(expect.objectContaining({ name: 'fieldValidation', in: 'query' }));
      expect(schemas['io.k8s.api.core.v1.Container'].properties.ports).toMatchObject({
        description: expect.stringContaining('ports'),
        'x-kubernetes-list-map-keys': ['containerPort', 'protocol'],
        'x-kubernetes-patch-merge-key': 'containerPort',
        'x-kubernetes-patch-strategy': 'merge',
      });
      const referred = [...JSON.stringify(body).matchAll(/"#\/(?:definitions|components\/schemas)\/(.*?)"/g)];
      expect(referred.filter(([, name]) => !schemas[name])).toEqual([]);
    }
  });

  test('a client that has a document already is not sent it again', async () => {
    const { etag } = (await api.open('/openapi/v3/apis/batch/v1')).headers;
    const codeOf = async (path) => (await api.open(path, { 'if-none-match': etag })).statusCode;
    expect([await codeOf('/openapi/v3/apis/batch/v1'), await codeOf('/openapi/v3/apis/apps/v1')]).toEqual([304, 200]);
  });

  test('the default namespaces, service accounts and Service exist', async () => {
    for (const name of ['default', 'kube-system', 'kube-public', 'kube-node-lease']) {
      await expect
        .poll(async () => (await api.get(`/api/v1/namespaces/${name}/serviceaccounts/default`)).code)
        .toBe(200);
    }
    expect((await api.get('/api/v1/namespaces/default/services/kubernetes')).body.spec.clusterIP).toBe('10.96.0.1');
  });

  test('the client may do anything', async () => {
    const spec = { resourceAttributes: { verb: 'get', resource: 'pods' } };
    const path = '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews';
    expect(await api.post(path, { spec })).toMatchObject({ code: 201, body: { status: { allowed: true } } });
    expect((await api.post(path, { spec: {} })).code).toBe(422);
    const whoAmI = await api.post('/apis/authentication.k8s.io/v1/selfsubjectreviews', {});
    expect(whoAmI.body.status.userInfo.groups).toContain('system:masters');
  });

  test.each([
    ['GET', '/api/v1/kilns', 404],
    ['GET', '/apis/apps/v9', 404],
    ['GET', '/apis/extensions/v1beta1/ingresses', 404],
    ['GET', '/api/v1/services/kubernetes', 404],
    ['GET', '/api/v1/namespaces/default/nodes', 404],
    ['GET', '/api/v1/namespaces/default/serviceaccounts/default/status', 404],
    ['POST', '/api/v1/configmaps', 405],
    ['PUT', '/api/v1/namespaces/default/configmaps', 405],
    ['POST', '/api/v1/namespaces/default/configmaps/a', 405],
    ['DELETE', '/api/v1/namespaces', 405],
    ['GET', '/apis/authorization.k8s.io/v1/subjectaccessreviews', 405],
  ])('%s %s gets %i', async (method, path, code) => {
    expect((await api.send(method, path)).code).toBe(code);
  });
}
