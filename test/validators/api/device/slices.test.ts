import { verdicts } from '../../../support/rules.js';

const slice = {
  apiVersion: 'resource.k8s.io/v1',
  kind: 'ResourceSlice',
  metadata: { name: 'gpus' },
  spec: { driver: 'gpu', nodeName: 'node', pool: { name: 'rack/node', generation: 0, resourceSliceCount: 1 } },
};
const gatesOn = { kubernetes: '1.36' };
const device = (fields) => ({ 'spec.devices': [{ name: 'gpu', ...fields }] });
const terms = (count) => ({
  'spec.nodeName': undefined,
  'spec.nodeSelector.nodeSelectorTerms': Array(count).fill({ matchExpressions: [{ key: 'zone', operator: 'Exists' }] }),
});
const perDevice = { 'spec.nodeName': undefined, 'spec.perDeviceNodeSelection': true };
const at = 'spec.devices[0]';

verdicts("a slice's nodes", slice, [
  ['one node', {}, 'ok'],
  ['none', { 'spec.nodeName': undefined }, 'required spec'],
  ['one and all', { 'spec.allNodes': true }, 'forbidden spec.allNodes'],
  ['not all', { 'spec.allNodes': false }, 'forbidden spec.allNodes, invalid spec.allNodes'],
  ['one term', terms(1), 'ok'],
  ['two terms', terms(2), 'too-many spec.nodeSelector.nodeSelectorTerms'],
  ['per device', { ...perDevice, ...device({ allNodes: true }) }, 'ok', gatesOn],
  ['per device, while that is dropped', { ...perDevice, ...device({ allNodes: true }) }, 'required spec'],
  ['per device, but not for this one', { ...perDevice, ...device({}) }, `required ${at}`, gatesOn],
  ['for the slice and a device', device({ nodeName: 'node' }), `forbidden ${at}.nodeName`, gatesOn],
]);

const attribute = (value, name = 'a') => device({ attributes: { [name]: value } });
const named = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`a${i}`, value]));
const traits = (count) => device({ attributes: named(count - 1, { int: 1 }), capacity: named(1, { value: 1 }) });
const taints = [{ key: 'hot', effect: 'NoSchedule' }];
const tainted = (length) => ({ 'spec.devices': Array.from({ length }, (_, i) => ({ name: `gpu-${i}`, taints })) });
const counters = { 'spec.sharedCounters': [{ name: 'board', counters: { slots: { value: 1 } } }] };
const binding = (success, failure) => device({ bindingConditions: success, bindingFailureConditions: failure });

verdicts('devices', slice, [
  ['an empty string', attribute({ string: '' }), 'ok'],
  ['no value', attribute({}), `required ${at}.attributes[a]`],
  ['two values', attribute({ bool: false, int: 0 }), `forbidden ${at}.attributes[a].int`],
  ['a short version', attribute({ version: '1.2' }), `format ${at}.attributes[a].version`],
  ['a dash in a name', attribute({ int: 1 }, 'a-b'), `format ${at}.attributes[a-b]`],
  ['32 traits', traits(32), 'ok'],
  ['33 traits', traits(33), `too-many ${at}`],
  ['64 with taints', tainted(64), 'ok', gatesOn],
  ['65 with taints', tainted(65), 'too-many spec.devices', gatesOn],
  ['counters alone', counters, 'ok', gatesOn],
  ['counters and devices', { ...counters, ...device({}) }, 'forbidden spec.sharedCounters', gatesOn],
  ['both sorts of condition', binding(['up'], ['down']), 'ok', gatesOn],
  ['one sort', binding(['up'], []), `required ${at}.bindingFailureConditions`, gatesOn],
  ['one condition of both sorts', binding(['up'], ['up']), `invalid ${at}.bindingFailureConditions[0]`, gatesOn],
]);

const policy = (requestPolicy, allowMultipleAllocations = true) =>
  device({ allowMultipleAllocations, capacity: { memory: { value: 80, requestPolicy } } });
const values = (...validValues) => policy({ default: 20, validValues });
const range = (validRange) => policy({ default: 20, validRange });
const policyAt = `${at}.capacity[memory].requestPolicy`;

verdicts(
  'request policies',
  slice,
  [
    ['on a device that is not shared', policy({}, false), `forbidden ${policyAt}`],
    ['no default', policy({ validValues: [1] }), `required ${policyAt}.default`],
    [
      'values and a range',
      policy({ default: 1, validValues: [1], validRange: { min: 1 } }),
      `forbidden ${policyAt}.validRange`,
    ],
    ['rising values', values(10, 20, 80), 'ok'],
    ['falling values', values(20, 10), `invalid ${policyAt}.validValues[1]`],
    ['values that round alike', values('19500m', 20), `duplicate ${policyAt}.validValues[1]`],
    ['a value above the capacity', values(20, 81), `range ${policyAt}.validValues[1]`],
    ['values without the default', values(10), `invalid ${policyAt}.validValues`],
    ['a range in steps', range({ min: 10, max: 80, step: 10 }), 'ok'],
    ['a range above the default', range({ min: 21 }), `range ${policyAt}.validRange.min`],
    ['a range below the default', range({ min: 1, max: 19 }), `range ${policyAt}.validRange.max`],
    ['steps that miss the default', range({ min: 10, step: 7 }), `range ${policyAt}.validRange.step`],
    ['a step of nothing', range({ min: 10, step: 0 }), `range ${policyAt}.validRange.step`],
  ].map((row) => [...row, gatesOn]),
);
