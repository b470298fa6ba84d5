/** No controller runs beside this server, so each case writes the status that one would. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Client } from '../../scripts/compare/client.js';
import { startServer } from '../../scripts/compare/server.js';
import { readiness } from '../../validators/readiness/index.js';
import { condition } from '../support/readiness.js';
import { changed } from '../support/rules.js';
import { job, workload } from '../support/workloads.js';

let server;
let client;
let home;
let created = 0;

beforeAll(async () => {
  home = mkdtempSync(join(tmpdir(), 'kubeshape-readiness-'));
  server = await startServer(34);
  client = new Client(server.connection);
  const { url, token, ca } = server.connection;
  const config = {
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace: 'default' } }],
    clusters: [{ name: 'test', cluster: { server: url, 'certificate-authority-data': btoa(ca) } }],
    users: [{ name: 'test', user: { token } }],
  };
  writeFileSync(join(home, 'kubeconfig'), JSON.stringify(config));
}, 600_000);

afterAll(async () => {
  await server?.stop();
  rmSync(home, { recursive: true, force: true });
});

async function succeeded(request) {
  const { status, body } = await request;
  if (status >= 300) throw new Error(body.message);
  return body;
}

/** Creates an object, changes its spec until it has the generation, and gives it the status. */
async function stored(manifest, status, generation = 1) {
  const name = `case-${++created}`;
  const path = `${await client.collectionOf(manifest)}/${name}`;
  const patch = (url, body) => succeeded(client.request('PATCH', url, body, 'application/merge-patch+json'));
  await succeeded(client.create({ ...manifest, metadata: { name } }, false));
  for (let next = 2; next <= generation; next++) await patch(path, { spec: { minReadySeconds: next } });
  return patch(`${path}/status`, { status });
}

function rolloutStatus({ kind, metadata }) {
  const flags = [`--kubeconfig=${join(home, 'kubeconfig')}`, `--cache-dir=${join(home, 'cache')}`, '--watch=false'];
  const args = ['rollout', 'status', `${kind}/${metadata.name}`, ...flags];
  const { status, stdout, stderr } = spawnSync(join(server.bin, 'kubectl'), args, { encoding: 'utf8' });
  if (stderr.includes('progress deadline')) return 'failed';
  if (status !== 0) throw new Error(stderr);
  return /^waiting/i.test(stdout) ? 'progressing' : 'ready';
}

/** Rows are `[name, state, status, changes to the manifest, generation]`. */
function agrees(base, rows) {
  describe(`kubectl agrees on a ${base.kind}`, { timeout: 60_000 }, () => {
    test.for(rows)('%s', async ([_name, state, status, changes = {}, generation = 2]) => {
      const live = await stored(changed(base, changes), { observedGeneration: 2, ...status }, generation);
      expect({ ours: readiness(live).state, kubectl: rolloutStatus(live) }).toEqual({ ours: state, kubectl: state });
    });
  });
}

const rollout = (replicas, updatedReplicas, available, progress, reason) => ({
  replicas,
  updatedReplicas,
  readyReplicas: available,
  availableReplicas: available,
  conditions: [condition('Available', 'True'), condition('Progressing', progress, reason)],
});
const moving = (...counts) => rollout(...counts, 'True', 'ReplicaSetUpdated');
const settled = (...counts) => rollout(...counts, 'True', 'NewReplicaSetAvailable');
const timedOut = rollout(5, 1, 4, 'False', 'ProgressDeadlineExceeded');
const paused = (...counts) => rollout(...counts, 'Unknown', 'DeploymentPaused');

agrees(changed(workload('Deployment'), { 'spec.replicas': 4 }), [
  ['just created', 'progressing', { observedGeneration: 0 }, {}, 1],
  ['Available before its first rollout ends', 'progressing', { ...moving(4, 4, 3), observedGeneration: 1 }, {}, 1],
  ['after its first rollout', 'ready', { ...settled(4, 4, 4), observedGeneration: 1 }, {}, 1],
  ['changed since', 'progressing', settled(4, 4, 4), {}, 3],
  ['half updated', 'progressing', moving(5, 2, 4)],
  ['with an old replica', 'progressing', moving(5, 4, 4)],
  ['rolled out', 'ready', settled(4, 4, 4)],
  ['that lost a pod since', 'progressing', settled(4, 4, 3)],
  ['scaled to zero', 'ready', settled(0, 0, 0), { 'spec.replicas': 0 }],
  ['past its deadline', 'failed', timedOut],
  ['changed after it failed', 'progressing', timedOut, {}, 3],
  ['paused in its rollout', 'progressing', paused(5, 2, 4), { 'spec.paused': true }],
  ['paused after it', 'ready', paused(4, 4, 4), { 'spec.paused': true }],
  [
    'without a deadline',
    'ready',
    { ...settled(4, 4, 4), conditions: [condition('Available', 'True')] },
    { 'spec.progressDeadlineSeconds': 2147483647 },
  ],
]);

