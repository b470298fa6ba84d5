/** Reading and copying JSON values. */

export type Fields = Record<string, unknown>;

/** Whether JSON would see a plain object: a literal or a class's instance, but no list, `Date` or `Map`. */
export function isObject(value: unknown): value is Fields {
  return value?.constructor === Object || Object.prototype.toString.call(value) === '[object Object]';
}

/** The fields that JSON would write. */
export function definedIn(object: Fields): [string, unknown][] {
  return Object.entries(object).filter(([, value]) => value !== undefined);
}

/** A copy of a list or an object, with each member changed. Any other value stays as it is. */
export function mapMembers(value: unknown, change: (member: unknown, key: string | number) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  return isObject(value)
    ? Object.fromEntries(definedIn(value).map(([key, member]) => [key, change(member, key)]))
    : value;
}

/** Sets or removes a field, in a copy of `original` that is made on the first change. */
export function edit(original: Fields, current: Fields, key: string, value: unknown): Fields {
  if (current === original && value === undefined) {
    // `delete` would leave an object that is slow to read.
    const { [key]: _removed, ...rest } = original;
    return rest;
  }
  const copy = current === original ? { ...original } : current;
  if (value === undefined) delete copy[key];
  else if (key !== '__proto__') copy[key] = value;
  else Object.defineProperty(copy, key, { value, enumerable: true, writable: true, configurable: true });
  return copy;
}

export function own(object: Fields, key: string): unknown {
  const value = object[key];
  // All that a plain object inherits is functions, and its prototype.
  return typeof value === 'function' || (key === '__proto__' && !Object.hasOwn(object, key)) ? undefined : value;
}

/** What stands at a path in a value whose structure has not been checked. */
export const valueAt = (root: unknown, path: readonly (string | number)[]): unknown =>
  path.reduce(
    (value, key) => (typeof value === 'object' && value ? own(value as Fields, String(key)) : undefined),
    root,
  );

/** A text that two JSON values share exactly when they are equal. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)
    .join()}}`;
}

/** A copy that shares no list and no object with the original. */
export function deepCopy<T>(value: T): T {
  if (Array.isArray(value)) return value.map(deepCopy) as T;
  if (!isObject(value)) return value;
  const copy: Fields = {};
  for (const key in value) if (value[key] !== undefined) edit(value, copy, key, deepCopy(value[key]));
  return copy as T;
}

/** Whether two JSON values are equal. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!equal(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** Whether a path leads to a place at or below another. */
export const startsWith = <Key>(path: readonly Key[], start: readonly Key[]): boolean =>
  start.every((key, i) => path[i] === key);
