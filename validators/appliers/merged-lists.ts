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
