import type { Conversion } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';
import { DEFAULT_USAGES } from './certificates.js';

export const CERTIFICATES: Conversion[] = [
  {
    kinds: ['CertificateSigningRequest'],
    from: ['certificates.k8s.io/v1beta1'],
    to: ['certificates.k8s.io/v1'],
    keeps: { spec: { usages: DEFAULT_USAGES }, 'status.conditions[]': { status: 'True' } },
    convert: (request) => request.each('spec').forEach(convertSpec),
  },
];

function convertSpec(spec: Draft): void {
  const usages = spec.get('usages');
  if (Array.isArray(usages) && new Set(usages).size < usages.length) spec.set('usages', [...new Set(usages)]);
  if (spec.has('signerName')) return;
  spec.refuse(
    'signerName',
    'required',
    'is required in v1, and only you can choose it; "kubernetes.io/kube-apiserver-client" signs for users',
  );
}
