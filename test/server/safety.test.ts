import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../server/index.js';
import { APPLY, connectionOf, httpClient, namesIn } from '../support/http.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

const server = await serve({ kubernetes: '1.34' });
const api = httpClient(connectionOf(server));
afterAll(server.close);
afterAll(removeWorkspaces);

const named = (name) => ({ metadata: { name } });

test('each server has its own port, certificate, token and objects', async () => {
  const other = await serve();
  onTestFinished(other.close);
  const [mine, theirs] = [server, other].map(connectionOf);
  const { path } = await api.namespace();
  expect(mine.url).toMatch(/^https:\/\/127\.0\.0\.1:\d+$/);
  expect(new X509Certificate(mine.ca).subjectAltName).toBe('DNS:localhost, IP Address:127.0.0.1');
  expect((await httpClient(theirs).get(path)).code).toBe(404);
  expect((await httpClient({ ...theirs, token: mine.token }).get(path)).code).toBe(401);
  await expect(httpClient({ ...theirs, ca: mine.ca }).get(path)).rejects.toThrow(/certificate/);
});

test.each(['', 'Bearer', 'Bearer wrong', `Basic ${api.connection.token}`, `Bearer ${api.connection.token}x`])(
  'without the token nothing is told or changed: %#',
  async (authorization) => {
    const { configMaps } = await api.namespace();
    const refused = { code: 401, body: { kind: 'Status', reason: 'Unauthorized' } };
    expect(await api.post(configMaps, named('a'), { authorization })).toMatchObject(refused);
    for (const path of ['/version', '/healthz', '/openapi/v2', '/nowhere', `${configMaps}?watch=true`]) {
      expect(await api.get(path, { authorization })).toMatchObject(refused);
    }
    expect(namesIn(await api.get(configMaps))).toEqual([]);
  },
);

test('a request that is cut short changes nothing, even if what came is whole JSON', async () => {
  const { configMaps } = await api.namespace();
  const request = api.start('POST', configMaps, { 'content-length': 1000, expect: '100-continue' });
  await once(request, 'continue');
  await new Promise((resolve) => request.write(JSON.stringify(named('a')), resolve));
  await once(request.destroy(), 'error');
  await api.post(configMaps, named('b'));
  expect(namesIn(await api.get(configMaps))).toEqual(['b']);
});

test('what is not TLS is dropped, and the server goes on', async () => {
  await once(
    connect(Number(new URL(server.url).port), '127.0.0.1')
      .end('GET /version HTTP/1.1\r\n\r\n')
      .resume(),
    'close',
  );
  expect((await api.get('/version')).code).toBe(200);
});

const BOMB = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`).join('\n');

test.each([
  ['deep JSON', `{"data":${'['.repeat(200_000)}${']'.repeat(200_000)}}`, {}],
  ['YAML whose aliases multiply', `a0: &a0 a\n${BOMB}`, { 'content-type': 'application/yaml' }],
  ['null', 'null', {}],
  ['a number for the metadata', { metadata: 1 }, {}],
])('%s is a bad request', async (_, body, headers) => {
  expect((await api.post('/api/v1/namespaces/default/configmaps', body, headers)).code).toBe(400);
});

test.each([{ gracePeriodSeconds: 'soon' }, { preconditions: 1 }, { preconditions: { uid: 1 } }, []])(
  '%j are no options of a delete',
  async (body) => {
    expect((await api.delete('/api/v1/namespaces/default/services/kubernetes', body)).code).toBe(400);
  },
);

test('a path with a malformed escape is a bad request', async () => {
  expect((await api.get('/api/v1/namespaces/%E0%A4')).code).toBe(400);
});

test.each([
  ['{"stringData": {"k": HUNTER2}}', {}],
  ['{"metadata": {"name": "a"}, "data": {"k": "HUNTER2!"}}', {}],
  ['stringData:\n  k: "HUNTER2\n  l: [', { 'content-type': 'application/yaml' }],
  ['stringData:\n  k: *HUNTER2', { 'content-type': 'application/yaml' }],
  ['stringData:\n  k: !HUNTER2 [', { 'content-type': 'application/yaml' }],
])("a refusal does not quote a Secret's value: %j", async (body, headers) => {
  const { code, raw } = await api.post('/api/v1/namespaces/default/secrets', body, headers);
  expect([code, String(raw).includes('HUNTER2')]).toEqual([400, false]);
});

test('warnings stay within the size of a header, and on one line', async () => {
  const unknown = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`field\r\n${i}`, 1]));
  const { code, warnings } = await api.post('/api/v1/namespaces/default/configmaps?dryRun=All', {
    ...named('a'),
    ...unknown,
  });
  expect([code, warnings.at(-1)]).toEqual([201, expect.stringContaining('further warnings are left out')]);
});

test.each([
  ['GET', 'pods/a/log'],
  ['POST', 'pods/a/exec?command=ls'],
  ['GET', 'services/kubernetes/proxy/healthz'],
  ['POST', 'serviceaccounts/default/token'],
])('%s %s says that it is not served', async (method, path) => {
  expect(await api.send(method, `/api/v1/namespaces/default/${path}`)).toMatchObject({
    code: 501,
    body: { message: expect.stringContaining('kubeshape does not serve') },
  });
});

test('what rests on RBAC or on a webhook does not pass in silence', async () => {
  expect((await api.get('/api/v1/pods', { 'impersonate-user': 'someone' })).code).toBe(501);
  const spec = { user: 'someone', resourceAttributes: { verb: 'get' } };
  expect((await api.post('/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec })).warnings).toEqual([
    expect.stringContaining('RBAC'),
  ]);

  const rules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['serviceaccounts'] }];
  const clientConfig = { service: { namespace: 'default', name: 'gate' } };
  const webhooks = [
    { name: 'gate.example.com', clientConfig, rules, sideEffects: 'None', admissionReviewVersions: ['v1'] },
  ];
  const configuration = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    ...named('gate'),
    webhooks,
  };
  await api.patch(
    '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/gate?fieldManager=a',
    configuration,
    APPLY,
  );
  expect((await api.post('/api/v1/namespaces/default/serviceaccounts', named('a'))).warnings).toEqual([
    expect.stringContaining('gate.example.com'),
  ]);
});

test('close ends watches and idle connections, so that a program can end', () => {
  const program = `
    import { once } from 'node:events';
    import { get } from 'node:https';
    import { connect } from 'node:net';
    import { serve } from 'kubeshape/server';
    const { url, kubeconfig, close } = await serve();
    const [ca, token] = [atob(/authority-data: (.*)/.exec(kubeconfig)[1]), /token: "(.*)"/.exec(kubeconfig)[1]];
    const headers = { authorization: 'Bearer ' + token };
    const [watch] = await once(get(url + '/api/v1/pods?watch=1&timeoutSeconds=600', { ca, headers }), 'response');
    watch.on('error', () => {}).resume();
    await once(connect(new URL(url).port, '127.0.0.1').on('error', () => {}).resume(), 'connect');
    await Promise.all([close(), close()]);
    console.log(watch.statusCode);`;
  const { status, stdout } = workspace({ 'main.mjs': program }).run(process.execPath, ['main.mjs'], {
    timeout: 60_000,
  });
  expect([status, stdout]).toEqual([0, '200\n']);
});

test('a misspelt option, and an object that a cluster could not hold', async () => {
  await expect(serve({ kubernets: '1.34' })).rejects.toThrow(/did you mean "kubernetes"/);
  await expect(serve({ objects: [{ apiVersion: 'v1', kind: 'Pod', ...named('a') }] })).rejects.toThrow(
    /invalid Pod "a"/,
  );
});
