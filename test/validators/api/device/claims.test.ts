import { on, verdicts } from '../../../support/rules.js';

const firstAvailable = [{ name: 'large', deviceClassName: 'gpu' }];
const claim = {
  apiVersion: 'resource.k8s.io/v1',
  kind: 'ResourceClaim',
  metadata: { name: 'gpus' },
  spec: {
    devices: {
      requests: [
        { name: 'main', exactly: { deviceClassName: 'gpu' } },
        { name: 'spare', firstAvailable },
      ],
    },
  },
};
const exactly = (fields) => ({ 'spec.devices.requests.0.exactly': { deviceClassName: 'gpu', ...fields } });
const toleration = (fields) => exactly({ tolerations: [{ operator: 'Exists', ...fields }] });
const selector = (expression) => exactly({ selectors: [{ cel: { expression } }] });
const at = 'spec.devices.requests[0]';
const valued = toleration({ value: 'a' });
const valueAt = `${at}.exactly.tolerations[0].value`;
const taints = (minor, DRADeviceTaints) => ({ ...on(minor), featureGates: { DRADeviceTaints } });

verdicts('device requests', claim, [
  ['one of each sort', {}, 'ok'],
  ['neither sort', { 'spec.devices.requests.0.exactly': undefined }, `required ${at}`],
  ['both sorts', { 'spec.devices.requests.0.firstAvailable': firstAvailable }, `forbidden ${at}.firstAvailable`],
  ['all devices', exactly({ allocationMode: 'All', count: 0 }), 'ok'],
  ['all two devices', exactly({ allocationMode: 'All', count: 2 }), `forbidden ${at}.exactly.count`],
  ['a selector', selector('true'), 'ok'],
  ['half a selector', selector('true &&'), `cel ${at}.exactly.selectors[0].cel.expression`],
  ['an empty selector', selector(''), `required ${at}.exactly.selectors[0].cel.expression`],
  ['tolerating anything', toleration({}), 'ok'],
  ['Exists with a value', valued, `forbidden ${valueAt}`],
  ['the same on 1.35', valued, `warns ignored ${valueAt}`, on(35)],
  ['the same with its gate on', valued, `forbidden ${valueAt}`, taints(35, true)],
  ['the same on 1.36 with its gate off', valued, `warns ignored ${valueAt}`, taints(36, false)],
]);

const constraint = (fields) => ({ 'spec.devices.constraints': [fields] });
const matching = (...requests) => constraint({ matchAttribute: 'example.com/numa', requests });
const parameters = (value) => ({ 'spec.devices.config': [{ opaque: { driver: 'gpu', parameters: value } }] });
const constraintAt = 'spec.devices.constraints[0]';
const parametersAt = 'spec.devices.config[0].opaque.parameters';

verdicts('constraints and configuration', claim, [
  ['known requests', matching('main', 'spare', 'spare/large'), 'ok'],
  ['an unknown request', matching('main/large'), `not-found ${constraintAt}.requests[0]`],
  ['no attribute', constraint({}), `required ${constraintAt}.matchAttribute`],
  ['no domain', constraint({ matchAttribute: 'numa' }), `format ${constraintAt}.matchAttribute`],
  ['a distinct attribute', constraint({ distinctAttribute: 'example.com/numa' }), 'ok'],
  ['one without a domain', constraint({ distinctAttribute: 'numa' }), `format ${constraintAt}.distinctAttribute`],
  ['10 KiB of parameters', parameters({ a: 'x'.repeat(10_232) }), 'ok'],
  ['more', parameters({ a: 'x'.repeat(10_233) }), `too-long ${parametersAt}`],
  ['a list of parameters', parameters([]), `type ${parametersAt}`],
  ['no parameters', parameters(null), `required ${parametersAt}`],
]);

const flat = (fields) => ({ 'spec.devices.requests': [{ name: 'main', ...fields }] });

verdicts('requests in v1beta1', { ...claim, apiVersion: 'resource.k8s.io/v1beta1' }, [
  ['alternatives', flat({ firstAvailable, count: 0 }), 'warns disabled apiVersion'],
  ['alternatives and a count', flat({ firstAvailable, count: 1 }), `forbidden ${at}.count`],
  ['no class', flat({}), `required ${at}.deviceClassName`],
]);