const pods = (readyReplicas, updatedReplicas, currentRevision = 'a', replicas = 3) => ({
  replicas,
  readyReplicas,
  updatedReplicas,
  currentRevision,
  updateRevision: 'b',
});
const partition = { 'spec.updateStrategy.rollingUpdate.partition': 2 };
const unpartitioned = { 'spec.updateStrategy.type': 'RollingUpdate' };

agrees(changed(workload('StatefulSet'), { 'spec.replicas': 3 }), [
  ['just created', 'progressing', { observedGeneration: 0 }, {}, 1],
  ['changed since', 'progressing', pods(3, 3, 'b'), {}, 3],
  ['with a pod that is not ready', 'progressing', pods(2, 3)],
  ['half updated', 'progressing', pods(3, 2)],
  ['rolled out', 'ready', pods(3, 3, 'b')],
  ['scaled to zero', 'ready', pods(0, 0, 'b', 0), { 'spec.replicas': 0 }],
  ['short of its partition', 'progressing', pods(3, 0), partition],
  ['at its partition', 'ready', pods(3, 1), partition],
  ['without a partition, between revisions', 'progressing', pods(3, 3), unpartitioned],
  ['without a partition, at one revision', 'ready', pods(3, 3, 'b'), unpartitioned],
]);

const nodes = (desiredNumberScheduled, updatedNumberScheduled, numberAvailable) => ({
  desiredNumberScheduled,
  updatedNumberScheduled,
  numberAvailable,
});

agrees(workload('DaemonSet'), [
  ['just created', 'progressing', { observedGeneration: 0 }, {}, 1],
  ['changed since', 'progressing', nodes(2, 2, 2), {}, 3],
  ['half updated', 'progressing', nodes(2, 1, 2)],
  ['with a pod that is not available', 'progressing', nodes(2, 2, 1)],
  ['rolled out', 'ready', nodes(2, 2, 2)],
  ['that fits no node', 'ready', nodes(0, 0, 0)],
]);

const core = (kind, spec) => ({ apiVersion: 'v1', kind, spec });
const balanced = { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } };
const one = { observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1 };
const time = '2025-01-31T08:00:00Z';
const complete = ['SuccessCriteriaMet', 'Complete'].map((type) => condition(type, 'True'));
const backend = { service: { name: 'web', port: { number: 80 } } };

test.for(
  [
    [workload('Deployment'), { ...settled(1, 1, 1), observedGeneration: 1 }],
    [workload('StatefulSet'), { ...one, updatedReplicas: 1 }],
    [workload('DaemonSet'), { ...nodes(1, 1, 1), observedGeneration: 1 }],
    [workload('ReplicaSet'), one],
    [workload('ReplicationController', 'v1'), one],
    [job, { startTime: time, completionTime: time, succeeded: 1, conditions: complete }],
    [core('Pod', job.spec.template.spec), { phase: 'Running', conditions: [condition('Ready', 'True')] }],
    [core('Service', { type: 'LoadBalancer', ports: [{ port: 80 }] }), balanced],
    [
      core('PersistentVolumeClaim', { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }),
      { phase: 'Bound' },
    ],
    [{ apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', spec: { defaultBackend: backend } }, balanced],
  ].map(([manifest, status]) => ({ kind: manifest.kind, manifest, status })),
)('a real list item is told to be a $kind', async ({ manifest, status }) => {
  const objects = [await stored(manifest, {}), await stored(manifest, status)];
  const { items } = await succeeded(client.request('GET', await client.collectionOf(manifest)));
  const listed = objects.map(({ metadata }) => items.find((item) => item.metadata.uid === metadata.uid));
  expect(listed.map((item) => [item.kind, readiness(item).state])).toEqual([
    [undefined, 'progressing'],
    [undefined, 'ready'],
  ]);
  expect(listed.map((item) => readiness(item))).toEqual(objects.map((object) => readiness(object)));
});

test('the server itself establishes a CRD, and fails one whose kind is taken', { timeout: 60_000 }, async () => {
  for (const [plural, state] of [
    ['widgets', 'ready'],
    ['gadgets', 'failed'],
  ]) {
    const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
    const definition = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${plural}.example.com` },
      spec: { group: 'example.com', scope: 'Cluster', names: { plural, kind: 'Widget' }, versions },
    };
    expect(readiness(await succeeded(client.create(definition, false))).state).toBe('progressing');
    const path = `${await client.collectionOf(definition)}/${definition.metadata.name}`;
    const current = async () => readiness(await succeeded(client.request('GET', path))).state;
    await expect.poll(current, { timeout: 20_000 }).toBe(state);
  }
});
