import { on, verdicts } from '../../../support/rules.js';

const node = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'node-a' } };
const twice = { 'spec.podCIDRs': ['10.1.0.0/24', '10.2.0.0/24'] };
const taint = { key: 'gpu', effect: 'NoSchedule' };

verdicts('a Node', node, [
  ['a range of each family', { 'spec.podCIDRs': ['10.1.0.0/24', 'fd00::/64'] }, 'ok'],
  ['two of one family, until 1.20', twice, 'ok', on(20)],
  ['two of one family, from 1.21', twice, 'invalid spec.podCIDRs[1]', on(21)],
  ['the same, replaced by podCIDR', { ...twice, 'spec.podCIDR': '10.3.0.0/24' }, 'ok'],
  ['an address as range', { 'spec.podCIDRs': ['10.1.0.0'] }, 'format spec.podCIDRs[0]'],
  ['one key for two effects', { 'spec.taints': [taint, { ...taint, effect: 'NoExecute' }] }, 'ok'],
  ['one taint twice', { 'spec.taints': [taint, { ...taint, value: 'a' }] }, 'duplicate spec.taints[1]'],
  ['half a CPU', { 'status.capacity': { cpu: 0.5 } }, 'ok'],
  ['half a pod', { 'status.capacity': { pods: 0.5 } }, 'invalid status.capacity[pods]'],
  ['an unknown phase', { 'status.phase': 'Odd' }, 'ok'],
  ['features in order', { 'status.declaredFeatures': ['A', 'B/c'] }, 'ok', on(36)],
  ['features out of order', { 'status.declaredFeatures': ['B', 'A'] }, 'invalid status.declaredFeatures[1]', on(36)],
]);

const annotation = (name, json) => ({
  'metadata.annotations': { [`scheduler.alpha.kubernetes.io/${name}`]: JSON.stringify(json) },
});
const refused = (name) => `format metadata.annotations[scheduler.alpha.kubernetes.io/${name}]`;
const avoiding = (controller) =>
  annotation('preferAvoidPods', { preferAvoidPods: [{ podSignature: { podController: { controller } } }] });

verdicts("the scheduler's annotations", node, [
  ['taints', annotation('taints', [taint, { Key: 'ssd', Effect: 'NoExecute' }]), 'ok'],
  ['a taint outside a list', annotation('taints', taint), refused('taints')],
  ['a taint without an effect', annotation('taints', [{ key: 'gpu' }]), refused('taints')],
  ['one taint twice', annotation('taints', [taint, taint]), refused('taints')],
  ['avoiding a controller', avoiding(true), 'ok'],
  ['avoiding another owner', avoiding(false), refused('preferAvoidPods')],
]);
