import { verdicts } from '../../../support/rules.js';

const eventTime = '2025-01-31T08:00:00.000000Z';
const metadata = { name: 'web.1', namespace: 'shop' };
const subject = { kind: 'Pod', name: 'web', namespace: 'shop' };
const report = { eventTime, action: 'Pull', reason: 'Pulled', reportingInstance: 'node-a' };
const newer = { ...report, reportingComponent: 'kubelet' };
const ofCluster = (namespace) => ({ 'metadata.namespace': namespace, involvedObject: { kind: 'Node' } });

verdicts('a core Event', { apiVersion: 'v1', kind: 'Event', metadata, involvedObject: subject }, [
  ['of any name and type', { 'metadata.name': 'Web:1', type: 'Odd' }, 'ok'],
  ['away from its subject', { 'metadata.namespace': 'other' }, 'invalid involvedObject.namespace'],
  ['the same with a time', { ...newer, 'metadata.namespace': 'other' }, 'ok'],
  ["in the request's namespace", { 'metadata.namespace': undefined }, 'ok'],
  ['about the cluster', ofCluster('default'), 'ok'],
  ['the same in kube-system', ofCluster('kube-system'), 'required involvedObject.namespace'],
  ['the same there with a time', { ...newer, ...ofCluster('kube-system') }, 'ok'],
  [
    'in default with a time, until 1.21',
    { ...newer, ...ofCluster('default') },
    'required involvedObject.namespace',
    { kubernetes: '1.21' },
  ],
  ['in default with a time, from 1.22', { ...newer, ...ofCluster('default') }, 'ok', { kubernetes: '1.22' }],
  ['with a time and no reporter', report, 'required reportingComponent'],
  ['with a time and a long reason', { ...newer, reason: 'a'.repeat(129) }, 'too-long reason'],
  ['with a long message', { message: 'a'.repeat(1025) }, 'ok'],
  ['the same with a time', { ...newer, message: 'a'.repeat(1025) }, 'too-long message'],
]);

const event = {
  apiVersion: 'events.k8s.io/v1',
  kind: 'Event',
  metadata,
  regarding: subject,
  type: 'Normal',
  reportingController: 'kubelet',
  ...report,
};
const beta = { apiVersion: 'events.k8s.io/v1beta1' };

verdicts('an Event of events.k8s.io', event, [
  ['without a time', { eventTime: undefined }, 'required eventTime'],
  ['of an unknown type', { type: 'Odd' }, 'enum type'],
  ['about nothing', { regarding: undefined }, 'required regarding.namespace'],
  ['in a series', { series: { count: 2, lastObservedTime: eventTime } }, 'ok'],
  ['in a series of one', { series: { count: 1, lastObservedTime: eventTime } }, 'range series.count'],
  ['with an old count', { deprecatedCount: 1 }, 'forbidden deprecatedCount'],
  ['with an empty source', { deprecatedSource: {} }, 'ok'],
  ['with a source', { deprecatedSource: { host: 'node-a' } }, 'forbidden deprecatedSource'],
  ['in v1beta1, without an action', { ...beta, action: undefined }, 'required action', { kubernetes: '1.21' }],
]);
