/** Which objects a selector of kustomize may take. In doubt it takes more, since names and labels change on the way. */
import type { TypeMeta } from '../core/kind-facts.js';
import { type Fields, isObject } from '../core/values.js';
import { compilePattern } from '../go/patterns.js';
import { identify } from '../project/index.js';
import { splitVersion } from './references.js';

/** An object in a file that a kustomization lists. */
export interface Resource {
  /** The real path. */
  file: string;
  object: Fields;
  type: TypeMeta;
  name: string;
  /** The `apiVersion` that it is about to get, if any. */
  destination?: string | undefined;
}

/** A selector's fields are patterns, and one that is left out takes all. */
export function matches(pattern: unknown, text: string): boolean {
  if (typeof pattern !== 'string' || pattern === '' || pattern === text) return true;
  return !/^[\w-]+$/.test(pattern) && (compilePattern(`^(?:${pattern})$`)?.test(text) ?? true);
}

/** A strategic merge patch with no target is for the object that it names. */
export function selectorOf(patch: unknown): Fields | undefined {
  const { apiVersion, kind, name } = identify(patch);
  return kind ? { apiVersion, kind, name } : undefined;
}

export function selectedBy(selector: unknown, resources: Resource[]): Resource[] {
  if (!isObject(selector)) return [];
  const ofType = resources.filter(({ type }) =>
    Object.entries({ ...type, ...splitVersion(type.apiVersion) }).every(([key, text]) => matches(selector[key], text)),
  );
  const named = ofType.filter(({ name }) => matches(selector['name'], name));
  // A kustomization below may have given the name a prefix or a suffix.
  return named.length > 0 ? named : ofType.filter(({ name }) => String(selector['name']).includes(name));
}
