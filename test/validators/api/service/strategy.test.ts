import { createCluster } from 'kubeshape/cluster';
import { expect, test } from 'vitest';
import { stored } from '../../../support/cluster.js';

const spec = { ports: [{ port: 80 }], externalIPs: ['192.0.2.1'] };

test.each([
  ['1.28', undefined],
  ['1.29', 'Cluster'],
])('on %s, external IPs give a ClusterIP Service the traffic policy %s', async (kubernetes, policy) => {
  const cluster = await createCluster({ kubernetes });
  const service = stored(cluster.create({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec }));
  expect(service.spec.externalTrafficPolicy).toBe(policy);
});
