/** Keeps an object's `managedFields`: who owns what, and what a write takes from whom. */
import type { ManagedFieldsEntry } from 'kubeshape/output/meta/v1';
import type { Report } from '../../core/report.js';
import { equal, type Fields, isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import type { View } from '../../model/node.js';
import { merged, pruned } from './apply-merge.js';
import { difference, type FieldSet, intersection, isEmpty, LEAF, omit, pathsIn, SELF, union } from './field-sets.js';
import { changedFields, fieldsOf, removedFields, stepsTo } from './fields.js';

export type ManagerEntry = Omit<ManagedFieldsEntry, 'fieldsV1'> & { fieldsV1?: FieldSet | undefined };

/** Who makes a write, and how. */
export interface Author {
  manager: string;
  apiVersion: string;
  subresource: string | undefined;
  time: string;
  view: View;
  /** The paths that it cannot own. */
  resetFields: readonly string[][];
}

const IDENTIFYING = ['name', 'namespace', 'creationTimestamp', 'selfLink', 'uid', 'clusterName', 'generation'];

const UNOWNED: FieldSet = {
  'f:apiVersion': LEAF,
  'f:kind': LEAF,
  'f:metadata': Object.fromEntries(
    [SELF, ...[...IDENTIFYING, 'resourceVersion'].map((name) => `f:${name}`)].map((name) => [name, LEAF]),
  ),
};

/** The server folds the oldest entries of updates beyond this many into one. */
const MOST_UPDATERS = 10;

/** Whether the server can read entries that a client has sent. If not, it goes by those that it has. */
export function areReadable(entries: unknown): boolean {
  const isSet = (set: unknown): boolean =>
    isObject(set) && Object.entries(set).every(([name, member]) => /^(?:\.$|.:)/.test(name) && isSet(member));
  const isEntry = ({ operation, apiVersion, fieldsType, fieldsV1 = {} }: Fields): unknown =>
    (operation === 'Apply' || operation === 'Update') && apiVersion && fieldsType === 'FieldsV1' && isSet(fieldsV1);
  return Array.isArray(entries) && entries.every((entry) => isObject(entry) && isEntry(entry));
}

const owning = (set: FieldSet | undefined, { resetFields }: Author): FieldSet | undefined =>
  resetFields.reduce(omit, difference(set, UNOWNED));

const setOf = ({ fieldsV1 }: ManagerEntry): FieldSet | undefined =>
  fieldsV1 && !isEmpty(fieldsV1) ? fieldsV1 : undefined;

function entryOf({ manager, apiVersion, subresource, time }: Author, operation: 'Apply' | 'Update'): ManagerEntry {
  return { manager, operation, apiVersion, time, fieldsType: 'FieldsV1', ...(subresource && { subresource }) };
}

const isSameManager = (a: ManagerEntry, b: ManagerEntry): boolean =>
  a.manager === b.manager &&
  a.operation === b.operation &&
  a.subresource === b.subresource &&
  (a.operation === 'Apply' || a.apiVersion === b.apiVersion);

function without(entries: readonly ManagerEntry[], lost: FieldSet | undefined): ManagerEntry[] {
  return entries.map((entry) => (lost ? { ...entry, fieldsV1: difference(setOf(entry), lost) } : entry));
}

function inOrder(entries: readonly ManagerEntry[]): ManagerEntry[] {
  const rank = ({ operation, time = '', manager = '', apiVersion, subresource = '' }: ManagerEntry): string =>
    [operation, time, manager, apiVersion, subresource].join('\0');
  return entries.filter(setOf).sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** The entries after a create, a replace or a patch, whose manager takes whatever it changes. */
export function afterUpdate(entries: readonly ManagerEntry[], object: Fields, old: Fields, by: Author): ManagerEntry[] {
  const changed = owning(changedFields(object, old, by.view), by);
  const others = without(entries, union(changed, owning(removedFields(object, old, by.view), by)));
  if (!changed) return inOrder(others);
  const mine = entryOf(by, 'Update');
  const earlier = others.find((entry) => isSameManager(entry, mine));
  mine.fieldsV1 = union(changed, earlier && setOf(earlier));
  return capped(inOrder([...others.filter((entry) => entry !== earlier), mine]));
}

function capped(entries: ManagerEntry[]): ManagerEntry[] {
  const updaters = entries.filter(({ operation }) => operation === 'Update');
  if (updaters.length <= MOST_UPDATERS) return entries;
  const firstOfVersion = (entry: ManagerEntry): ManagerEntry =>
    updaters.find(({ apiVersion }) => apiVersion === entry.apiVersion)!;
  const second = updaters.find((entry) => firstOfVersion(entry) !== entry);
  if (!second) return entries;
  const first = firstOfVersion(second);
  const { subresource: _, ...folded } = { ...second, manager: 'ancient-changes' };
  folded.fieldsV1 = union(first.fieldsV1, second.fieldsV1);
  return capped(inOrder([...entries.filter((entry) => entry !== first && entry !== second), folded]));
}

/** A field that an apply would change, and the entry of the manager that owns it. */
export interface Conflict {
  owner: ManagerEntry;
  /** The members of the field set on the way to the field. */
  path: string[];
}

interface Applied {
  /** Neither decoded nor defaulted. */
  object: Fields;
  entries: ManagerEntry[];
  conflicts: Conflict[];
}

/** Server-side apply. It refuses to change what another manager owns, but for the fields of `mayTake`, which is `true` for all. */
export function afterApply(
  entries: readonly ManagerEntry[],
  patch: Fields,
  live: Fields,
  by: Author,
  mayTake: FieldSet | true | undefined,
  at: Report,
): Applied {
  const { view } = by;
  const mine = { ...entryOf(by, 'Apply'), fieldsV1: owning(fieldsOf(patch, view), by) };
  const last = entries.find((entry) => isSameManager(entry, mine));
  const others = entries.filter((entry) => entry !== last);

  let object = merged(live, patch, view, at) as Fields;
  if (last?.fieldsV1 && !equal(last.fieldsV1, mine.fieldsV1)) {
    const owned = others.map(setOf).reduce(union, union(mine.fieldsV1, UNOWNED))!;
    object = pruned(object, view, last.fieldsV1, owned) as Fields;
  }
  if (object === live) Object.assign(mine, { time: last?.time });
  if (others.length === 0) return { object, entries: inOrder([mine]), conflicts: [] };

  const changed = owning(changedFields(object, live, view), by);
  const conflicts: Conflict[] = [];
  for (const other of mayTake === true ? [] : others) {
    const contested = intersection(changed, setOf(other));
    for (const path of pathsIn(difference(contested, mayTake as FieldSet | undefined))) {
      conflicts.push({ owner: other, path });
      const { manager = '', operation } = other;
      const message = `is owned by ${show(manager)}, through an ${operation?.toLowerCase()}, and has another value`;
      at.refuse(stepsTo(path, patch, view), 'conflict', `${message}; leave it out, or apply with force`, { manager });
    }
  }
  const lost = union(changed, owning(removedFields(object, live, view), by));
  return { object, entries: inOrder([...without(others, lost), mine]), conflicts };
}
