import type { CertificateSigningRequestSpec } from 'kubeshape/input/certificates/v1';
import type { ClusterTrustBundle } from 'kubeshape/input/certificates/v1beta1';
import { conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { dnsSubdomain } from '../../formats/names.js';

/** In v1beta1. v1 has no default. */
export const DEFAULT_USAGES = ['digital signature', 'key encipherment'];

export function signerIsNotLegacy({ signerName }: Partial<CertificateSigningRequestSpec>, at: Report): void {
  if (signerName === 'kubernetes.io/legacy-unknown') {
    at.invalid('signerName', 'must name a real signer; only certificates.k8s.io/v1beta1 takes the legacy one');
  }
}

export function bundleIsNamedForItsSigner({ metadata, spec }: ClusterTrustBundle, at: Report): void {
  const name = metadata.name || (metadata.generateName && `${metadata.generateName}x`);
  const prefix = spec.signerName ? `${spec.signerName.replaceAll('/', ':')}:` : '';
  if (name && !(name.startsWith(prefix) && conforms(name.slice(prefix.length), dnsSubdomain))) {
    const start = prefix && `${show(prefix)}, after the signer, and then `;
    at.refuse(['metadata', 'name'], 'format', `must be ${start}${dnsSubdomain.expected}`);
  }
}

export function failureIsTrue({ type, status = 'True' }: { type?: string; status?: string }, at: Report): void {
  if (type === 'Failed') at.oneOf('status', status, ['True']);
}
