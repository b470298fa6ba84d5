import { live, states } from '../../support/readiness.js';

const onDelete = { 'spec.updateStrategy': { type: 'OnDelete' } };
const PARTITION = 'spec.updateStrategy.rollingUpdate.partition';

const statefulSet = live('apps/v1', 'StatefulSet', {
  spec: {
    replicas: 3,
    template: {},
    podManagementPolicy: 'OrderedReady',
    updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: 0 } },
  },
  status: { observedGeneration: 2, readyReplicas: 3, updatedReplicas: 3, currentRevision: 'a', updateRevision: 'b' },
});

states('a StatefulSet', statefulSet, [
  ['rolled out', {}, 'ready'],
  ['not yet seen', { 'status.observedGeneration': undefined }, 'progressing'],
  ['with a pod that is not ready', { 'status.readyReplicas': 2 }, 'progressing'],
  ['with a pod to update', { 'status.updatedReplicas': 2 }, 'progressing'],
  ['updated down to its partition', { [PARTITION]: 2, 'status.updatedReplicas': 1 }, 'ready'],
  ['short of its partition', { [PARTITION]: 1, 'status.updatedReplicas': 1 }, 'progressing'],
  ['without a partition, between revisions', { 'spec.updateStrategy.rollingUpdate': undefined }, 'progressing'],
  [
    'without a partition, at one revision',
    { 'spec.updateStrategy.rollingUpdate': undefined, 'status.currentRevision': 'b' },
    'ready',
  ],
  ['updated on deletion', { apiVersion: 'apps/v1beta1', ...onDelete, 'status.updatedReplicas': 0 }, 'ready'],
  ['updated on deletion, but not ready', { ...onDelete, 'status.readyReplicas': 0 }, 'progressing'],
]);

const daemonSet = live('apps/v1', 'DaemonSet', {
  spec: { template: {}, updateStrategy: { type: 'RollingUpdate' } },
  status: { observedGeneration: 2, desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 2 },
});

states('a DaemonSet', daemonSet, [
  ['rolled out', {}, 'ready'],
  ['just created', { status: { desiredNumberScheduled: 0 } }, 'progressing'],
  ['that fits no node', { status: { observedGeneration: 2, desiredNumberScheduled: 0 } }, 'ready'],
  ['with a pod to update', { 'status.updatedNumberScheduled': 1 }, 'progressing'],
  ['with a pod that is not available', { 'status.numberAvailable': 1 }, 'progressing'],
  [
    'updated on deletion',
    { apiVersion: 'extensions/v1beta1', ...onDelete, 'status.updatedNumberScheduled': 0 },
    'ready',
  ],
]);

const replicaSet = live('apps/v1', 'ReplicaSet', {
  spec: { template: {}, replicas: 2 },
  status: { observedGeneration: 2, replicas: 2, availableReplicas: 2 },
});

states('a ReplicaSet', replicaSet, [
  ['at its size', {}, 'ready'],
  ['not yet seen', { 'status.observedGeneration': 1 }, 'progressing'],
  ['scaling up', { 'spec.replicas': 3 }, 'progressing'],
  ['scaling down', { 'spec.replicas': 1 }, 'progressing'],
  ['that is a ReplicationController', { apiVersion: 'v1', kind: 'ReplicationController' }, 'ready'],
]);
