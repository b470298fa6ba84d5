import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from '../../generator/paths.js';
import { objectsIn } from '../../scripts/compare/objects.js';

/** Every object of test/seeds, of built-in and custom kinds. */
export const ALL_SEEDS = objectsIn(join(ROOT, 'test/seeds'));

/** The release on which a seed is valid. */
export function releaseOf({ apiVersion, kind, metadata }) {
  if (kind === 'ResourceSlice' && metadata.name === 'scattered') return '1.36';
  if (apiVersion === 'extensions/v1beta1' && kind !== 'Ingress') return '1.17';
  return /^(?:apiextensions|autoscaling|discovery|extensions|networking|policy)\b.*beta1$/.test(apiVersion) ||
    `${apiVersion} ${kind}` === 'certificates.k8s.io/v1beta1 CertificateSigningRequest'
    ? '1.21'
    : '1.34';
}

/** The built-in seeds that are meant for 1.34. */
export const SEEDS = ALL_SEEDS.filter((seed) => releaseOf(seed) === '1.34' && !seed.apiVersion.includes('example.com'));

/** `apps/v1` for a Deployment */
const moduleOf = ({ apiVersion }) => (apiVersion === 'v1' ? 'core/v1' : apiVersion.replace(/\..*\//, '/'));

/** What the built package has for an object's kind, in `validators` or `schemas`. */
export const shippedFor = (object, folder, suffix = '') =>
  createRequire(import.meta.url)(`kubeshape/${folder}/${moduleOf(object)}`)[object.kind + suffix];

/** A module in which each object is written out as a literal of its type. */
export function asLiterals(objects, side) {
  const lines = objects.map(
    (object, i) =>
      `export const o${i}: ${side}.${moduleOf(object).replace('/', '.')}.${object.kind} = ${JSON.stringify(object)};`,
  );
  return [`import type { ${side} } from 'kubeshape';`, ...lines].join('\n');
}
