/** `kubectl apply`, which keeps the manifest in an annotation, and so knows next time what has been dropped from it. */

import { LAST_APPLIED } from '../cluster/index.js';
import { canonical, type Fields, isObject, mapMembers } from '../core/values.js';
import { type Applier, annotationOf, type Manifest, withEntries } from './applier.js';
import { sendPatch } from './three-way.js';

const tool = 'kubectl apply';
const fieldManager = 'kubectl-client-side-apply';

export const clientSide: Applier = {
  tool,
  install: ({ manifest }) => ({ verb: 'create', body: withoutNulls(annotated(manifest)), fieldManager }),
  update(update) {
    const { manifest, stored } = update;
    const previous = lastApplied(stored) ?? {};
    return sendPatch(update, { tool, previous, manifest: annotated(manifest), stored, options: { fieldManager } });
  },
};

export function lastApplied(object: Manifest): Manifest | undefined {
  try {
    const manifest: unknown = JSON.parse(annotationOf(object, LAST_APPLIED) ?? 'null');
    return isObject(manifest) && isObject(manifest['metadata']) ? (manifest as Manifest) : undefined;
  } catch {
    return undefined;
  }
}

/** The text is Go's, to the byte, since it counts towards the limit on the size of annotations. */
function annotated(manifest: Manifest): Manifest {
  const text = canonical(withEntries(manifest, 'annotations', { [LAST_APPLIED]: undefined })).replace(
    /[<>&\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return withEntries(manifest, 'annotations', { [LAST_APPLIED]: `${text}\n` });
}

function withoutNulls(value: unknown): unknown {
  const isList = Array.isArray(value);
  return mapMembers(value, (member) => (member === null && !isList ? undefined : withoutNulls(member))) as Fields;
}
