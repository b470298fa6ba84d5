import { verdicts } from '../../../support/rules.js';

const crd = {
  apiVersion: 'apiextensions.k8s.io/v1beta1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'pools.example.com' },
  spec: { group: 'example.com', names: { plural: 'pools', kind: 'Pool' }, version: 'v1' },
};
const OK = 'warns deprecated apiVersion';
const root = 'spec.validation.openAPIV3Schema';
const typed = { type: 'object' };
const v1 = { name: 'v1', served: true, storage: true };
const v2 = { name: 'v2', served: false, storage: false };
const own = { ...v1, schema: { openAPIV3Schema: typed } };
const pruned = { 'spec.preserveUnknownFields': false };
const converted = { 'spec.conversion': { strategy: 'Webhook', webhookClientConfig: { url: 'https://example.com' } } };

verdicts(
  'a v1beta1 CRD',
  crd,
  [
    ['with neither scope nor schema', {}, OK],
    ['with no version', { 'spec.version': undefined }, 'required spec.versions'],
    ['whose version comes first', { 'spec.versions': [v1, v2] }, OK],
    ['whose version comes second', { 'spec.versions': [v2, v1] }, 'invalid spec.version'],
    ['with a schema for one version', { 'spec.versions': [own, v2] }, OK],
    ['with the same schema in each', { 'spec.versions': [own] }, 'invalid spec.versions'],
    ['with a shared one too', { 'spec.versions': [own, v2], [root]: typed }, 'forbidden spec.validation'],
    ['with a loose schema', { [root]: { properties: { a: { type: 'text' } } } }, OK],
    ['with a loose schema that prunes', { ...pruned, [root]: {} }, `required ${root}.type`],
    [
      'with a loose schema and an extension',
      { [root]: { properties: { a: { 'x-kubernetes-int-or-string': true } } } },
      `required ${root}.type`,
    ],
    ['that prunes without a schema', pruned, `required ${root}`],
    ['with a default', { [`${root}.properties.a.default`]: 1 }, `forbidden ${root}.properties[a].default`],
    ['with the type null', { [`${root}.type`]: 'null' }, `forbidden ${root}.type`],
    ['with status and a junctor', { 'spec.subresources.status': {}, [`${root}.not`]: {} }, `forbidden ${root}.not`],
    ['that converts and prunes', { ...converted, ...pruned, [root]: typed }, OK],
    ['that converts without pruning', converted, 'invalid spec.conversion.strategy'],
  ].map((row) => [...row, { kubernetes: '1.21' }]),
);
