import { fromClient, toClient } from 'kubeshape/client-node';
import { UsageError } from 'kubeshape/validators';
import { expect, test } from 'vitest';
import { unknownTo } from '../../../validators/client-node/installed.js';
import { CONTAINER, deployment, widget } from '../../support/objects.js';

const metadata = { name: 'a' };
const policy = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'NetworkPolicy',
  metadata,
  spec: { ingress: [{ from: [{ podSelector: {} }] }] },
};
const lease = (renewTime) => ({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata, spec: { renewTime } });

test("a field has the client's name, and its own again where the client sends a body as it is", () => {
  expect(toClient(policy).spec.ingress).toEqual([{ _from: [{ podSelector: {} }] }]);
  expect(JSON.parse(JSON.stringify(toClient(policy)))).toEqual(policy);
});

test('fromClient takes either form', () => {
  expect([fromClient(toClient(policy)), fromClient(policy)]).toStrictEqual([policy, policy]);
});

test('a MicroTime keeps its six digits', () => {
  const { renewTime } = toClient(lease('2025-01-01T00:00:00.123456Z')).spec;
  expect([renewTime instanceof Date, renewTime.toISOString()]).toEqual([true, '2025-01-01T00:00:00.123456Z']);
  expect(fromClient(lease(new Date(0)))).toEqual(lease('1970-01-01T00:00:00.000000Z'));
});

test('a quantity becomes a string, and a map keeps its keys', () => {
  const model = toClient(deployment({ [`${CONTAINER}.resources.limits`]: { cpu: 2, default: '1' } }));
  expect(model.spec.template.spec.containers[0].resources.limits).toEqual({ cpu: '2', default: '1' });
});

test('a custom resource keeps all but the form of its metadata', () => {
  const object = { ...widget({ default: 1, from: 2 }), metadata: { creationTimestamp: '2025-01-01T00:00:00Z' } };
  expect(toClient(object).spec).toEqual(object.spec);
  expect(fromClient({ ...object, metadata: { creationTimestamp: new Date('2025-01-01') } })).toEqual(object);
});

test('a field that the client would drop is an error', () => {
  expect(() => toClient(deployment({ 'spec.replica': 1, 'metadata.clusterName': 'a' }))).toThrow(
    /metadata.clusterName: would be dropped.*\n.*spec.replica: .*"replicas"/,
  );
});

test('so is one that only an older client lacks', () => {
  const attribute = (name, type) => ({ name, baseName: name, type });
  const client = {
    Outer: { attributeTypeMap: [attribute('items', 'Array<Inner>')] },
    Inner: { attributeTypeMap: [attribute('old', 'string')] },
  };
  expect(unknownTo(client, { items: [{ old: 'a', recent: 'b' }] }, 'Outer').map(({ field }) => field)).toEqual([
    'items[0].recent',
  ]);
});

test('an item of a list gets its kind from its class or from the caller', () => {
  class V1ConfigMap {
    metadata = metadata;
    data = undefined;
  }
  const configMap = { apiVersion: 'v1', kind: 'ConfigMap' };
  expect([new V1ConfigMap()].map(fromClient)).toStrictEqual([{ ...configMap, metadata }]);
  expect(fromClient({ metadata }, configMap)).toEqual({ ...configMap, metadata });
  expect(() => fromClient({ metadata })).toThrow(UsageError);
  expect(() => fromClient(policy, configMap)).toThrow(UsageError);
});
