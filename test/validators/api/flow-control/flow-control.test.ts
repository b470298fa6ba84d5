import { verdicts } from '../../../support/rules.js';

const apiVersion = 'flowcontrol.apiserver.k8s.io/v1';
const rule = {
  subjects: [{ kind: 'Group', group: { name: 'system:masters' } }],
  resourceRules: [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true }],
  nonResourceRules: [{ verbs: ['*'], nonResourceURLs: ['*'] }],
};
const flowSchema = {
  apiVersion,
  kind: 'FlowSchema',
  metadata: { name: 'admins' },
  spec: { priorityLevelConfiguration: { name: 'exempt' }, rules: [rule] },
};
const [set, at] = ['spec.rules.0', 'spec.rules[0]'];
const url = (text) => ({ [`${set}.nonResourceRules.0.nonResourceURLs`]: [text] });
const scope = (clusterScope) => ({
  [`${set}.resourceRules.0.namespaces`]: [],
  [`${set}.resourceRules.0.clusterScope`]: clusterScope,
});

verdicts('flow schemas', flowSchema, [
  ['the default precedence', { 'spec.matchingPrecedence': 0 }, 'ok'],
  ['the first', { 'spec.matchingPrecedence': 1 }, 'invalid spec.matchingPrecedence'],
  ['the exempt schema', { 'metadata.name': 'exempt', 'spec.matchingPrecedence': 1 }, 'ok'],
  ['a changed one', { 'metadata.name': 'exempt' }, 'invalid spec'],
  ['no requests', { [set]: { subjects: rule.subjects } }, `required ${at}`],
  ['a user in a group', { [`${set}.subjects.0.user.name`]: 'jane' }, `forbidden ${at}.subjects[0].user`],
  ['an unknown kind', { [`${set}.subjects.0.kind`]: 'Team' }, `enum ${at}.subjects[0].kind`],
  ['a verb beside all', { [`${set}.resourceRules.0.verbs.1`]: 'get' }, `invalid ${at}.resourceRules[0].verbs`],
  ['the cluster alone', scope(true), 'ok'],
  ['no scope', scope(false), `required ${at}.resourceRules[0].namespaces`],
  ['a path and all below it', url('/debug/*'), 'ok'],
  ['a prefix', url('/debug*'), `format ${at}.nonResourceRules[0].nonResourceURLs[0]`],
]);

const level = {
  apiVersion,
  kind: 'PriorityLevelConfiguration',
  metadata: { name: 'batch' },
  spec: { type: 'Limited', limited: { limitResponse: { type: 'Reject' } } },
};
const response = 'spec.limited.limitResponse';
const shares = 'spec.limited.nominalConcurrencyShares';
const queued = (queuing) => ({ [response]: { type: 'Queue', queuing } });

verdicts('priority levels', level, [
  ['no limits', { 'spec.limited': undefined }, 'required spec.limited'],
  ['the exempt level', { 'metadata.name': 'exempt', spec: { type: 'Exempt' } }, 'ok'],
  ['another', { spec: { type: 'Exempt' } }, 'invalid spec.type'],
  ['the catch-all level', { 'metadata.name': 'catch-all', [shares]: 5 }, 'ok'],
  ['a changed one', { 'metadata.name': 'catch-all', [shares]: 6 }, 'invalid spec'],
  ['no shares on 1.30', { [shares]: 0 }, 'ok', { kubernetes: '1.30' }],
  ['no shares on 1.29', { [shares]: 0 }, `range ${shares}`, { kubernetes: '1.29' }],
  ['default queues', queued({}), 'ok'],
  ['no queues', queued(undefined), `required ${response}.queuing`],
  ['fewer queues than the default hand', queued({ queues: 7 }), `range ${response}.queuing.handSize`],
  ['a hand that uses the whole hash', queued({ handSize: 10 }), 'ok'],
  ['a larger one', queued({ handSize: 11 }), `range ${response}.queuing.handSize`],
]);
