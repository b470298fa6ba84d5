import { expect, test } from 'vitest';
import { readiness } from '../../../validators/readiness/index.js';
import { condition, live, states } from '../../support/readiness.js';
import { changed } from '../../support/rules.js';

const revision = (number) => ({ 'deployment.kubernetes.io/revision': number });
const available = condition('Available', 'True');
const progress = (status, reason) => ({ 'status.conditions.1': condition('Progressing', status, reason) });
const first = { 'metadata.generation': 1, 'status.observedGeneration': 1 };
const timedOut = progress('False', 'ProgressDeadlineExceeded');

const deployment = live('apps/v1', 'Deployment', {
  metadata: { annotations: revision('2') },
  spec: { replicas: 3, template: {}, strategy: {}, progressDeadlineSeconds: 600 },
  status: {
    observedGeneration: 2,
    replicas: 3,
    updatedReplicas: 3,
    availableReplicas: 3,
    conditions: [available, condition('Progressing', 'True', 'NewReplicaSetAvailable')],
  },
});

states('a Deployment', deployment, [
  ['rolled out', {}, 'ready'],
  ['just created', { 'metadata.generation': 1, status: {} }, 'progressing'],
  ['changed since its controller looked', { 'metadata.generation': 3 }, 'progressing'],
  ['with replicas to update', { 'status.updatedReplicas': 2 }, 'progressing'],
  ['with an old replica', { 'status.replicas': 4 }, 'progressing'],
  ['with a replica that is not available', { 'status.availableReplicas': 2 }, 'progressing'],
  ['not Available', { 'status.conditions.0.status': 'False' }, 'progressing'],
  ['still Progressing', progress('True', 'ReplicaSetUpdated'), 'progressing'],
  ['without Progressing', { 'status.conditions': [available] }, 'progressing'],
  ['without Progressing in its first generation', { ...first, 'status.conditions': [available] }, 'ready'],
  [
    'without counts in its first generation',
    { ...first, status: { observedGeneration: 1, conditions: [available] } },
    'ready',
  ],
  [
    'Available with no pods in its first generation',
    { ...first, status: { observedGeneration: 1, unavailableReplicas: 3, conditions: [available] } },
    'progressing',
  ],
  ['past its deadline', timedOut, 'failed'],
  ['changed after it failed', { ...timedOut, 'metadata.generation': 3 }, 'progressing'],
  ['paused after its rollout', { 'spec.paused': true, ...progress('Unknown', 'DeploymentPaused') }, 'ready'],
  ['paused in its rollout', { 'spec.paused': true, 'status.updatedReplicas': 1 }, 'progressing'],
  [
    'scaled to zero',
    { 'spec.replicas': 0, status: { observedGeneration: 2, conditions: deployment.status.conditions } },
    'ready',
  ],
  [
    'of extensions/v1beta1, which has no deadline',
    { apiVersion: 'extensions/v1beta1', 'spec.progressDeadlineSeconds': 2147483647, 'status.conditions': [available] },
    'ready',
  ],
  ['of apps/v1beta2', { apiVersion: 'apps/v1beta2' }, 'ready'],
  ['being deleted', { 'metadata.deletionTimestamp': '2025-01-31T08:00:00Z' }, 'terminating'],
]);

const set = (number, metadata = {}) =>
  live('apps/v1', 'ReplicaSet', {
    metadata: { uid: 'u2', annotations: revision(number), ownerReferences: [{ name: 'web', uid: 'u1' }], ...metadata },
    spec: { template: {}, replicas: 3 },
  });

states('a Deployment with ReplicaSets', deployment, [
  ['one of its revision', {}, 'ready', [set('1'), set('2')]],
  ['only an older one', {}, 'progressing', [set('1')]],
  ['none', {}, 'progressing', []],
  ['only itself', {}, 'progressing', [deployment]],
  ["another Deployment's", {}, 'progressing', [set('2', { ownerReferences: [{ name: 'web', uid: 'u0' }] })]],
  ["another namespace's", {}, 'progressing', [set('2', { namespace: 'lab' })]],
  ['one that names no owner', {}, 'ready', [set('2', { ownerReferences: undefined })]],
  ['no revision of its own', { 'metadata.annotations': {} }, 'progressing', [set(undefined)]],
]);

test("the reason counts replicas and passes on the controller's words", () => {
  const failure = { ...condition('ReplicaFailure', 'True'), message: 'exceeded quota' };
  const { reason } = readiness(changed(deployment, { 'status.updatedReplicas': 1, 'status.conditions.2': failure }));
  expect(reason).toMatch(/1 of 3 .*: exceeded quota$/);
});
