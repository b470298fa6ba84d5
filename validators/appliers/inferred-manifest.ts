/** Works out the manifest that made a stored object, where `--cluster` has the object alone. */

import { type FieldSet, fieldsOf, type ManagerEntry, union } from '../cluster/index.js';
import { deepCopy, definedIn, equal, type Fields, isObject, mapMembers, own } from '../core/values.js';
import type { View } from '../model/node.js';
import type { Manifest, Update } from './applier.js';
import { asList, asObject, counterparts, hasFields, viewOfMember } from './merged-lists.js';

/** From the fields that a manager owns. Whoever creates an object also owns its defaults, so those are taken out. */
export function manifestOwnedBy(entries: ManagerEntry[], update: Update): Manifest {
  const owned = entries.map(({ fieldsV1 }) => fieldsV1).reduce(union, undefined);
  return asManifest(owned ? asObject(extract(update.stored, owned, update.resource.view)) : {}, update);
}

/** Where no owners are known: all of the object that a manifest could have said. */
export function fullestManifest(update: Update): Manifest {
  const { metadata, spec, ...rest } = update.stored;
  const { labels, annotations } = metadata;
  // A controller names the volume of nearly every claim.
  const stated = isObject(spec) && rest.kind === 'PersistentVolumeClaim' ? { ...spec, volumeName: undefined } : spec;
  return asManifest({ ...rest, metadata: { labels, annotations }, spec: stated, status: undefined }, update);
}

/** The part of a value that a set of fields covers. An item keeps the keys that identify it. */
function extract(value: unknown, set: FieldSet, view: View, keys: readonly string[] = []): unknown {
  if (!hasFields(set)) return value;
  if (Array.isArray(value)) {
    return value.flatMap((item: unknown) => {
      const [name = ''] = Object.keys(fieldsOf([item], view) ?? {});
      return set[name] ? [extract(item, set[name], viewOfMember(view, 0), view.listKeys)] : [];
    });
  }
  return mapMembers(value, (member, key) => {
    const owned = set[`f:${key}`];
    if (owned) return extract(member, owned, viewOfMember(view, key));
    return keys.includes(String(key)) ? member : undefined;
  });
}

function asManifest(fields: Fields, update: Update): Manifest {
  const { api, resource, manifest } = update;
  const { apiVersion, kind } = manifest;
  const { name, namespace } = manifest.metadata;
  const previous = deepCopy({
    ...fields,
    apiVersion,
    kind,
    metadata: { ...asObject(fields['metadata']), name, namespace },
  });
  // The server moves `stringData` into `data`, and nothing that came that way is ever removed.
  if (kind === 'Secret' && manifest['stringData'] && !manifest['data']) delete (previous as Fields)['data'];
  const defaulted = api.withDefaults(resource, previous);
  dropDefaults(previous, manifest, resource.view, () => equal(api.withDefaults(resource, previous), defaulted));
  return previous as Manifest;
}

/**
 * Takes out each field that the server would put back. Only those that the new manifest lacks make a difference to a
 * patch, so the rest are not tried.
 */
function dropDefaults(previous: Fields, manifest: Fields, view: View, isSameOnceDefaulted: () => boolean): void {
  for (const [key, value] of view.fields ? definedIn(previous) : []) {
    const [member, counterpart] = [viewOfMember(view, key), own(manifest, key)];
    if (counterpart !== undefined && !isObject(value) && !member.patchKey) continue;
    if (Array.isArray(value) && member.patchKey) {
      counterparts(value, asList(counterpart), member.patchKey).forEach((match, i) => {
        if (isObject(match)) dropDefaults(asObject(value[i]), match, viewOfMember(member, 0), isSameOnceDefaulted);
      });
    } else if (!equal(value, counterpart)) {
      delete previous[key];
      if (equal(value, member.default) || isSameOnceDefaulted()) continue;
      previous[key] = value;
      if (isObject(value) && isObject(counterpart)) dropDefaults(value, counterpart, member, isSameOnceDefaulted);
    }
  }
}
