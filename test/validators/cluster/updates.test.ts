/** Each row has what a 1.34 server answers. */
import { expect, test } from 'vitest';
import { changed } from '../../support/changed.js';
import { clusterOf, stored } from '../../support/cluster.js';
import { deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';
import { pod } from '../../support/pods.js';

const named = (apiVersion, kind, rest) => ({ apiVersion, kind, metadata: { name: 'a' }, ...rest });
const job = named('batch/v1', 'Job', { spec: { template: { spec: { ...pod.spec, restartPolicy: 'Never' } } } });
const BASES = {
  Pod: pod,
  Deployment: deployment(),
  StatefulSet: { ...deployment(), kind: 'StatefulSet' },
  Job: job,
  Service: named('v1', 'Service', { spec: { ports: [{ port: 80 }] } }),
  Frozen: named('v1', 'ConfigMap', { immutable: true, data: { a: '1' } }),
  Secret: named('v1', 'Secret', {}),
  Claim: named('v1', 'PersistentVolumeClaim', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  }),
  Budget: named('policy/v1', 'PodDisruptionBudget', { spec: {} }),
  Ingress: named('networking.k8s.io/v1', 'Ingress', {
    spec: { ingressClassName: 'a', defaultBackend: { service: { name: 'a', port: { number: 80 } } } },
  }),
  Namespace: named('v1', 'Namespace', {}),
};

async function after(base, steps, options) {
  const cluster = await clusterOf(BASES[base]);
  const write = (changes) => cluster.replace(changed(cluster.get(BASES[base]), changes), options);
  for (const changes of steps.slice(0, -1)) stored(write(changes));
  return outcome(write(steps.at(-1)));
}

test.each([
  ['Pod', { 'spec.containers.0.image': 'b' }, 'ok'],
  ['Pod', { 'spec.containers.0.args': ['b'] }, 'immutable spec.containers'],
  ['StatefulSet', { 'spec.replicas': 3 }, 'ok'],
  ['StatefulSet', { 'spec.serviceName': 'b' }, 'immutable spec.serviceName'],
  ['Job', { 'spec.parallelism': 2 }, 'ok'],
  ['Job', { 'spec.completions': 2 }, 'immutable spec.completions'],
  ['Service', { 'spec.type': 'NodePort' }, 'ok'],
  ['Service', { 'spec.clusterIP': 'None', 'spec.clusterIPs': ['None'] }, 'immutable spec.clusterIP'],
  ['Ingress', { 'metadata.annotations': { 'kubernetes.io/ingress.class': 'b' } }, 'ok'],
  ['Frozen', { 'metadata.labels.a': 'b' }, 'ok'],
  ['Frozen', { 'data.a': '2' }, 'immutable data'],
  ['Secret', { type: 'a.io/b' }, 'immutable type'],
  ['Claim', { 'spec.resources.requests.storage': '1024Mi' }, 'ok'],
  ['Claim', { 'spec.resources.requests.storage': '2Gi' }, 'immutable spec.resources'],
])('an update of a %s with %j', async (base, changes, expected) => {
  expect(await after(base, [changes])).toBe(expected);
});

const condition = {
  type: 'Ready',
  status: 'True',
  reason: 'Fine',
  message: '',
  lastTransitionTime: '2020-01-01T00:00:00Z',
};
const container = (state) => ({ 'status.containerStatuses': [{ name: 'app', state }] });

test.each([
  ['Deployment', [{ status: { replicas: 1, readyReplicas: 1 } }], 'ok'],
  ['Deployment', [{ status: { readyReplicas: 1 } }], 'range status.readyReplicas'],
  ['Deployment', [{ status: { collisionCount: 1 } }, { status: {} }], 'immutable status.collisionCount'],
  ['Pod', [{ 'status.podIP': 'a' }], 'format status.podIP, format status.podIPs[0].ip'],
  ['Pod', [{ 'status.qosClass': 'Guaranteed' }], 'immutable status.qosClass'],
  ['Pod', [container({ terminated: { exitCode: 0 } }), container({ running: {} })], 'ok'],
  ['Job', [{ status: { failed: 2 } }, { status: { failed: 1 } }], 'immutable status.failed'],
  ['Job', [{ status: { completionTime: '2020-01-01T00:00:00Z' } }], 'forbidden status.completionTime'],
  ['Job', [{ status: { completedIndexes: '0' } }], 'forbidden status.completedIndexes'],
  ['Service', [{ 'status.loadBalancer.ingress': [{ ip: '10.0.0.1' }] }], 'forbidden status.loadBalancer.ingress'],
  ['Budget', [{ 'status.conditions': [condition] }], 'ok'],
  ['Budget', [{ 'status.conditions': [{ ...condition, reason: 'not fine' }] }], 'format status.conditions[0].reason'],
  ['Claim', [{ 'status.phase': 'Other' }], 'warns ignored status.phase'],
  ['Claim', [{ 'status.allocatedResources.cpu': 1 }], 'format status.allocatedResources[cpu]'],
  ['Namespace', [{ 'status.phase': 'Terminating' }], 'enum status.phase'],
])('the status of a %s after %j', async (base, steps, expected) => {
  expect(await after(base, steps, { subresource: 'status' })).toBe(expected);
});
