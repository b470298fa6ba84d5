import { expect, test } from 'vitest';
import { fromClient, toClient } from '../../../validators/client-node/index.js';

const lease = (spec) => ({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', spec });

test.each([toClient, fromClient])('%o names an invalid Date and a cycle', (convert) => {
  const cycle = { items: [] };
  cycle.items.push(cycle);
  expect(() => convert(lease({ renewTime: new Date(NaN) }))).toThrow('spec.renewTime is an invalid Date');
  expect(() => convert(lease(cycle))).toThrow('spec.items[0] contains itself');
});

test('an object that appears twice is no cycle', () => {
  const shared = { a: 'b' };
  const object = { ...lease({}), metadata: { labels: shared, annotations: shared } };
  expect(fromClient(object)).toEqual(object);
});
