/** Reading unchecked objects beside their schema, and the lists that a strategic merge patch merges by a key. */
import { type Fields, isObject, own } from '../core/values.js';
import { type View, viewOf } from '../model/node.js';
import { memberOf } from '../model/walk.js';

export const asObject = (value: unknown): Fields => (isObject(value) ? value : {});
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const hasFields = (object: Fields): boolean => Object.keys(object).length > 0;

export function viewOfMember(view: View, key: string | number): View {
  const node = memberOf(view, key);
  return node ? viewOf(node) : {};
}

/** The positions of a list's items by their merge key, in the order in which the keys first appear. */
export function positionsByKey(items: readonly unknown[], patchKey: string): Map<unknown, number[]> {
  const positions = new Map<unknown, number[]>();
  items.forEach((item, i) => {
    const key = own(asObject(item), patchKey);
    if (!positions.get(key)?.push(i)) positions.set(key, [i]);
  });
  return positions;
}

/** For each item, its counterpart in another version of the list. The copies of a key are paired from the last to the first. */
export function counterparts(items: readonly unknown[], others: readonly unknown[], patchKey: string): unknown[] {
  const positions = positionsByKey(others, patchKey);
  const partnerOf = (item: unknown): unknown => others[positions.get(own(asObject(item), patchKey))?.pop() ?? -1];
  return items.toReversed().map(partnerOf).reverse();
}

/** How to get a change past a merge key that repeats. `copies` is how many items of the manifest have the key. */
export function wayAroundRepeat({ listKeys = [] }: View, copies: number): string {
  if (copies === 1) return 'a second run of the same upgrade adds it back';
  return listKeys.length > 1
    ? "apply on the server's side, or first write the whole list with `kubectl patch --type=json`"
    : 'keep only one of them, and run the upgrade twice, since the first run may remove them all';
}
