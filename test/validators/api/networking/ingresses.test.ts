import { on, verdicts } from '../../../support/rules.js';

const ingressOf = (apiVersion, route) => ({
  apiVersion,
  kind: 'Ingress',
  metadata: { name: 'web' },
  spec: { rules: [{ host: 'example.com', http: { paths: [route] } }] },
});
const service = { name: 'web', port: { number: 80 } };
const resource = { apiGroup: 'example.com', kind: 'Bucket', name: 'art' };
const ingress = ingressOf('networking.k8s.io/v1', { path: '/', pathType: 'Prefix', backend: { service } });
const ROUTE = 'spec.rules[0].http.paths[0]';
const route = (changes) =>
  Object.fromEntries(Object.entries(changes).map(([key, value]) => [`spec.rules.0.http.paths.0.${key}`, value]));
const host = (name) => ({ 'spec.rules.0.host': name });

verdicts('hosts and paths', ingress, [
  ['no route', { 'spec.rules': [] }, 'required spec.rules'],
  ['only a default', { spec: { defaultBackend: { service } } }, 'ok'],
  ['only a host', { 'spec.rules.0.http': undefined }, 'ok'],
  ['no paths', { 'spec.rules.0.http.paths': [] }, 'required spec.rules[0].http.paths'],
  ['a wildcard', host('*.example.com'), 'ok'],
  ['a bare wildcard', host('*'), 'format spec.rules[0].host'],
  ['an address', host('192.0.2.1'), 'format spec.rules[0].host'],
  ['an address for TLS', { 'spec.tls': [{ hosts: ['192.0.2.1'] }] }, 'ok'],
  ['an empty host for TLS', { 'spec.tls': [{ hosts: [''] }] }, 'format spec.tls[0].hosts[0]'],
  ['an ill-formed Secret', { 'spec.tls': [{ secretName: 'edge/tls' }] }, 'format spec.tls[0].secretName'],
  ['no path type', route({ pathType: undefined }), `required ${ROUTE}.pathType`],
  ['no prefix', route({ path: undefined }), `required ${ROUTE}.path`],
  ['no path of its own type', route({ path: undefined, pathType: 'ImplementationSpecific' }), 'ok'],
  ['a relative path', route({ path: 'api', pathType: 'ImplementationSpecific' }), `format ${ROUTE}.path`],
  ['a prefix with dots', route({ path: '/.well-known/..a' }), 'ok'],
  ['a prefix that steps back', route({ path: '/a/..' }), `format ${ROUTE}.path`],
  ['a doubled slash', route({ path: '/a//b' }), `format ${ROUTE}.path`],
]);

const BACKEND = `${ROUTE}.backend`;

verdicts('backends', ingress, [
  ['a resource', route({ backend: { resource } }), 'ok'],
  [
    'a resource with an empty group',
    route({ backend: { resource: { ...resource, apiGroup: '' } } }),
    `format ${BACKEND}.resource.apiGroup`,
  ],
  ['nothing', route({ backend: {} }), `required ${BACKEND}.service`],
  ['both', route({ 'backend.resource': resource }), `forbidden ${BACKEND}.resource`],
  [
    'both in a patch',
    { spec: { defaultBackend: { service, resource } } },
    'forbidden spec.defaultBackend.resource',
    { as: 'patch' },
  ],
  ['a named port', route({ 'backend.service.port': { name: 'http' } }), 'ok'],
  ['an empty port', route({ 'backend.service.port': {} }), `required ${BACKEND}.service.port.number`],
  ['a name and a number', route({ 'backend.service.port.name': 'http' }), `forbidden ${BACKEND}.service.port.number`],
  ['a leading digit until 1.35', route({ 'backend.service.name': '3scale' }), `format ${BACKEND}.service.name`, on(35)],
  ['a leading digit from 1.36', route({ 'backend.service.name': '3scale' }), 'ok', on(36)],
]);

const CLASS = 'metadata.annotations[kubernetes.io/ingress.class]';
const classes = (field) => ({
  'metadata.annotations': { 'kubernetes.io/ingress.class': 'edge' },
  'spec.ingressClassName': field,
});

verdicts('the class of an Ingress', ingress, [
  ['annotated', classes(undefined), `warns deprecated ${CLASS}`],
  ['named twice until 1.26', classes('edge'), `forbidden ${CLASS}`, on(26)],
  ['named twice from 1.27', classes('edge'), 'ok', on(27)],
  ['named differently', classes('inner'), `invalid ${CLASS}`],
  ['empty', { 'spec.ingressClassName': '' }, 'format spec.ingressClassName'],
]);

const beta = ingressOf('extensions/v1beta1', { backend: { serviceName: 'web', servicePort: 80 } });
const BETA = 'warns deprecated apiVersion';

verdicts('Ingress in v1beta1', beta, [
  ['no route', { 'spec.rules': [] }, 'required spec.rules', on(21)],
  ['a default without a port', { 'spec.backend': { serviceName: 'web' } }, 'required spec.backend.servicePort', on(21)],
  ['a quoted port', route({ 'backend.servicePort': '80' }), `format ${BACKEND}.servicePort`, on(21)],
  ['the same under a wildcard', { ...route({ 'backend.servicePort': '80' }), ...host('*.example.com') }, BETA, on(21)],
  ['the same on 1.17', { ...route({ 'backend.servicePort': '80' }), ...host('*.example.com') }, BETA, on(17)],
  ['a resource on 1.18', route({ backend: { resource } }), `forbidden ${BACKEND}.resource`, on(18)],
  ['a resource from 1.19', route({ backend: { resource } }), BETA, on(19)],
  ['a resource and a service', route({ 'backend.resource': resource }), `forbidden ${BACKEND}.resource`, on(21)],
  ['an unknown path type', route({ pathType: 'Regex' }), `enum ${ROUTE}.pathType`, on(21)],
  ['an ill-formed Secret', { 'spec.tls': [{ secretName: 'edge/tls' }] }, BETA, on(21)],
  ['a POSIX expression', route({ path: '/v[0-9]+(/|$)' }), BETA, on(17)],
  ["Perl's until 1.18", route({ path: '/v\\d+' }), `format ${ROUTE}.path`, on(18)],
  ["Perl's from 1.19", route({ path: '/v\\d+' }), BETA, on(19)],
]);

const ingressClass = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  metadata: { name: 'edge' },
  spec: { controller: 'example.com/edge', parameters: resource },
};
const scoped = { 'spec.parameters.scope': 'Namespace' };
const namespace = { 'spec.parameters.namespace': 'edge' };

verdicts('IngressClass', ingressClass, [
  ['a controller without a domain', { 'spec.controller': 'edge' }, 'format spec.controller'],
  ['a long controller', { 'spec.controller': `a/${'b'.repeat(249)}` }, 'too-long spec.controller'],
  ['parameters in a namespace', { ...scoped, ...namespace }, 'ok'],
  ['the scope alone', scoped, 'required spec.parameters.namespace', on(22)],
  ['the scope alone, before its gate', scoped, 'warns ignored spec.parameters.scope', on(21)],
  ['the namespace alone', namespace, 'forbidden spec.parameters.namespace'],
]);
