/** The strategic merge patch: a JSON merge patch that merges some lists by a key, and takes directives. */
import { type Report, type Step, within } from '../core/report.js';
import { canonical, definedIn, type Fields, isObject, mapMembers, own } from '../core/values.js';
import { show } from '../core/wording.js';
import type { View } from '../model/node.js';
import { stepTo, viewOfMember } from '../model/walk.js';

const DIRECTIVE = '$patch';
const RETAIN = '$retainKeys';
const ORDER = '$setElementOrder/';
const DELETE = '$deleteFromPrimitiveList/';

export function strategicMerge(live: Fields, patch: Fields, view: View, at: Report): Fields {
  const { [DIRECTIVE]: directive, [RETAIN]: retained, ...given } = patch;
  if (directive === 'replace') return given;
  if (directive === 'delete') return {};
  if (directive !== undefined) at.invalid(DIRECTIVE, `must be "replace" or "delete", not ${show(directive)}`);

  const fields = new Map(definedIn(live));
  if (retained !== undefined) retain(fields, listAt(RETAIN, retained, at), given, at);
  for (const [key, value] of definedIn(given)) {
    if (key.startsWith(ORDER) || key.startsWith(DELETE)) continue;
    within(at, stepTo(view, key), () => {
      fields.set(key, mergedValue(fields.get(key), value, viewOfMember(view, key, value), at));
    });
  }
  for (const [key, value] of definedIn(given)) {
    const name = key.slice(key.indexOf('/') + 1);
    const list = fields.get(name);
    if (!Array.isArray(list)) continue;
    const keyOf = keyFinder(viewOfMember(view, name, list));
    if (key.startsWith(DELETE)) {
      const unwanted = new Set(listAt(key, value, at).map(canonical));
      fields.set(
        name,
        list.filter((item) => !unwanted.has(canonical(item))),
      );
    } else if (key.startsWith(ORDER)) {
      const order = listAt(key, value, at).map(keyOf);
      followsOrder(own(given, name), order, keyOf, key, at);
      fields.set(name, ordered(list, order, (own(live, name) as unknown[] | undefined) ?? [], keyOf));
    }
  }
  return Object.fromEntries([...fields].filter(([, value]) => value !== undefined));
}

function listAt(where: Step, value: unknown, at: Report): unknown[] {
  if (!Array.isArray(value)) at.refuse(where, 'type', 'must be a list');
  return Array.isArray(value) ? value : [];
}

function retain(fields: Map<string, unknown>, retained: unknown[], given: Fields, at: Report): void {
  for (const [key, value] of definedIn(given)) {
    if (value !== null && !key.startsWith('$') && !retained.includes(key)) at.invalid(RETAIN, `must list ${show(key)}`);
  }
  for (const key of fields.keys()) if (!retained.includes(key)) fields.delete(key);
}

function mergedValue(live: unknown, patch: unknown, view: View, at: Report): unknown {
  if (isObject(live) && isObject(patch)) return view.patchReplaces ? patch : strategicMerge(live, patch, view, at);
  if (!Array.isArray(live) || !Array.isArray(patch)) return asValue(patch);
  return view.patchKey === undefined ? patch : mergedList(live, patch, view, at);
}

/** A part of a patch for which there is nothing to merge with. */
function asValue(patch: unknown): unknown {
  if (patch === null || (isObject(patch) && DIRECTIVE in patch)) return undefined;
  const value = mapMembers(patch, (member) => (member === null && Array.isArray(patch) ? null : asValue(member)));
  return Array.isArray(value) ? value.filter((item) => item !== undefined) : value;
}

type KeyOf = (item: unknown) => string;

const keyFinder =
  ({ patchKey }: View): KeyOf =>
  (item) =>
    canonical(patchKey && isObject(item) ? own(item, patchKey) : item);

function mergedList(live: unknown[], patch: unknown[], view: View, at: Report): unknown[] {
  const { patchKey } = view;
  const keyOf = keyFinder(view);
  const directiveOf = (item: unknown): unknown => (isObject(item) ? item[DIRECTIVE] : undefined);
  patch.forEach((item, i) => {
    const directive = directiveOf(item);
    if (directive === 'replace' || !patchKey) return;
    if (directive !== undefined && directive !== 'delete') at.invalid([i, DIRECTIVE], 'must be "replace" or "delete"');
    else if (!isObject(item)) at.refuse(i, 'type', 'must be an object');
    else if (own(item, patchKey) === undefined) at.required([i, patchKey], 'in an item that is to be merged');
  });
  const plain = patch.filter((item) => directiveOf(item) === undefined);
  if (patch.some((item) => directiveOf(item) === 'replace')) return plain;

  const deleted = new Set(patch.filter((item) => directiveOf(item) === 'delete').map(keyOf));
  const kept = live.filter((item) => !deleted.has(keyOf(item)));
  const items = patchKey ? [...kept] : [...new Set(kept)];
  // Of live items that share a key, the first is the one that is meant.
  const positions = new Map(items.map((item, i) => [keyOf(item), i] as const).reverse());
  patch.forEach((item, i) => {
    if (directiveOf(item) !== undefined) return;
    const position = positions.get(keyOf(item));
    if (position === undefined) positions.set(keyOf(item), items.push(item) - 1);
    else within(at, i, () => (items[position] = mergedValue(items[position], item, viewOfMember(view, '', item), at)));
  });
  return ordered(items, plain.map(keyOf), kept, keyOf);
}

function followsOrder(patch: unknown, order: string[], keyOf: KeyOf, where: Step, at: Report): void {
  if (!Array.isArray(patch) || order.length === 0) return;
  let position = 0;
  for (const item of patch) {
    if (isObject(item) && DIRECTIVE in item) continue;
    position = order.indexOf(keyOf(item), position) + 1;
    if (position === 0) return at.invalid(where, 'must list the items of the patch, in their order');
  }
}

/** The items that `order` names follow it. Each of the others goes before the first of those that it stood before in `live`. */
function ordered(items: unknown[], order: string[], live: unknown[], keyOf: KeyOf): unknown[] {
  const ranksOf = (keys: string[]): Map<string, number> => new Map(keys.map((key, i) => [key, i] as const).reverse());
  const [wanted, was] = [ranksOf(order), ranksOf(live.map(keyOf))];
  const keyed = items.map((item) => ({ item, rank: wanted.get(keyOf(item)), place: was.get(keyOf(item)) }));
  const others = keyed.filter(({ rank }) => rank === undefined).sort((a, b) => a.place! - b.place!);
  const result: unknown[] = [];
  let next = 0;
  for (const { item, place = -1 } of keyed.filter(({ rank }) => rank !== undefined).sort((a, b) => a.rank! - b.rank!)) {
    while ((others[next]?.place ?? Infinity) < place) result.push(others[next++]!.item);
    result.push(item);
  }
  return [...result, ...others.slice(next).map(({ item }) => item)];
}
