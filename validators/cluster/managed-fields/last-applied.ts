/** The annotation of client-side apply, through which the server eases kubectl's move to server-side apply. */
import { canonical, type Fields, isObject } from '../../core/values.js';
import type { Stored } from '../store.js';
import { difference, type FieldSet } from './field-sets.js';
import { changedFields, fieldsOf } from './fields.js';
import type { Author } from './managers.js';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const KUBECTL = 'kubectl';

/** What was last applied from the client's side, if the object says. */
export function lastApplied(live: Fields): Fields | undefined {
  try {
    const manifest: unknown = JSON.parse((live as Stored).metadata.annotations?.[LAST_APPLIED] ?? 'null');
    return isObject(manifest) && manifest['apiVersion'] === live['apiVersion'] ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** The fields that kubectl may take without force: those that still are as it last applied them. */
export function clientSideFields(live: Fields, { manager, view }: Author): FieldSet | undefined {
  const last = manager === KUBECTL ? lastApplied(live) : undefined;
  return last && difference(fieldsOf(last, view), changedFields(last, live, view));
}

/** The server keeps the annotation current for kubectl, so that its user can go back. */
export function withLastApplied(object: Fields, patch: Fields, { manager }: Author): Fields {
  const { metadata } = object as Stored;
  if (manager !== KUBECTL || !metadata.annotations?.[LAST_APPLIED]) return object;
  const given = (patch as Stored).metadata;
  const annotations = given.annotations && { ...given.annotations, [LAST_APPLIED]: undefined };
  const text = `${canonical({ ...patch, metadata: { ...given, annotations } })}\n`;
  return { ...object, metadata: { ...metadata, annotations: { ...metadata.annotations, [LAST_APPLIED]: text } } };
}
