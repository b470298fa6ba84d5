import { verdicts } from '../../../support/rules.js';

const range = { apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'bounds' } };
const limit = (type, lists) => ({ 'spec.limits': [{ type, ...lists }] });
const container = (resource, amounts) =>
  limit(
    'Container',
    Object.fromEntries(Object.entries(amounts).map(([list, amount]) => [list, { [resource]: amount }])),
  );
const GPU = 'example.com/gpu';
const LIMIT = 'spec.limits[0]';

verdicts('what is limited', range, [
  ['without a name', { metadata: undefined }, 'ok'],
  ['a type with a domain', limit('example.com/Image', { max: { storage: '1Gi' } }), 'ok'],
  ['an unknown type', limit('Image', {}), `format ${LIMIT}.type`],
  ['one type twice', { 'spec.limits': [{ type: 'Pod' }, { type: 'Pod' }] }, 'duplicate spec.limits[1].type'],
  ["a container's storage", container('storage', { max: '1Gi' }), `format ${LIMIT}.max[storage]`],
  ["a claim's storage", limit('PersistentVolumeClaim', { min: { storage: '1Gi' } }), 'ok'],
  ['a claim without storage', limit('PersistentVolumeClaim', { min: { cpu: 1 } }), `required ${LIMIT}`],
  ["a pod's default", limit('Pod', { default: { cpu: 1 } }), `forbidden ${LIMIT}.default`],
]);

verdicts('bounds', range, [
  ['all equal', container('cpu', { min: 1, defaultRequest: '1000m', default: '1', max: 1 }), 'ok'],
  ['min above max', container('cpu', { min: 2, max: 1 }), `invalid ${LIMIT}.min[cpu]`],
  ['by less than a thousandth', container('cpu', { min: '1.0002', max: '1.0001' }), 'ok'],
  [
    'a request above its limit',
    container('cpu', { defaultRequest: 2, default: 1 }),
    `invalid ${LIMIT}.defaultRequest[cpu]`,
  ],
  ['a default above max', container('cpu', { min: 1, default: 3, max: 2 }), `invalid ${LIMIT}.default[cpu]`],
  ['a device between bounds', container(GPU, { min: 1, max: 2 }), 'ok'],
  [
    'a device requested below max',
    container(GPU, { defaultRequest: 1, max: 2 }),
    `invalid ${LIMIT}.defaultRequest[${GPU}]`,
  ],
  ['the widest ratio', container('cpu', { min: '500m', max: 2, maxLimitRequestRatio: 4 }), 'ok'],
  [
    'a wider one',
    container('cpu', { min: '500m', max: 2, maxLimitRequestRatio: 5 }),
    `invalid ${LIMIT}.maxLimitRequestRatio[cpu]`,
  ],
  ['a ratio below one', container('cpu', { maxLimitRequestRatio: 0.5 }), `range ${LIMIT}.maxLimitRequestRatio[cpu]`],
]);
