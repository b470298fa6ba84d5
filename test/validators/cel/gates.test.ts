import { policyWith } from '../../support/admission.js';
import { on, verdicts } from '../../support/rules.js';

const deviceClass = {
  apiVersion: 'resource.k8s.io/v1',
  kind: 'DeviceClass',
  metadata: { name: 'shared' },
  spec: { selectors: [{ cel: { expression: 'device.allowMultipleAllocations' } }] },
};
const inSelector = 'cel spec.selectors[0].cel.expression';

verdicts('a field of a device follows its gate', deviceClass, [
  ['off by default', {}, inSelector, on(35)],
  ['turned on', {}, 'ok', on(34, { DRAConsumableCapacity: true })],
  ['on by default', {}, 'ok', on(36)],
  ['turned off', {}, inSelector, on(36, { DRAConsumableCapacity: false })],
]);

const expression = "authorizer.group('').resource('pods').labelSelector('a=b').check('list').allowed()";
const [policy] = policyWith({ validations: [{ expression }] });
const inValidation = 'cel spec.validations[0].expression';

verdicts('a function of the authorizer follows its gate', policy, [
  ['before the gate', {}, inValidation, on(30, { AuthorizeWithSelectors: true })],
  ['off by default', {}, inValidation, on(31)],
  ['turned on', {}, 'ok', on(31, { AuthorizeWithSelectors: true })],
  ['on by default', {}, 'ok', on(32)],
  ['turned off', {}, inValidation, on(32, { AuthorizeWithSelectors: false })],
]);
