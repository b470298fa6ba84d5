/** How server-side apply changes a live value. The results share what is unchanged with it. */

import { type Report, within } from '../../core/report.js';
import { edit, equal, type Fields, isObject, own } from '../../core/values.js';
import type { View } from '../../model/node.js';
import { fieldOf, stepTo, viewOfMember } from '../../model/walk.js';
import { type FieldSet, hasSelf, isEmpty } from './field-sets.js';
import { membersOf, nameIn, nameOfItem } from './fields.js';

/** The live value with what a patch says of it. Refuses the items of the patch that cannot be told apart. */
export function merged(live: unknown, patch: unknown, view: View, at: Report): unknown {
  if (!view.atomic && isObject(patch)) return mergedFields(isObject(live) ? live : {}, patch, view, at);
  if (view.listKeys && Array.isArray(patch)) return mergedItems(Array.isArray(live) ? live : [], patch, view, at);
  // A `null` says nothing against the members of what it stands for.
  const keepsLive = patch === null && !isEmpty(membersOf(live, view) ?? {});
  return keepsLive || equal(live, patch) ? live : patch;
}

function mergedFields(live: Fields, patch: Fields, view: View, at: Report): Fields {
  let current = live;
  for (const key in patch) {
    const [given, held] = [patch[key], own(live, key)];
    if (given === held || given === undefined) continue;
    within(at, stepTo(view, key), () => {
      const member = merged(held, given, viewOfMember(view, key, given ?? held), at);
      if (member !== held) current = edit(live, current, key, member);
    });
  }
  return current;
}

/** The patch orders its own items. Each of the others stays in front of the shared item that it stood in front of. */
function mergedItems(live: unknown[], patch: unknown[], view: View, at: Report): unknown[] {
  const liveNames = live.map((item) => nameOfItem(item, view));
  const held = new Map<string, unknown>();
  liveNames.forEach((name, i) => held.set(name, held.has(name) ? undefined : live[i]));
  const given = new Map<string, unknown>();
  function mergeItem(item: unknown): void {
    const name = nameOfItem(item, view);
    if (name === 'k:{}' || item === null) at.required(view.listKeys![0] ?? [], 'in an item that is to be merged');
    else if (given.has(name)) at.refuse([], 'duplicate', 'has the same key as an earlier item');
    given.set(name, merged(held.get(name), item, viewOfMember(view, name, item), at));
  }
  patch.forEach((item, i) => within(at, i, () => mergeItem(item ?? null)));

  const shared = [...given.keys()].filter((name) => held.has(name));
  const items: unknown[] = [];
  let [position, nextShared] = [0, 0];
  const takeLiveUpTo = (stop: string | undefined): void => {
    for (; position < live.length && liveNames[position] !== stop; position++) {
      if (!given.has(liveNames[position]!)) items.push(live[position]);
    }
  };
  for (const [name, item] of given) {
    takeLiveUpTo(shared[nextShared]);
    items.push(item);
    if (name === shared[nextShared]) nextShared++;
  }
  takeLiveUpTo(undefined);
  return items.length === live.length && items.every((item, i) => item === live[i]) ? live : items;
}

/** A value without what a manager applied `last`, unless someone has `owned` it since. What is left empty becomes `null`. */
export function pruned(value: unknown, view: View, last: FieldSet, owned: FieldSet): unknown {
  if (typeof value !== 'object' || value === null || view.atomic) return value;
  const prunedMember = (member: unknown, key: string, name: string): unknown => {
    if (!last[name]) return member;
    // Whoever owns something in a field of a struct has a claim to that field.
    const has = (set: FieldSet | undefined): boolean => !!set && (!!fieldOf(view, key) || hasSelf(set));
    if (has(last[name]) && !has(owned[name])) return undefined;
    return pruned(member, viewOfMember(view, key, member), last[name], owned[name] ?? {});
  };
  if (Array.isArray(value)) {
    if (!view.listKeys) return value;
    const items = value.map((item: unknown) => prunedMember(item, '', nameOfItem(item, view)));
    const kept = items.filter((item) => item !== undefined);
    return items.every((item, i) => item === value[i]) ? value : kept.length > 0 ? kept : null;
  }
  const object = value as Fields;
  let current = object;
  for (const key in object) {
    const member = prunedMember(object[key], key, nameIn(view, key));
    if (member !== object[key]) current = edit(object, current, key, member);
  }
  return current !== object && isEmpty(current) ? null : current;
}
