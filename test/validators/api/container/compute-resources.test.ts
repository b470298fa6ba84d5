import { app, containerVerdicts, helper, specVerdicts, templateVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const asks = (requests, limits?) => ({ resources: { requests, limits } });
const gpu = (count) => ({ 'example.com/gpu': count });
const pages = (amount, size = '2Mi') => ({ [`hugepages-${size}`]: amount });

containerVerdicts("a container's resources", [
  ['a request at its limit', asks({ memory: '1024Mi' }, { memory: '1Gi' }), 'ok'],
  ['a request above its limit', asks({ memory: '1025Mi' }, { memory: '1Gi' }), 'invalid resources.requests[memory]'],
  [
    'a request above its limit in a patch',
    asks({ cpu: 2 }, { cpu: 1 }),
    'invalid resources.requests[cpu]',
    { as: 'patch' },
  ],
  ['a difference that rounding removes', asks({ cpu: '0.0009' }, { cpu: '0.0001' }), 'ok'],
  ['a negative amount', asks({ cpu: -1 }), 'range resources.requests[cpu]'],
  ['an unknown resource', asks({}, { gpu: 1 }), 'format resources.limits[gpu]'],
  ['a fraction of a resource of kubernetes.io', asks({ 'kubernetes.io/share': 0.5 }), 'ok'],
  ['an extended limit', asks({}, gpu(1)), 'ok'],
  ['an extended request alone', asks(gpu(1)), 'required resources.limits[example.com/gpu]'],
  ['an extended request below its limit', asks(gpu(1), gpu(2)), 'invalid resources.requests[example.com/gpu]'],
  ['a fraction of an extended resource', asks({}, gpu('500m')), 'invalid resources.limits[example.com/gpu]'],
  ['huge pages with cpu', asks({ cpu: 0 }, pages('4Mi')), 'ok'],
  ['huge pages alone', asks({}, pages('4Mi')), 'forbidden resources'],
  ['part of a page', asks({ cpu: 1 }, pages('3Mi')), 'invalid resources.limits[hugepages-2Mi]', on(21)],
  ['part of a page, while that was allowed', asks({ cpu: 1 }, pages('3Mi')), 'ok', on(20)],
  ['pages of no size', asks({ cpu: 1 }, pages('2Mi', 'big')), 'invalid resources.limits[hugepages-big]'],
]);

const twoSizes = { 'containers.0.resources.limits': { cpu: 1, ...pages('2Mi'), ...pages('1Gi', '1Gi') } };
const using = (container, requests, limits?) => ({ ...container, ...asks(requests, limits) });
const both = [using(app, { cpu: 1 }), using(helper, { cpu: 1 })];
const sidecar = { ...using(helper, { cpu: 1 }), restartPolicy: 'Always' };
const job = using({ name: 'job', image: 'job' }, { cpu: 2 });
const limitOnly = { ...asks({ cpu: 1 }), containers: [using(app, {}, { cpu: 2 })] };
const overLimit = { ...asks({}, { cpu: 1 }), containers: both };
const hugeOnly = { ...asks({}, pages('2Mi')), containers: both };

specVerdicts("a Pod's resources", [
  ['two page sizes', twoSizes, 'ok', on(19)],
  ['two page sizes too early', twoSizes, 'invalid containers', on(18)],
  ['an overhead of huge pages alone', { overhead: pages('2Mi') }, 'forbidden overhead', on(18)],
  ['enough for the containers', { ...asks({ cpu: 2 }), containers: both }, 'ok'],
  ['too little for the containers', { ...asks({ cpu: '1999m' }), containers: both }, 'invalid resources.requests[cpu]'],
  ['too little, before the gate', { ...asks({ cpu: 1 }), containers: both }, 'warns ignored resources', on(33)],
  ['an init container before a sidecar', { ...asks({ cpu: 2 }), initContainers: [job, sidecar] }, 'ok'],
  [
    'an init container beside a sidecar',
    { ...asks({ cpu: 2 }), initContainers: [sidecar, job] },
    'invalid resources.requests[cpu]',
  ],
  ["too little for a container's limit", limitOnly, 'invalid resources.requests[cpu]'],
  ["a limit below the containers' requests", overLimit, 'invalid resources.limits[cpu]'],
  [
    "a limit below a container's",
    { ...asks({}, { cpu: 1 }), containers: [using(app, { cpu: 1 }, { cpu: 2 })] },
    'invalid containers[0].resources.limits[cpu]',
  ],
  ["huge pages beside the containers' cpu", hugeOnly, 'ok'],
  [
    'too few huge pages',
    { ...asks({}, { cpu: 1, ...pages('2Mi') }), containers: [using(app, { cpu: 1 }, pages('4Mi'))] },
    'invalid resources.limits[hugepages-2Mi]',
  ],
  ['an extended resource', asks({}, gpu(1)), 'forbidden resources.limits[example.com/gpu]'],
  ['claims', { resources: { claims: [] } }, 'forbidden resources.claims'],
]);

templateVerdicts("a template's resources, which get no defaults", [
  ["too little for a container's limit", { spec: limitOnly }, 'ok'],
  ["a limit below the containers' requests", { spec: overLimit }, 'ok'],
  ["huge pages beside the containers' cpu", { spec: hugeOnly }, 'forbidden spec.resources'],
  ['two page sizes', { 'spec.containers.0.resources.limits': twoSizes['containers.0.resources.limits'] }, 'ok', on(18)],
]);
