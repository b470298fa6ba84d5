import { isObject } from '../../core/values.js';

/** Whether Go reads the value of a field as it would read the field's absence, unless it holds the field by pointer. */
export function isZero(value: unknown): boolean {
  return value === undefined || value === '' || value === false || (Array.isArray(value) && value.length === 0);
}

/** Whether two values are equal once decoded, so that a field left out equals one that is written as empty. */
export function decodeAlike(a: unknown, b: unknown): boolean {
  if (a === b || (isZero(a) && isZero(b))) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((x, i) => decodeAlike(x, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!decodeAlike(a[key], b[key])) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && !isZero(b[key])) return false;
  return true;
}

/** Whether all the items agree on a field. */
export function agreeOn<T>(items: readonly T[], field: keyof T): boolean {
  return items.every((item) => decodeAlike(item[field], items[0]![field]));
}
