import { on, verdicts } from '../../../support/rules.js';
import { asPatch, named, workload } from '../../../support/workloads.js';

const LABELS = 'spec.template.metadata.labels';
const POD = 'spec.template.spec';
const expression = (operator, values?) => ({
  'spec.selector': { matchExpressions: [{ key: 'app', operator, values }] },
});
const mount = { [`${POD}.containers.0.volumeMounts`]: [{ name: 'data', mountPath: '/data' }] };

for (const kind of ['Deployment', 'ReplicaSet', 'DaemonSet', 'StatefulSet']) {
  verdicts(`what a ${kind} selects`, workload(kind), [
    ['its own pods', {}, 'ok'],
    ['pods with more labels', { [`${LABELS}.tier`]: 'front' }, 'ok'],
    ['another value', { [`${LABELS}.app`]: 'db' }, `invalid ${LABELS}`],
    ['a template without metadata', { 'spec.template.metadata': undefined }, `invalid ${LABELS}`],
    ['an expression that holds', expression('In', ['db', 'web']), 'ok'],
    ['an expression that fails', expression('NotIn', ['web']), `invalid ${LABELS}`],
    ['no selector', { 'spec.selector': undefined }, 'required spec.selector'],
    ['an empty selector', { 'spec.selector': { matchLabels: {} } }, 'required spec.selector.matchLabels'],
    ['an ill-formed value, once', { 'spec.selector.matchLabels.app': 'a b' }, 'format spec.selector.matchLabels[app]'],
    ['a number for a value, once', { 'spec.selector.matchLabels.app': 1 }, 'type spec.selector.matchLabels[app]'],
    ['no spec', { spec: undefined }, 'required spec'],
  ]);
}

const controllers = [workload('Deployment'), workload('ReplicaSet'), workload('DaemonSet'), workload('StatefulSet')];
for (const base of [...controllers, workload('ReplicationController', 'v1')]) {
  verdicts(`the pods of a ${base.kind}`, base, [
    ['restartPolicy Always', { [`${POD}.restartPolicy`]: 'Always' }, 'ok'],
    ['restartPolicy Never', { [`${POD}.restartPolicy`]: 'Never' }, `enum ${POD}.restartPolicy`],
    ['a deadline', { [`${POD}.activeDeadlineSeconds`]: 60 }, `forbidden ${POD}.activeDeadlineSeconds`],
    ['a mount with its volume', { ...mount, [`${POD}.volumes`]: [{ name: 'data' }] }, 'ok'],
    ['a mount without', mount, `not-found ${POD}.containers[0].volumeMounts[0].name`],
    ['a negative minReadySeconds', { 'spec.minReadySeconds': -1 }, 'range spec.minReadySeconds'],
    ['a finalizer without a domain', { 'metadata.finalizers': ['cleanup'] }, 'invalid metadata.finalizers[0]'],
  ]);
}

verdicts('the selector of a ReplicationController', workload('ReplicationController', 'v1'), [
  ['defaulted', { 'spec.selector': undefined }, 'ok'],
  ['defaulted when empty', { 'spec.selector': {} }, 'ok'],
  ['with nothing to default to', { 'spec.selector': undefined, [LABELS]: {} }, 'required spec.selector'],
  ['of other pods', { 'spec.selector.app': 'db' }, `invalid ${LABELS}`],
  ['with an ill-formed key', { 'spec.selector': { 'a b': 'c' } }, 'format spec.selector[a b]'],
  ['without a template', { 'spec.template': undefined, 'spec.selector': { app: 'web' } }, 'required spec.template'],
]);

verdicts('the selector of the oldest versions', workload('Deployment', 'extensions/v1beta1'), [
  ['defaulted', { 'spec.selector': undefined }, 'warns disabled apiVersion', on(17)],
  ['with nothing to default to', { 'spec.selector': undefined, [LABELS]: undefined }, 'required spec.selector', on(17)],
  ['not defaulted when empty', { 'spec.selector': {} }, 'required spec.selector', on(17)],
  [
    'not defaulted in v1beta2',
    { apiVersion: 'apps/v1beta2', 'spec.selector': undefined },
    'required spec.selector',
    on(17),
  ],
]);

verdicts('ill-formed values in an expression', workload('Deployment'), [
  ['of an old Deployment', expression('NotIn', ['a b']), 'format spec.selector.matchExpressions[0].values[0]', on(21)],
  [
    'of an old DaemonSet, which then matches nothing',
    { kind: 'DaemonSet', ...expression('In', ['a b']) },
    'ok',
    on(21),
  ],
]);

const disk = (readOnly) => ({
  [`${POD}.volumes`]: [{ name: 'data', gcePersistentDisk: { pdName: 'data', readOnly } }],
});
const writable = `invalid ${POD}.volumes[0].gcePersistentDisk.readOnly`;

verdicts('a GCE disk', workload('Deployment'), [
  ['written by one replica', disk(false), 'ok', on(21)],
  ['read by two', { ...disk(true), 'spec.replicas': 2 }, 'ok', on(21)],
  ['written by two', { ...disk(false), 'spec.replicas': 2 }, writable, on(28)],
  ['written by a DaemonSet', { ...disk(false), kind: 'DaemonSet' }, writable, on(21)],
  ['written by two from 1.29', { ...disk(false), 'spec.replicas': 2 }, 'ok', on(29)],
]);

verdicts('a patch of a Deployment', named(workload('Deployment')), [
  ['with no replicas', { 'spec.replicas': 0 }, 'ok', asPatch],
  ['with fewer than none', { 'spec.replicas': -1 }, 'range spec.replicas', asPatch],
  ['with a selector alone', { 'spec.selector.matchLabels.app': 'web' }, 'ok', asPatch],
  ['with an empty selector', { 'spec.selector': {} }, 'required spec.selector', asPatch],
  ['with pods that end', { [`${POD}.restartPolicy`]: 'OnFailure' }, `enum ${POD}.restartPolicy`, asPatch],
]);
