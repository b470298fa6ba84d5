import { KubeConfig } from '@kubernetes/client-node';
import { serve } from 'kubeshape/server';
import { expect, onTestFinished, test } from 'vitest';
import { startOperator } from './operator.js';

test('a Website has a Deployment for as long as it exists', async () => {
  const { kubeconfig, cluster, close } = await serve({ kubernetes: '1.34' });
  onTestFinished(close);
  const config = new KubeConfig();
  config.loadFromString(kubeconfig);
  onTestFinished(await startOperator(config, 'default'));

  const metadata = { name: 'shop' };
  const website = { apiVersion: 'web.example.com/v1', kind: 'Website', metadata };
  const deployment = { apiVersion: 'apps/v1', kind: 'Deployment', metadata } as const;
  const soon = { timeout: 10_000 };

  cluster.create({ ...website, spec: { host: 'shop.example.com', image: 'shop:1', replicas: 2 } });
  await expect.poll(() => cluster.get(website), soon).toMatchObject({ status: { ready: false } });

  cluster.patch(deployment, { spec: { replicas: 5 } }, { subresource: 'scale' });
  await expect.poll(() => cluster.get(deployment)?.spec.replicas, soon).toBe(2);

  cluster.delete(website);
  await expect.poll(() => cluster.get(deployment), soon).toBeUndefined();
});
