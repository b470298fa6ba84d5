import { live, states } from '../../support/readiness.js';

const address = { 'status.loadBalancer.ingress': [{ ip: '192.0.2.1' }] };
const service = (name, type = 'ClusterIP') =>
  live('v1', 'Service', { metadata: { name }, spec: { type, selector: { app: name } }, status: { loadBalancer: {} } });
const endpoints = (name, list = 'addresses', namespace = 'shop') =>
  live('v1', 'Endpoints', { metadata: { name, namespace }, subsets: [{ [list]: [{ ip: '10.0.0.1' }] }] });
const slice = (name, ready?) =>
  live('discovery.k8s.io/v1', 'EndpointSlice', {
    metadata: { name: `${name}-x7k2p`, labels: { 'kubernetes.io/service-name': name } },
    addressType: 'IPv4',
    endpoints: [{ addresses: ['10.0.0.1'], conditions: { ready } }],
  });

states('a Service', service('web'), [
  ['inside the cluster', {}, 'ready'],
  ['waiting for its load balancer', { 'spec.type': 'LoadBalancer' }, 'progressing'],
  ['with its load balancer', { 'spec.type': 'LoadBalancer', ...address }, 'ready'],
  ['with an endpoint', {}, 'ready', [slice('web', true)]],
  ['without', {}, 'progressing', [slice('api', true)]],
  ['without a selector', { 'spec.selector': undefined }, 'ready', []],
  ['that is only a name', { 'spec.type': 'ExternalName' }, 'ready', []],
]);

const to = (name) => ({ service: { name, port: { number: 80 } } });
const action = { service: { name: 'ssl-redirect', port: { name: 'use-annotation' } } };
const ingress = live('networking.k8s.io/v1', 'Ingress', {
  spec: { rules: [{ host: 'a.example.com' }, { http: { paths: [{ backend: to('web') }] } }] },
  status: { loadBalancer: { ingress: [{ hostname: 'lb.example.com' }] } },
});
const old = { apiVersion: 'extensions/v1beta1', spec: { backend: { serviceName: 'api', servicePort: 80 } } };

states('an Ingress', ingress, [
  ['with an address', {}, 'ready'],
  ['without', { 'status.loadBalancer': {} }, 'progressing'],
  ['with Endpoints', {}, 'ready', [service('web'), endpoints('web')]],
  ['with Endpoints that are not ready', {}, 'progressing', [service('web'), endpoints('web', 'notReadyAddresses')]],
  ['with Endpoints in another namespace', {}, 'progressing', [service('web'), endpoints('web', 'addresses', 'lab')]],
  ['with one ready slice', {}, 'ready', [service('web'), slice('web', false), slice('web', true)]],
  ['with a slice that does not say', {}, 'ready', [slice('web')]],
  ['with a slice that is not ready', {}, 'progressing', [service('web'), slice('web', false)]],
  ['with an empty slice', {}, 'progressing', [{ ...slice('web'), endpoints: null }]],
  ['with only its Service', {}, 'progressing', [service('web')]],
  ['with nothing', {}, 'progressing', []],
  ['with an ExternalName', {}, 'ready', [service('web', 'ExternalName')]],
  ['with a default backend unserved', { 'spec.defaultBackend': to('api') }, 'progressing', [endpoints('web')]],
  [
    'with a resource for a backend',
    { spec: { defaultBackend: { resource: { kind: 'Bucket', name: 'a' } } } },
    'ready',
    [],
  ],
  ['with an action', { 'spec.defaultBackend': action }, 'ready', [endpoints('web')]],
  ['with an action and an unserved backend', { 'spec.defaultBackend': action }, 'progressing', []],
  [
    'with an old action',
    { ...old, spec: { backend: { serviceName: 'a', servicePort: 'use-annotation' } } },
    'ready',
    [],
  ],
  ['of extensions/v1beta1', old, 'ready', [endpoints('api')]],
  ['of extensions/v1beta1, unserved', old, 'progressing', [endpoints('web')]],
]);
