import { on, verdicts } from '../../../support/rules.js';

const quota = { apiVersion: 'v1', kind: 'ResourceQuota', metadata: { name: 'team' }, spec: {} };
const hard = (amounts) => ({ 'spec.hard': amounts });
const scopes = (...names) => ({ 'spec.scopes': names });
const selecting = (scopeName, operator, values?) => ({
  'spec.scopeSelector.matchExpressions': [{ scopeName, operator, values }],
});
const EXPRESSION = 'spec.scopeSelector.matchExpressions[0]';

verdicts('what a quota limits', quota, [
  ['standard and qualified names', hard({ 'limits.cpu': '1.5', 'count/jobs.batch': 3, 'hugepages-2Mi': '1Gi' }), 'ok'],
  ['a bare kind', hard({ deployments: 3 }), 'format spec.hard[deployments]'],
  ['bare storage', hard({ storage: '1Gi' }), 'format spec.hard[storage]'],
  ['a negative amount', hard({ cpu: -1 }), 'range spec.hard[cpu]'],
  ['half a pod', hard({ pods: '1.5' }), 'invalid spec.hard[pods]'],
  ['a count that rounds up to a whole', hard({ pods: '1.9999' }), 'ok'],
  ['half a requested device', hard({ 'requests.example.com/gpu': '0.5' }), 'ok'],
]);

verdicts('scopes', quota, [
  ['pods of best effort', { ...scopes('BestEffort'), ...hard({ pods: 1, 'count/pods': 1 }) }, 'ok'],
  ['their memory', { ...scopes('BestEffort'), ...hard({ memory: '1Gi' }) }, 'invalid spec.scopes[0]'],
  ['opposites', scopes('Terminating', 'NotTerminating'), 'invalid spec.scopes[1]'],
  ['opposites in the two lists', { ...scopes('Terminating'), ...selecting('NotTerminating', 'Exists') }, 'ok'],
  ['affinity until 1.21', scopes('CrossNamespacePodAffinity'), 'enum spec.scopes[0]', on(21)],
  ['affinity from 1.22', scopes('CrossNamespacePodAffinity'), 'ok', on(22)],
  ['volume attributes until 1.32', scopes('VolumeAttributesClass'), 'enum spec.scopes[0]', on(32)],
  ['volume attributes from 1.33', scopes('VolumeAttributesClass'), 'ok', on(33)],
  ['a class by name', selecting('PriorityClass', 'In', ['high']), 'ok'],
  ['a class without a name', selecting('PriorityClass', 'In'), `required ${EXPRESSION}.values`],
  ['a scope that has no values', selecting('Terminating', 'DoesNotExist'), `invalid ${EXPRESSION}.operator`],
  [
    "a class's services",
    { ...selecting('PriorityClass', 'Exists'), ...hard({ services: 1 }) },
    `invalid ${EXPRESSION}.scopeName`,
  ],
]);
