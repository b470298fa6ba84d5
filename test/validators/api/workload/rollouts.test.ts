import { on, verdicts } from '../../../support/rules.js';
import { asPatch, named, workload } from '../../../support/workloads.js';

const ROLLING = 'spec.strategy.rollingUpdate';
const UPDATE = 'spec.updateStrategy.rollingUpdate';
const DEADLINE = 'spec.progressDeadlineSeconds';
const REMOVED = 'warns disabled apiVersion';
const annotated = (key, value) => ({ 'metadata.annotations': { [key]: value } });
const ROLLBACK = 'deprecated.deployment.rollback.to';
const GENERATION = 'deprecated.daemonset.template.generation';

verdicts('the rollout of a Deployment', workload('Deployment'), [
  ['Recreate', { 'spec.strategy.type': 'Recreate' }, 'ok'],
  ['Recreate with rollingUpdate', { 'spec.strategy.type': 'Recreate', [ROLLING]: {} }, `forbidden ${ROLLING}`],
  ['no surge', { [ROLLING]: { maxSurge: 0 } }, 'ok'],
  ['no surge and no loss', { [ROLLING]: { maxSurge: '0%', maxUnavailable: 0 } }, `invalid ${ROLLING}.maxUnavailable`],
  ['a surge above 100%', { [ROLLING]: { maxSurge: '200%', maxUnavailable: '100%' } }, 'ok'],
  ['a loss above 100%', { [ROLLING]: { maxUnavailable: '101%' } }, `format ${ROLLING}.maxUnavailable`],
  ['a quoted number', { [ROLLING]: { maxSurge: '1' } }, `format ${ROLLING}.maxSurge`],
  ['a negative surge', { [ROLLING]: { maxSurge: -1 } }, `range ${ROLLING}.maxSurge`],
  ['a deadline after minReadySeconds', { 'spec.minReadySeconds': 30, [DEADLINE]: 31 }, 'ok'],
  ['a deadline at minReadySeconds', { 'spec.minReadySeconds': 30, [DEADLINE]: 30 }, `invalid ${DEADLINE}`],
  ['a deadline of 0', { [DEADLINE]: 0 }, `range ${DEADLINE}`],
  ['within the default deadline', { 'spec.minReadySeconds': 599 }, 'ok'],
  ['at the default deadline', { 'spec.minReadySeconds': 600 }, `required ${DEADLINE}`],
  ['with no default deadline', { apiVersion: 'extensions/v1beta1', 'spec.minReadySeconds': 600 }, REMOVED, on(17)],
  ['a revision to roll back to', annotated(ROLLBACK, '2'), 'ok'],
  ['a word to roll back to', annotated(ROLLBACK, 'last'), `invalid metadata.annotations[${ROLLBACK}]`],
]);

verdicts('a patch of a rollout', named(workload('Deployment')), [
  ['minReadySeconds that a live deadline may allow', { 'spec.minReadySeconds': 900 }, 'ok', asPatch],
  ['one zero', { [ROLLING]: { maxUnavailable: 0 } }, 'ok', asPatch],
  ['two zeros', { [ROLLING]: { maxSurge: 0, maxUnavailable: 0 } }, `invalid ${ROLLING}.maxUnavailable`, asPatch],
  ["a DaemonSet's surge alone", { kind: 'DaemonSet', [UPDATE]: { maxSurge: 1 } }, 'ok', asPatch],
]);

verdicts('the rollout of a DaemonSet', workload('DaemonSet'), [
  ['a surge in place of a loss', { [UPDATE]: { maxSurge: 1, maxUnavailable: 0 } }, 'ok', on(22)],
  [
    'a surge that 1.21 drops',
    { [UPDATE]: { maxSurge: 1, maxUnavailable: 0 } },
    `invalid ${UPDATE}.maxUnavailable`,
    on(21),
  ],
  ['a surge beside the default loss', { [UPDATE]: { maxSurge: 1 } }, `invalid ${UPDATE}.maxSurge`],
  ['neither', { [UPDATE]: { maxUnavailable: '0%' } }, `invalid ${UPDATE}.maxUnavailable`],
  ['a surge above 100%', { [UPDATE]: { maxSurge: '101%', maxUnavailable: 0 } }, `format ${UPDATE}.maxSurge`],
  ['a negative loss', { [UPDATE]: { maxUnavailable: -1 } }, `range ${UPDATE}.maxUnavailable`],
  [
    'anything beside OnDelete',
    { 'spec.updateStrategy.type': 'OnDelete', [UPDATE]: { maxUnavailable: 'x' } },
    'warns ignored spec.updateStrategy.rollingUpdate.maxUnavailable',
  ],
  ['OnDelete by default', { apiVersion: 'extensions/v1beta1', [UPDATE]: { maxUnavailable: 0 } }, REMOVED, on(17)],
  ['a generation', annotated(GENERATION, '3'), 'ok'],
  ['an empty generation', annotated(GENERATION, ''), `invalid metadata.annotations[${GENERATION}]`],
]);

verdicts('the rollout of a StatefulSet', workload('StatefulSet'), [
  ['a partition', { [UPDATE]: { partition: 2 } }, 'ok'],
  ['a negative partition', { [UPDATE]: { partition: -1 } }, `range ${UPDATE}.partition`],
  ['a partition beside OnDelete', { 'spec.updateStrategy.type': 'OnDelete', [UPDATE]: {} }, `forbidden ${UPDATE}`],
  ['OnDelete by default', { apiVersion: 'apps/v1beta1', [UPDATE]: { partition: 2 } }, `forbidden ${UPDATE}`, on(17)],
  ['maxUnavailable, which is dropped', { [UPDATE]: { maxUnavailable: 0 } }, `warns ignored ${UPDATE}.maxUnavailable`],
]);
