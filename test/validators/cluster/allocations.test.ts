import { expect, test } from 'vitest';
import { clusterOf, objectOf, stored } from '../../support/cluster.js';
import { outcome } from '../../support/outcome.js';

const service = (name, nodePort?) =>
  objectOf('Service', name, { spec: { type: 'NodePort', ports: [{ port: 80, nodePort }] } });
const TAKEN = 'conflict spec.ports[0].nodePort';

test('a node port is free once its Service has moved to another', async () => {
  const cluster = await clusterOf(service('a', 30_001));
  stored(cluster.apply(service('a', 30_002)));
  expect([30_002, 30_001].map((port) => outcome(cluster.create(service('b', port))))).toEqual([TAKEN, 'ok']);
});

test('a node port that was made up for a given manifest yields only once', async () => {
  const cluster = await clusterOf(service('a'));
  const [{ nodePort }] = cluster.get(service('a')).spec.ports;
  expect(['b', 'c'].map((name) => outcome(cluster.create(service(name, nodePort))))).toEqual(['ok', TAKEN]);
});
