/** The operator's tests need no cluster: `createCluster` defaults, merges and refuses as a server does. */
import { type Cluster, createCluster } from 'kubeshape/cluster';
import type { Result } from 'kubeshape/validators';
import { expect, test } from 'vitest';
import { reconcile } from './reconcile.js';
import { type LiveWebsite, Website } from './website.js';

const metadata = { name: 'shop' };
const site = { apiVersion: Website.apiVersion, kind: Website.kind, metadata };
const deployment = { apiVersion: 'apps/v1', kind: 'Deployment', metadata } as const;

function stored<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new Error(JSON.stringify(result.issues));
}

function reconcileIn(cluster: Cluster<LiveWebsite>): Promise<void> {
  const options = { fieldManager: 'operator', force: true };
  return reconcile(cluster.get(site)!, {
    apply: (object) => Promise.resolve(stored(cluster.apply(object, options))),
    applyStatus: (patch) => Promise.resolve(stored(cluster.apply(patch, { ...options, subresource: 'status' }))),
  });
}

async function reconciled(): Promise<Cluster<LiveWebsite>> {
  const objects = [Website.crd, { ...site, spec: { host: 'shop.example.com', image: 'shop:1' } }];
  const cluster = await createCluster<LiveWebsite>({ kubernetes: '1.34', objects });
  await reconcileIn(cluster);
  return cluster;
}

test('a Website gets a Deployment, and is ready when that is', async () => {
  const cluster = await reconciled();
  expect(cluster.get(deployment)?.spec.replicas).toBe(1);
  expect(cluster.get(site)?.status?.ready).toBe(false);

  const conditions = [
    { type: 'Available', status: 'True' },
    { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
  ];
  const status = {
    observedGeneration: 1,
    replicas: 1,
    updatedReplicas: 1,
    readyReplicas: 1,
    availableReplicas: 1,
    conditions,
  };
  stored(cluster.patch(deployment, { status }, { type: 'merge', subresource: 'status' }));
  await reconcileIn(cluster);
  expect(cluster.get(site)?.status?.ready).toBe(true);
});

test('a change by hand is undone', async () => {
  const cluster = await reconciled();
  stored(cluster.patch(deployment, { spec: { replicas: 5 } }, { fieldManager: 'kubectl' }));
  await reconcileIn(cluster);
  expect(cluster.get(deployment)?.spec.replicas).toBe(1);
});

test('the host cannot be changed', async () => {
  const result = (await reconciled()).patch(site, { spec: { host: 'other.example.com' } }, { type: 'merge' });
  expect(result).toMatchObject({ ok: false, issues: [{ field: 'spec.host', code: 'cel' }] });
});
