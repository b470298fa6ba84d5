import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readiness } from '../../../validators/readiness/index.js';
import { listed, live } from '../../support/readiness.js';

const unreadable = {
  get metadata() {
    throw new Error('no');
  },
};

test.each([
  ['null', null, /not an object/],
  ['a string', 'Deployment', /not an object/],
  ['an array', [], /not an object/],
  ['a getter that throws', unreadable, /could not be read/],
  ['a list', { apiVersion: 'apps/v1', kind: 'DeploymentList', metadata: {}, items: [] }, /each of its items/],
  ['an item whose fields do not tell its kind', listed(live('v1', 'ConfigMap', { data: {} })), /no kind/],
  ['a refusal', { apiVersion: 'v1', kind: 'Status', metadata: {}, status: 'Failure' }, /no Ready condition/],
  ['a kind named like a member of every object', { kind: 'constructor' }, /no Ready condition/],
])('%s is unknown', (_name, value, reason) => {
  expect(readiness(value)).toEqual({ ready: false, state: 'unknown', reason: expect.stringMatching(reason) });
});

test('related objects that are no array are refused, not ignored', () => {
  expect(readiness(live('v1', 'Service', {}), { items: [] }).state).toBe('unknown');
});

test('odd values in any field get a verdict', () => {
  const key = fc.constantFrom(
    ...'conditions type status replicas loadBalancer ingress rules http paths backend selector phase'.split(' '),
  );
  const odd = fc.anything({ key, maxDepth: 4 });
  const kind = fc.constantFrom(...'Deployment StatefulSet DaemonSet ReplicaSet Job Pod Service Ingress'.split(' '));
  fc.assert(
    fc.property(fc.record({ kind, metadata: odd, spec: odd, status: odd }), fc.array(odd), (object, related) => {
      expect(readiness(object, related).state).not.toBe('unknown');
    }),
    { numRuns: 500 },
  );
});
