/** The JSON merge patch that kubectl and Helm send for a custom resource. Lists are replaced whole. */
import { definedIn, equal, type Fields, isObject, own } from '../core/values.js';
import { asObject, hasFields } from './merged-lists.js';

/** Removes what `previous` had and `manifest` has not, and sets whatever `manifest` says that `current` does not. */
export function mergePatch(previous: Fields, manifest: Fields, current: Fields): Fields {
  const patch = new Map<string, unknown>();
  for (const [key] of definedIn(previous)) if (own(manifest, key) === undefined) patch.set(key, null);
  for (const [key, value] of definedIn(manifest)) {
    const [was, is] = [own(previous, key), own(current, key)];
    if (isObject(value)) {
      const inner = mergePatch(asObject(was), value, asObject(is));
      if (!isObject(is) || hasFields(inner)) patch.set(key, inner);
    } else if (!equal(value, value === null ? was : is)) patch.set(key, value);
  }
  return Object.fromEntries(patch);
}
