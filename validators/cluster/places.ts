/** The places in a value that a field manager can own: which a value has, and at which it differs from another. */

import type { Step } from '../core/report.js';
import { canonical, equal, type Fields, isObject, own } from '../core/values.js';
import { type Node, type View, viewOf } from '../model/node.js';
import { anywhere, fieldOf, memberOf, stepTo, viewFor } from '../model/walk.js';
import { type FieldSet, isEmpty, withSelf } from './field-sets.js';

/** Of what a schema leaves open, objects are merged and lists replaced. */
const UNTYPED: View = {};

/** An engine is slow to take a freshly joined string as a key, so those of declared fields are made once. */
const FIELD_NAMES = /* @__PURE__ */ new Map<string, string>();

/** A value's members, each of which can have an owner of its own, or nothing if it is owned whole. Items go by their names. */
export function ownable(value: unknown, view: View): Fields | undefined {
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

/** How a field set names the member that `ownable` has under this key. */
export function nameIn(view: View, key: string): string {
  if (!fieldOf(view, key)) return view.listKeys ? key : `f:${key}`;
  return FIELD_NAMES.get(key) ?? FIELD_NAMES.set(key, `f:${key}`).get(key)!;
}

export function viewOfMember(view: View, key: string, member: unknown): View {
  const node = view.items ?? memberOf(view, key);
  return node ? viewFor(member, node) : UNTYPED;
}

/** What a manager comes to own by applying a value. A field of a struct that only leads to others is not among it. */
export function placesOf(value: unknown, view: View, isOwned = false): FieldSet | undefined {
  const members = ownable(value, view);
  let set: FieldSet | undefined;
  for (const key in members) {
    const member = members[key];
    const below = member !== undefined && placesOf(member, viewOfMember(view, key, member), !fieldOf(view, key));
    if (below) (set ??= {})[nameIn(view, key)] = below;
  }
  return withSelf(set, isOwned || !members || (!view.listKeys && isEmpty(members)));
}

function beyond(value: unknown, other: unknown, view: View, withChanged: boolean): FieldSet | undefined {
  if (value === other) return undefined;
  const members = ownable(value, view);
  const others = ownable(other, view);
  let set: FieldSet | undefined;
  for (const key in members) {
    const [member, counterpart] = [members[key], others && own(others, key)];
    if (member === counterpart || member === undefined) continue;
    const below = beyond(member, counterpart, viewOfMember(view, key, member), withChanged);
    if (below) (set ??= {})[nameIn(view, key)] = below;
  }
  const isLeaf = !members || isEmpty(members);
  const onlyLostMembers = (members || value === null) && others && !isEmpty(others);
  return withSelf(set, other === undefined || (withChanged && isLeaf && !onlyLostMembers && !equal(value, other)));
}

/** The places that are new in a value, or have changed. */
export const placesChanged = (value: unknown, old: unknown, view: View): FieldSet | undefined =>
  beyond(value, old, view, true);

export const placesRemoved = (value: unknown, old: unknown, view: View): FieldSet | undefined =>
  beyond(old, value, view, false);

/** The path to a place in a value. */
export function pathTo([name, ...rest]: readonly string[], value: unknown, view: View): Step[] {
  if (name === undefined) return [];
  const key = Array.isArray(value) ? value.findIndex((item) => nameOfItem(item, view) === name) : name.slice(2);
  if (key === -1 || typeof value !== 'object' || value === null) return [];
  const member = (value as Fields)[key];
  return [stepTo(view, key), ...pathTo(rest, member, viewOfMember(view, String(key), member))];
}

const hasSetOfObjects = /* @__PURE__ */ anywhere(
  ({ listKeys, items }) => listKeys?.length === 0 && viewOf(items!).type === 'object',
);

/** A CRD may declare a set of objects, but the server cannot tell their owners. This is the path to one that has items. */
export function unownable(value: unknown, node: Node | undefined): Step[] | undefined {
  if (!node || typeof value !== 'object' || value === null || !hasSetOfObjects(node)) return undefined;
  const view = viewFor(value, node);
  if (view.listKeys?.length === 0 && Object.values(value).some(isObject)) return [];
  for (const [name, member] of Object.entries(value)) {
    const key = Array.isArray(value) ? Number(name) : name;
    const below = unownable(member, memberOf(view, key));
    if (below) return [stepTo(view, key), ...below];
  }
  return undefined;
}
