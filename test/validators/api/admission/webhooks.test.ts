import { verdicts } from '../../../support/rules.js';

const webhook = {
  name: 'pods.example.com',
  clientConfig: { url: 'https://example.com' },
  sideEffects: 'None',
  admissionReviewVersions: ['v1'],
  rules: [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] }],
};
const configuration = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  metadata: { name: 'pods' },
  webhooks: [webhook],
};
const at = 'webhooks[0]';
const service = { namespace: 'ops', name: 'hooks' };
const client = (clientConfig) => ({ 'webhooks.0.clientConfig': clientConfig });
const resources = (...names) => ({ 'webhooks.0.rules.0.resources': names });
const lax = { name: webhook.name, clientConfig: { service } };

verdicts('webhooks', configuration, [
  ['a full one', {}, 'ok'],
  ['a name of two parts', { 'webhooks.0.name': 'example.com' }, `format ${at}.name`],
  ['a repeated name', { 'webhooks.1': webhook }, 'duplicate webhooks[1].name'],
  [
    'the same in v1beta1',
    { apiVersion: 'admissionregistration.k8s.io/v1beta1', webhooks: [lax, lax] },
    'warns deprecated apiVersion, warns fails-later webhooks[1].name',
    { kubernetes: '1.21' },
  ],
  ['side effects', { 'webhooks.0.sideEffects': 'Some' }, `enum ${at}.sideEffects`],
  ['the longest timeout', { 'webhooks.0.timeoutSeconds': 30 }, 'ok'],
  ['a longer one', { 'webhooks.0.timeoutSeconds': 31 }, `range ${at}.timeoutSeconds`],
  ['v1 reviews on 1.17', {}, 'ok', { kubernetes: '1.17' }],
  ['v1 reviews on 1.16', {}, `invalid ${at}.admissionReviewVersions`, { kubernetes: '1.16' }],
  ['part of one in a patch', { webhooks: [{ name: webhook.name, timeoutSeconds: 5 }] }, 'ok', { as: 'patch' }],
]);

verdicts('webhook clients', configuration, [
  ['a service', client({ service: { ...service, path: '/a.b/c/' } }), 'ok'],
  ['a relative path', client({ service: { ...service, path: 'a' } }), `format ${at}.clientConfig.service.path`],
  ['no address', client({}), `required ${at}.clientConfig`],
  ['two', client({ service, url: 'https://example.com' }), `forbidden ${at}.clientConfig.service`],
  ['an empty query', client({ url: 'https://[::1]:8443/a?' }), 'ok'],
  ...['http://a', 'https://', 'https://u@a', 'https://a?b', 'https://a#b', 'https://a:b'].map((url) => [
    url,
    client({ url }),
    `format ${at}.clientConfig.url`,
  ]),
]);

verdicts('wildcards in admission rules', configuration, [
  ['among operations', { 'webhooks.0.rules.0.operations.1': '*' }, `invalid ${at}.rules[0].operations`],
  ['all resources and a subresource', resources('*', 'pods/log'), 'ok'],
  ['all resources, then one', resources('*', 'pods'), `invalid ${at}.rules[0].resources`],
  ['one resource, then all', resources('pods', '*'), 'ok'],
  ['everything and more', resources('pods', '*/*'), `invalid ${at}.rules[0].resources`],
  ['all subresources, then one', resources('pods/*', 'pods/log'), `invalid ${at}.rules[0].resources[1]`],
  ['one subresource, then all', resources('pods/log', 'pods/*'), 'ok'],
]);
