/** What a stored object's `managedFields` say of who writes it. */

import { fieldsOf, type ManagerEntry } from '../cluster/index.js';
import { annotationOf, type Manifest, type Update } from './applier.js';
import { asList, asObject } from './merged-lists.js';

/** The entries for the object itself, the largest first. */
export function managersOf({ metadata }: Manifest): ManagerEntry[] {
  const entries = asList(metadata.managedFields).map(asObject) as ManagerEntry[];
  return entries.filter(({ subresource }) => !subresource).sort((a, b) => sizeOf(b) - sizeOf(a));
}

export const sizeOf = ({ fieldsV1 }: ManagerEntry): number => countOf(fieldsV1);

const countOf = (set: unknown): number =>
  Object.values(asObject(set)).reduce<number>((count, member) => count + countOf(member), 1);

export const isApply = ({ operation }: ManagerEntry): boolean => operation === 'Apply';

export function ownersOf(object: Manifest, annotation: string): ManagerEntry[] {
  if (annotationOf(object, annotation) === undefined) return [];
  return managersOf(object).filter(({ fieldsV1 }) => fieldsV1?.['f:metadata']?.['f:annotations']?.[`f:${annotation}`]);
}

export const withManagers = (object: Manifest, managedFields: ManagerEntry[]): Manifest => ({
  ...object,
  metadata: { ...object.metadata, managedFields },
});

/** `kubectl get` leaves out `managedFields` unless it is asked for them. The previous manifest tells what they were. */
export function withApplier({ stored, previous, resource }: Update, manager: string): Manifest {
  if (!previous || managersOf(stored).length > 0) return stored;
  const { apiVersion } = stored;
  const fieldsV1 = fieldsOf(previous, resource.view);
  return withManagers(stored, [{ manager, operation: 'Apply', apiVersion, fieldsType: 'FieldsV1', fieldsV1 }]);
}
