import { specVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const required = 'affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms';
const preferred = 'affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution';
const zone = (operator, ...values) => ({ matchExpressions: [{ key: 'zone', operator, values }] });
const node = (key, operator, ...values) => ({ [required]: [{ matchFields: [{ key, operator, values }] }] });
const expression = `${required}[0].matchExpressions[0]`;
const field = `${required}[0].matchFields[0]`;

specVerdicts('node selectors', [
  ['no terms', { [required]: [] }, `required ${required}`],
  ['an empty term', { [required]: [{}] }, 'ok'],
  ['In without values', { [required]: [zone('In')] }, `required ${expression}.values`],
  ['Exists with a value', { [required]: [zone('Exists', 'a')] }, `forbidden ${expression}.values`],
  ['Gt with one value', { [required]: [zone('Gt', 'a')] }, 'ok'],
  ['Gt with two values', { [required]: [zone('Gt', '1', '2')] }, `invalid ${expression}.values`],
  ['an ill-formed value', { [required]: [zone('In', 'a b')] }, `format ${expression}.values[0]`, on(33)],
  ['an ill-formed value, while allowed', { [required]: [zone('In', 'a b')] }, 'ok', on(32)],
  [
    'an ill-formed preferred value',
    { [preferred]: [{ weight: 1, preference: zone('In', 'a b') }] },
    'warns suspicious affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].preference.matchExpressions[0].values[0]',
  ],
  ['a weight too high', { [preferred]: [{ weight: 101, preference: {} }] }, `range ${preferred}[0].weight`],
  ["a node's name", node('metadata.name', 'In', 'node-1'), 'ok'],
  ['an ill-formed name', node('metadata.name', 'In', 'Node'), `format ${field}.values[0]`],
  ['two names', node('metadata.name', 'In', 'a', 'b'), `invalid ${field}.values`],
  ['another field', node('metadata.uid', 'In', 'a'), `enum ${field}.key`],
  ['another operator', node('metadata.name', 'Exists'), `enum ${field}.operator`],
]);
