import { changed, verdicts } from '../../../support/rules.js';

const schema = {
  openAPIV3Schema: { type: 'object', properties: { size: { type: 'integer' }, spec: { type: 'object' } } },
};
const v1 = { name: 'v1', served: true, storage: true, schema };
const v2 = { ...v1, name: 'v2', storage: false };
const crd = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'pools.example.com' },
  spec: { group: 'example.com', names: { plural: 'pools', kind: 'Pool' }, scope: 'Namespaced', versions: [v1] },
};
const [set, at] = ['spec.versions.0', 'spec.versions[0]'];

verdicts('the names of a CRD', crd, [
  ['the plural and the group', {}, 'ok'],
  ['another name', { 'metadata.name': 'pool.example.com' }, 'invalid metadata.name'],
  ['a generated name', { metadata: { generateName: 'pools' } }, 'invalid metadata.name'],
  ['a prefix beside the name', { 'metadata.generateName': 'pools' }, 'forbidden metadata.generateName'],
  ['a group without a dot', { 'spec.group': 'example', 'metadata.name': 'pools.example' }, 'format spec.group'],
  ['a list kind', { 'spec.names.listKind': 'Pools' }, 'ok'],
  ['the kind as list kind', { 'spec.names.listKind': 'Pool' }, 'invalid spec.names.listKind'],
  ['a kind with room for "List"', { 'spec.names.kind': 'K'.repeat(59) }, 'ok'],
  ['a kind without', { 'spec.names.kind': 'K'.repeat(60) }, 'required spec.names.listKind'],
  ['no scope', { 'spec.scope': undefined }, 'required spec.scope'],
]);

const approval = 'metadata.annotations[api-approved.kubernetes.io]';
const approved = (text) => ({ 'metadata.annotations': { 'api-approved.kubernetes.io': text } });

verdicts('approval', changed(crd, { 'spec.group': 'a.k8s.io', 'metadata.name': 'pools.a.k8s.io' }), [
  ['none', {}, `required ${approval}`],
  ['none, in x-k8s.io', { 'spec.group': 'x-k8s.io', 'metadata.name': 'pools.x-k8s.io' }, 'ok'],
  ['a URL', approved('https://example.com/pull/1'), 'ok'],
  ['a waiver', approved('unapproved, an experiment'), 'ok'],
  ['other text', approved('yes'), `format ${approval}`],
]);

const scale = (specReplicasPath) => ({
  [`${set}.subresources.scale`]: { specReplicasPath, statusReplicasPath: '.status.size' },
});
const column = (jsonPath) => ({ [`${set}.additionalPrinterColumns`]: [{ name: 'Size', type: 'integer', jsonPath }] });

verdicts('versions', crd, [
  ['two', { 'spec.versions': [v1, v2] }, 'ok'],
  ['none', { 'spec.versions': [] }, 'required spec.versions'],
  ['none stored', { 'spec.versions': [v2] }, 'invalid spec.versions'],
  ['none stored, in a patch', { spec: { versions: [v2] } }, 'invalid spec.versions', { as: 'patch' }],
  ['left out of a patch', { spec: { names: { shortNames: ['pl'] } } }, 'ok', { as: 'patch' }],
  ['two stored', { 'spec.versions': [v1, { ...v2, storage: true }] }, 'invalid spec.versions'],
  ['two of one name', { 'spec.versions': [v1, { ...v2, name: 'v1' }] }, 'duplicate spec.versions[1].name'],
  ['no schema', { [`${set}.schema`]: undefined }, `required ${at}.schema`],
  ['a warning', { [`${set}.deprecated`]: true, [`${set}.deprecationWarning`]: 'old' }, 'ok'],
  ['a warning alone', { [`${set}.deprecationWarning`]: 'old' }, `forbidden ${at}.deprecationWarning`],
  ['a scale', scale('.spec.size'), 'ok'],
  ['a scale outside the spec', scale('.size'), `format ${at}.subresources.scale.specReplicasPath`],
  ['a column', column('.size'), 'ok'],
  ['a column without its dot', column('size'), `format ${at}.additionalPrinterColumns[0].jsonPath`],
  ['unknown fields kept', { 'spec.preserveUnknownFields': true }, 'invalid spec.preserveUnknownFields'],
]);

const selectableFields = [{ jsonPath: '.size' }];
const selecting = (jsonPath) => ({ [`${set}.selectableFields`]: [{ jsonPath }] });
const described = changed(v2, { 'schema.openAPIV3Schema.description': 'newer' });
const beside = (other) => ({ 'spec.versions': [{ ...v1, selectableFields }, other] });

verdicts('selectable fields', crd, [
  ['an integer', selecting('.size'), 'ok'],
  ['an object', selecting('.spec'), `invalid ${at}.selectableFields[0].jsonPath`],
  ['an undeclared field', selecting('.colour'), `invalid ${at}.selectableFields[0].jsonPath`],
  ['brackets', selecting("['size']"), `invalid ${at}.selectableFields[0].jsonPath`],
  ['behind the gate', selecting('.colour'), `warns ignored ${at}.selectableFields`, { kubernetes: '1.30' }],
  ['past the gate', selecting('.size'), 'ok', { kubernetes: '1.31' }],
  ['shared, like the schema', beside({ ...v2, selectableFields }), 'ok'],
  ['shared, unlike the schema', beside({ ...described, selectableFields }), `invalid ${at}.selectableFields`],
  ['separate, like the schema', beside(described), 'ok'],
  ['separate, unlike the schema', beside(v2), `invalid ${at}.selectableFields`],
]);

const clientConfig = { url: 'https://example.com/convert' };
const webhook = { clientConfig, conversionReviewVersions: ['v1'] };
const hook = 'spec.conversion.webhook';

verdicts('conversion', changed(crd, { 'spec.conversion': { strategy: 'Webhook', webhook } }), [
  ['by a webhook', {}, 'ok'],
  ['without it', { [hook]: undefined }, `required ${hook}`],
  ['without its client', { [`${hook}.clientConfig`]: undefined }, `required ${hook}.clientConfig`],
  ['without reviews', { [`${hook}.conversionReviewVersions`]: [] }, `required ${hook}.conversionReviewVersions`],
  ['unknown reviews', { [`${hook}.conversionReviewVersions`]: ['v2'] }, `invalid ${hook}.conversionReviewVersions`],
  ['None, with a webhook', { 'spec.conversion.strategy': 'None' }, `forbidden ${hook}`],
  ['None, with an empty one', { 'spec.conversion': { strategy: 'None', webhook: {} } }, 'ok'],
]);
