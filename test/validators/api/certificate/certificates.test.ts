import { objectsIn } from '../../../../scripts/compare/objects.js';
import { verdicts } from '../../../support/rules.js';

const seeds = objectsIn('test/seeds/certificates.yaml');
const request = seeds[0];
const bundle = seeds.at(-1);
const pem = atob(request.spec.request);
const authority = bundle.spec.trustBundle;
const holding = (text) => ({ 'spec.request': btoa(text) });
const legacy = { 'spec.signerName': 'kubernetes.io/legacy-unknown' };

verdicts('signing requests', request, [
  ['as openssl writes it', {}, 'ok'],
  ['with text around it and CRLF', holding(`a request\n${pem}end`.replaceAll('\n', '\r\n')), 'ok'],
  ['encoded twice', holding(btoa(pem)), 'format spec.request'],
  ['cut short', holding(pem.replace(/.{4}\n-----END/, '\n-----END')), 'format spec.request'],
  ['a certificate', holding(authority), 'format spec.request'],
  ['a certificate, relabelled', holding(authority.replaceAll('CATE', 'CATE REQUEST')), 'format spec.request'],
  ['not base64', { 'spec.request': pem }, 'format spec.request'],
  ['a signer without a domain', { 'spec.signerName': 'example/signer' }, 'format spec.signerName'],
  ['the legacy signer', legacy, 'invalid spec.signerName'],
  [
    'the same in v1beta1',
    { ...legacy, apiVersion: 'certificates.k8s.io/v1beta1', 'spec.usages': ['other'] },
    'warns deprecated apiVersion',
    { kubernetes: '1.21' },
  ],
  ['no usages', { 'spec.usages': undefined }, 'required spec.usages'],
  ['ten minutes', { 'spec.expirationSeconds': 600 }, 'ok'],
  ['less', { 'spec.expirationSeconds': 599 }, 'range spec.expirationSeconds'],
]);

verdicts('trust bundles', bundle, [
  ['an authority', {}, 'warns disabled apiVersion'],
  ['the same one twice', { 'spec.trustBundle': authority + authority }, 'format spec.trustBundle'],
  ['a request', { 'spec.trustBundle': pem }, 'format spec.trustBundle'],
  ['a name without the signer', { 'metadata.name': 'roots' }, 'format metadata.name'],
]);
