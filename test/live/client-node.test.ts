/** The adapter, with the official client against a real server. `OBJECTS` names more manifests to send. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import * as k8s from '@kubernetes/client-node';
import { fromClient, toClient } from 'kubeshape/client-node';
import { Deployment, DeploymentListOutput, DeploymentPatch } from 'kubeshape/validators/apps/v1';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { Client } from '../../scripts/compare/client.js';
import { objectsIn } from '../../scripts/compare/objects.js';
import { startServer } from '../../scripts/compare/server.js';
import { essenceOf } from '../../scripts/compare/verdicts.js';
import { clientName } from '../../validators/client-node/layout.js';
import { LAYOUT } from '../../validators/generated/client-layout.js';
import { changed } from '../support/changed.js';
import { deployment } from '../support/objects.js';
import { SEEDS } from '../support/seeds.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

const namespace = 'default';
const config = new k8s.KubeConfig();
let server, plain, apps, objects;

beforeAll(async () => {
  server = await startServer(34);
  const { url, token, ca } = server.connection;
  config.loadFromClusterAndUser(
    { name: 'test', server: url, caData: btoa(ca), skipTLSVerify: false },
    { name: 'admin', token },
  );
  plain = new Client(server.connection);
  apps = config.makeApiClient(k8s.AppsV1Api);
  objects = k8s.KubernetesObjectApi.makeApiClient(config);
});

afterAll(async () => {
  removeWorkspaces();
  await server?.stop();
});

const stored = async (name) =>
  (await plain.request('GET', `/apis/apps/v1/namespaces/default/deployments/${name}`)).body;

test("the layout has all the fields of the client's classes", () => {
  const seen = new Set();
  function compare(content, type) {
    const [id, name] = [content.replace(/^\*+/, ''), type.replace(/^(?:Array<|\{ \[key: string\]: )+|[>; }]+$/g, '')];
    if (id === 'time' || id === 'micro') expect(name).toBe(id === 'time' ? 'Date' : 'V1MicroTime');
    if (!k8s[name]?.attributeTypeMap || seen.has(id)) return;
    seen.add(id);
    const [fields, attributes] = [LAYOUT.definitions[id], k8s[name].attributeTypeMap];
    expect(Object.keys(fields).map(clientName), id).toEqual(
      expect.arrayContaining(attributes.map((attribute) => attribute.name)),
    );
    for (const attribute of attributes) compare(fields[attribute.baseName], attribute.type);
  }
  for (const [id, type] of Object.values(LAYOUT.kinds)) {
    compare(id, type);
  }
  expect(seen.size).toBeGreaterThan(600);
});

test('each manifest gets the same reply through the client as its plain JSON', async () => {
  let compared = 0;
  for (const object of [...SEEDS, ...(process.env.OBJECTS ? objectsIn(process.env.OBJECTS) : [])]) {
    const { status, body } = await plain.create(object);
    if (status >= 300) continue;
    const reply = fromClient(await objects.create(toClient(object), undefined, 'All'));
    const sorted = (value) => JSON.parse(essenceOf(value));
    expect(sorted(reply), `${object.kind} ${object.metadata?.name}`).toEqual(sorted(body));
    compared++;
  }
  console.log(`${compared} manifests compared`);
  expect(compared).toBeGreaterThan(100);
});

test('create, read, list, watch and replace', async () => {
  const created = fromClient(await apps.createNamespacedDeployment({ namespace, body: toClient(deployment()) }));
  expect(created).toStrictEqual(await stored('web'));
  expect(fromClient(await apps.readNamespacedDeployment({ namespace, name: 'web' }))).toStrictEqual(created);
  const list = await apps.listNamespacedDeployment({ namespace });
  expect(DeploymentListOutput.is(fromClient(list))).toBe(true);
  expect(list.items.map(fromClient)).toStrictEqual([created]);

  const { promise: watched, resolve, reject } = Promise.withResolvers();
  const watch = await new k8s.Watch(config).watch(
    '/apis/apps/v1/deployments',
    { resourceVersion: list.metadata.resourceVersion },
    (_type, object) => resolve(fromClient(object)),
    reject,
  );
  onTestFinished(() => watch.abort());
  const body = toClient(changed(Deployment.toInput(created), { 'spec.replicas': 4 }));
  const replaced = fromClient(await apps.replaceNamespacedDeployment({ namespace, name: 'web', body }));
  expect([replaced.spec.replicas, await watched]).toEqual([4, replaced]);
  await expect(apps.replaceNamespacedDeployment({ namespace, name: 'web', body })).rejects.toMatchObject({ code: 409 });
});

test('server-side apply with two managers, a conflict and force', async () => {
  const apply = async (manager, object, force = false) =>
    fromClient(
      await objects.patch(toClient(object), undefined, undefined, manager, force, k8s.PatchStrategy.ServerSideApply),
    );
  await apply('deployer', deployment({ 'metadata.name': 'applied', 'spec.replicas': 1 }));
  const scaled = DeploymentPatch.create({ metadata: { name: 'applied' }, spec: { replicas: 5 } });
  await expect(apply('scaler', scaled)).rejects.toMatchObject({ code: 409 });
  const { spec, metadata } = await apply('scaler', scaled, true);
  expect([spec.replicas, new Set(metadata.managedFields.map(({ manager }) => manager))]).toEqual([
    5,
    new Set(['deployer', 'scaler']),
  ]);
});

test("a NetworkPolicy keeps its `from`, also through a typed API's patch", async () => {
  const spec = { podSelector: {}, ingress: [{ from: [{ ipBlock: { cidr: '10.0.0.0/8' } }] }] };
  const policy = (name) => ({ apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata: { name }, spec });
  const api = config.makeApiClient(k8s.NetworkingV1Api);
  const applying = k8s.setHeaderOptions('Content-Type', k8s.PatchStrategy.ServerSideApply);
  const replies = [
    await api.createNamespacedNetworkPolicy({ namespace, body: toClient(policy('a')) }),
    await api.patchNamespacedNetworkPolicy(
      { namespace, name: 'b', fieldManager: 'test', body: toClient(policy('b')) },
      applying,
    ),
  ];
  expect(replies.map((reply) => fromClient(reply).spec.ingress)).toEqual([spec.ingress, spec.ingress]);
});

test('a MicroTime reaches the server with all its digits', async () => {
  const spec = { renewTime: '2025-01-01T00:00:00.123456Z' };
  await objects.create(
    toClient({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: { name: 'a' }, spec }),
  );
  expect((await plain.request('GET', '/apis/coordination.k8s.io/v1/namespaces/default/leases/a')).body.spec).toEqual(
    spec,
  );
});

function start(example) {
  const env = { ...process.env, KUBECONFIG: workspace({ config: config.exportConfig() }).path('config') };
  const program = spawn(process.execPath, ['--import', 'tsx', join(ROOT, 'examples', example)], {
    cwd: ROOT,
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  onTestFinished(() => void (program.kill() && once(program, 'exit')));
}

test('the example controller annotates a Deployment', async () => {
  await plain.create(deployment({ 'metadata.name': 'watched' }), false);
  start('controller.ts');
  await expect
    .poll(async () => (await stored('watched')).metadata.annotations, { timeout: 60_000 })
    .toEqual({ 'example.com/ready': 'false' });
});

test('the example operator installs its CRD, and reconciles a Website', async () => {
  start('operator/main.ts');
  const path = '/apis/web.example.com/v1/namespaces/default/websites';
  const site = {
    apiVersion: 'web.example.com/v1',
    kind: 'Website',
    metadata: { name: 'site' },
    spec: { host: 'a', image: 'a' },
  };
  await expect.poll(async () => (await plain.request('POST', path, site)).status, { timeout: 60_000 }).toBe(201);
  await expect
    .poll(async () => (await plain.request('GET', `${path}/site`)).body.status, { timeout: 60_000 })
    .toMatchObject({ ready: false });
  expect((await stored('site')).metadata.ownerReferences).toMatchObject([{ kind: 'Website' }]);
});
