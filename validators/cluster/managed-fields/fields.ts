/** Makes field sets from values: the fields that a value has, and those in which it differs from another. */

import type { Step } from '../../core/report.js';
import { canonical, equal, type Fields, isObject, own } from '../../core/values.js';
import { type Node, type View, viewOf } from '../../model/node.js';
import { anywhere, fieldOf, memberOf, stepTo, viewFor, viewOfMember } from '../../model/walk.js';
import { type FieldSet, isEmpty, withSelf } from './field-sets.js';

/** V8 is slow to take a freshly joined string as a key, so the names of declared fields are joined once. */
const FIELD_NAMES = /* @__PURE__ */ new Map<string, string>();

/** A value's members, each of which can have an owner of its own, or nothing if it is owned whole. Items go by their names. */
export function membersOf(value: unknown, view: View): Fields | undefined {
  if (view.atomic) return undefined;
  if (!Array.isArray(value)) return isObject(value) ? value : undefined;
  if (!view.listKeys) return undefined;
  const items: Fields = {};
  for (const item of value as unknown[]) {
    const name = nameOfItem(item, view);
    // Items that share a key become one list, which is owned whole.
    items[name] = name in items ? [items[name], item].flat() : item;
  }
  return items;
}

export function nameOfItem(item: unknown, { listKeys = [], items }: View): string {
  if (listKeys.length === 0 || !isObject(item)) return `v:${canonical(item)}`;
  const view = viewOf(items!);
  let members = '';
  for (const name of listKeys.length > 1 ? listKeys.toSorted() : listKeys) {
    const field = fieldOf(view, name);
    const value = own(item, name) ?? (field && keyDefaultOf(viewOf(field)));
    if (value !== undefined) members += `${members && ','}${JSON.stringify(name)}:${canonical(value)}`;
  }
  return `k:{${members}}`;
}

/** In a built-in kind, Go's zero value stands for a key that Go always writes, and that has no other default. */
const keyDefaultOf = ({ default: fallback, custom, zeroIsUnset, writtenIn, type }: View): unknown =>
  fallback ?? (custom || !zeroIsUnset || !writtenIn ? undefined : type === 'string' ? '' : 0);

/** How a field set names the member that `membersOf` has under this key. */
export function nameIn(view: View, key: string): string {
  if (!fieldOf(view, key)) return view.listKeys ? key : `f:${key}`;
  return FIELD_NAMES.get(key) ?? FIELD_NAMES.set(key, `f:${key}`).get(key)!;
}

/** What a manager comes to own by applying a value. A field of a struct that only leads to others is not among it. */
export function fieldsOf(value: unknown, view: View, isOwned = false): FieldSet | undefined {
  const members = membersOf(value, view);
  let set: FieldSet | undefined;
  for (const key in members) {
    const member = members[key];
    const below = member !== undefined && fieldsOf(member, viewOfMember(view, key, member), !fieldOf(view, key));
    if (below) (set ??= {})[nameIn(view, key)] = below;
  }
  return withSelf(set, isOwned || !members || (!view.listKeys && isEmpty(members)));
}

/** The fields of `value` that `other` lacks, and with `withChanged` also those in which it has another value. */
function fieldsNotIn(value: unknown, other: unknown, view: View, withChanged: boolean): FieldSet | undefined {
  if (value === other) return undefined;
  const members = membersOf(value, view);
  const others = membersOf(other, view);
  let set: FieldSet | undefined;
  for (const key in members) {
    const [member, counterpart] = [members[key], others && own(others, key)];
    if (member === counterpart || member === undefined) continue;
    const below = fieldsNotIn(member, counterpart, viewOfMember(view, key, member), withChanged);
    if (below) (set ??= {})[nameIn(view, key)] = below;
  }
  const isLeaf = !members || isEmpty(members);
  const onlyLostMembers = (members || value === null) && others && !isEmpty(others);
  return withSelf(set, other === undefined || (withChanged && isLeaf && !onlyLostMembers && !equal(value, other)));
}

/** The fields that are new in a value, or have changed. */
export const changedFields = (value: unknown, old: unknown, view: View): FieldSet | undefined =>
  fieldsNotIn(value, old, view, true);

export const removedFields = (value: unknown, old: unknown, view: View): FieldSet | undefined =>
  fieldsNotIn(old, value, view, false);

/** The path of an issue, for a path in a field set. */
export function stepsTo([name, ...rest]: readonly string[], value: unknown, view: View): Step[] {
  if (name === undefined) return [];
  const key = Array.isArray(value) ? value.findIndex((item) => nameOfItem(item, view) === name) : name.slice(2);
  if (key === -1 || typeof value !== 'object' || value === null) return [];
  const member = (value as Fields)[key];
  return [stepTo(view, key), ...stepsTo(rest, member, viewOfMember(view, String(key), member))];
}

/** Whether a list may have an item that a field set cannot name: an object in a set, or one without its keys. */
function mayHaveUnnamedItems({ listKeys, items, custom }: View): boolean {
  const item = listKeys && viewOf(items!);
  if (!item?.fields) return listKeys?.length === 0 && item?.type === 'object';
  // The keys of a custom resource are required, or have a default.
  return (
    listKeys!.length === 0 ||
    (!custom && listKeys!.every((key) => keyDefaultOf(viewOf(item.fields![key]!)) === undefined))
  );
}

const leadsToUnnamedItems = /* @__PURE__ */ anywhere(mayHaveUnnamedItems);

/** The path to a list with an item that a field set cannot name. A server then tracks none of the object's fields. */
export function untrackablePath(value: unknown, node: Node | undefined): Step[] | undefined {
  if (!node || typeof value !== 'object' || value === null || !leadsToUnnamedItems(node)) return undefined;
  const view = viewFor(value, node);
  const isUnnamed = (item: unknown): boolean =>
    isObject(item) && (view.listKeys!.length === 0 || nameOfItem(item, view) === 'k:{}');
  if (Array.isArray(value) && mayHaveUnnamedItems(view) && value.some(isUnnamed)) return [];
  for (const [name, member] of Object.entries(value)) {
    const key = Array.isArray(value) ? Number(name) : name;
    const below = untrackablePath(member, memberOf(view, key));
    if (below) return [stepTo(view, key), ...below];
  }
  return undefined;
}
