import { containerVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const field = (fieldPath, apiVersion?) => ({
  env: [{ name: 'A', valueFrom: { fieldRef: { fieldPath, apiVersion } } }],
});
const resource = (name, divisor?) => ({
  env: [{ name: 'A', valueFrom: { resourceFieldRef: { resource: name, divisor } } }],
});
const fieldPath = 'env[0].valueFrom.fieldRef.fieldPath';
const selector = 'env[0].valueFrom.resourceFieldRef';

containerVerdicts('field selectors', [
  ['the old name of the node', field('spec.host'), 'ok'],
  ['all labels', field('metadata.labels'), `enum ${fieldPath}`],
  ['one label', field("metadata.labels['example.com/app']"), 'ok'],
  ['a label with an upper-case domain', field("metadata.labels['Example.com/app']"), `format ${fieldPath}`],
  ['an annotation with an upper-case domain', field("metadata.annotations['Example.com/app']"), 'ok'],
  ['another version', field('metadata.name', 'v2'), 'enum env[0].valueFrom.fieldRef.apiVersion'],
  ["the pod's addresses", field('status.podIPs'), 'ok', on(17)],
  ["the host's addresses", field('status.hostIPs'), 'ok', on(29)],
  ["the host's addresses too early", field('status.hostIPs'), `enum ${fieldPath}`, on(28)],
]);

containerVerdicts('resource selectors', [
  ['an extended resource', resource('limits.example.com/gpu'), `format ${selector}.resource`],
  ['huge pages', resource('limits.hugepages-2Mi'), 'ok', on(23)],
  ['huge pages too early', resource('limits.hugepages-2Mi'), `format ${selector}.resource`, on(22)],
  ['cpu in thousandths', resource('limits.cpu', 0.001), 'ok'],
  ['cpu in hundredths', resource('limits.cpu', '10m'), `invalid ${selector}.divisor`],
  ['a divisor of zero', resource('limits.memory', '0'), 'ok'],
  ['a unit spelt at length', resource('limits.memory', '1024Ki'), 'ok'],
  ['a thousand', resource('limits.memory', 1000), 'ok'],
  ['a binary unit in decimal', resource('limits.memory', 1024), `invalid ${selector}.divisor`],
  ['a unit with an exponent', resource('limits.memory', '1e3'), `invalid ${selector}.divisor`],
]);
