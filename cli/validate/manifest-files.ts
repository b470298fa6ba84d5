/** Tells manifests from the other YAML and JSON of a repository. */
import { isObject } from '../../validators/core/values.js';
import type { Manifest } from '../../validators/yaml/manifests.js';
import { type Input, manifestsIn } from '../inputs/input.js';

/** An object that lacks only its `kind`, or only its `apiVersion`, is still meant as a manifest. */
export function seemsManifest({ object, source }: Manifest): boolean {
  if (object === undefined)
    return source.text === '' || /(?:^|[{,])[ \t\u00a0]*["']?apiVersion["']? *:|^kind:/m.test(source.text);
  const first: unknown = Array.isArray(object) ? object[0] : object;
  if (!isObject(first)) return false;
  const { apiVersion, kind, metadata } = first;
  if (kind === 'Kustomization' && apiVersion === undefined) return false;
  if (typeof apiVersion === 'string' && apiVersion.startsWith('kustomize.config.k8s.io/')) return false;
  return [apiVersion, kind, metadata].filter((field) => field !== undefined).length >= 2;
}

export function holdsManifest(input: Input): boolean {
  for (const manifest of manifestsIn(input)) if (seemsManifest(manifest)) return true;
  return false;
}
