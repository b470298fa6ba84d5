import { changed, on, verdicts } from '../../../support/rules.js';
import { job } from '../../../support/workloads.js';

const RULE = 'spec.podFailurePolicy.rules[0]';
const onExitCodes = { operator: 'In', values: [1] };
const onPodConditions = [{ type: 'DisruptionTarget' }];
const rule = (fields) => ({ 'spec.podFailurePolicy.rules': [{ action: 'FailJob', ...fields }] });
const codes = (fields) => rule({ onExitCodes: { ...onExitCodes, ...fields } });
const failIndex = rule({ action: 'FailIndex', onExitCodes });

verdicts('the failure policy of a Job', job, [
  ['no rules', { 'spec.podFailurePolicy': {} }, 'ok'],
  ['exit codes', codes({ containerName: 'task', values: [1, 2] }), 'ok'],
  ['conditions', rule({ onPodConditions }), 'ok'],
  ['both', rule({ onExitCodes, onPodConditions }), `forbidden ${RULE}.onPodConditions`],
  ['neither', rule({ onPodConditions: [] }), `required ${RULE}`],
  ['neither while it is dropped', rule({}), 'warns ignored spec.podFailurePolicy', on(25)],
  ['an unknown container', codes({ containerName: 'tusk' }), `not-found ${RULE}.onExitCodes.containerName`],
  ['success among the failures', codes({ values: [0] }), `invalid ${RULE}.onExitCodes.values[0]`],
  ['all but success', codes({ operator: 'NotIn', values: [0] }), 'ok'],
  ['codes out of order', codes({ values: [2, 1] }), `invalid ${RULE}.onExitCodes.values`],
  ['a repeated code', codes({ values: [1, 1] }), `duplicate ${RULE}.onExitCodes.values[1]`],
  ['no codes', codes({ values: [] }), `required ${RULE}.onExitCodes.values`],
  [
    'an unknown status',
    rule({ onPodConditions: [{ type: 'A', status: 'Yes' }] }),
    `enum ${RULE}.onPodConditions[0].status`,
  ],
  ['an empty status', rule({ onPodConditions: [{ type: 'A', status: '' }] }), 'ok'],
  ['FailIndex with a limit', { ...failIndex, 'spec.completionMode': 'Indexed', 'spec.backoffLimitPerIndex': 1 }, 'ok'],
  ['FailIndex without', failIndex, `invalid ${RULE}.action`, on(29)],
  ['FailIndex before it existed', failIndex, `enum ${RULE}.action`, on(27)],
  [
    'pods that restart',
    { ...codes({}), 'spec.template.spec.restartPolicy': 'OnFailure' },
    'invalid spec.template.spec.restartPolicy',
  ],
  ['replacement on failure', { ...codes({}), 'spec.podReplacementPolicy': 'Failed' }, 'ok'],
  [
    'earlier replacement',
    { ...codes({}), 'spec.podReplacementPolicy': 'TerminatingOrFailed' },
    'invalid spec.podReplacementPolicy',
  ],
]);

const SUCCESS = 'spec.successPolicy.rules[0]';
const success = (succeededIndexes, succeededCount?) => ({
  'spec.successPolicy.rules': [{ succeededIndexes, succeededCount }],
});

verdicts('the success policy of a Job', changed(job, { 'spec.completionMode': 'Indexed', 'spec.completions': 6 }), [
  ['all of some indexes', success('0,2-5', 5), 'ok'],
  ['more than those', success('0,2-5', 6), `range ${SUCCESS}.succeededCount`],
  ['all indexes', success(undefined, 6), 'ok'],
  ['more than all', success(undefined, 7), `range ${SUCCESS}.succeededCount`],
  ['an empty list', success(''), 'ok'],
  ['an empty rule', success(undefined), `required ${SUCCESS}`],
  ['no rules', { 'spec.successPolicy': {} }, 'required spec.successPolicy.rules', on(31)],
  ['no rules while it is dropped', { 'spec.successPolicy': {} }, 'warns ignored spec.successPolicy', on(30)],
  ['no indexes', { ...success('0'), 'spec.completionMode': undefined }, 'forbidden spec.successPolicy'],
  ...['6', '2,1', '1-3,3', '3-1', '1-1', '1-2-3', '1,', '-1', '1, 2'].map((list) => [
    `the indexes ${list}`,
    success(list),
    `format ${SUCCESS}.succeededIndexes`,
  ]),
]);
