import { pathSegment } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { bundleIsNamedForItsSigner, DEFAULT_USAGES, signerIsNotLegacy } from './certificates.js';
import { certificateRequest, signerName, trustAnchors } from './formats.js';

const KEY_USAGES = [
  'any',
  'cert sign',
  'client auth',
  'code signing',
  'content commitment',
  'crl sign',
  'data encipherment',
  'decipher only',
  'digital signature',
  'email protection',
  'encipher only',
  'ipsec end system',
  'ipsec tunnel',
  'ipsec user',
  'key agreement',
  'key encipherment',
  'microsoft sgc',
  'netscape sgc',
  'ocsp signing',
  's/mime',
  'server auth',
  'signing',
  'timestamping',
];

export const signingRequests: Correction = {
  reason: 'A request holds a PKCS #10 request. v1 must name its signer and known usages, where v1beta1 has defaults.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'certificates/*.CertificateSigningRequest': {
      name: pathSegment,
      rules: [finalizersHaveDomain],
    },
    'certificates/*.CertificateSigningRequestSpec': {
      fields: {
        request: { required: true, format: certificateRequest },
        signerName: { format: signerName },
        expirationSeconds: { min: 600 },
      },
    },
    'certificates/v1.CertificateSigningRequestSpec': {
      fields: { signerName: { required: true }, usages: { required: true, unique: true } },
      invariants: [signerIsNotLegacy],
    },
    'certificates/v1beta1.CertificateSigningRequestSpec': {
      fields: {
        usages: { enum: KEY_USAGES, open: true, nonEmpty: true, default: DEFAULT_USAGES },
      },
    },
  },
};

export const trustBundles: Correction = {
  reason: 'A bundle holds the certificates of authorities, and is named for its signer if it has one.',
  evidence: 'dry-run create of v1beta1 on 1.34',
  definitions: {
    'certificates/{v1,v1beta1}.ClusterTrustBundle': {
      name: pathSegment,
      rules: [finalizersHaveDomain, bundleIsNamedForItsSigner],
    },
    'certificates/{v1,v1beta1}.ClusterTrustBundleSpec': {
      fields: {
        signerName: { format: signerName },
        trustBundle: { required: true, format: trustAnchors, maxLength: 1024 * 1024 },
      },
    },
  },
};
