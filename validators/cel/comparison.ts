/** Equality and order. */
import { CHARACTERS_PER_UNIT, spend } from './cost.js';
import { fail } from './errors.js';
import {
  type Dict,
  isOptional,
  isUnsigned,
  known,
  type List,
  mismatch,
  Opaque,
  Struct,
  UNREADABLE,
  type Value,
} from './values.js';

/** Shorter texts compare in no time to speak of. */
const LONG_TEXT = 256;

function numeric(value: Value): bigint | number | undefined {
  if (typeof value === 'bigint' || typeof value === 'number') return value;
  return isUnsigned(value) ? value.data : undefined;
}

export function equals(a: Value, b: Value): boolean {
  if (typeof a === 'string') {
    if (a.length > LONG_TEXT) spend(a.length / LONG_TEXT);
    if (typeof b === 'string') return a === b;
  }
  if (typeof a === 'bigint' && typeof b === 'bigint') return a === b;
  if (typeof a === 'boolean') return a === b;
  if (a === UNREADABLE || b === UNREADABLE) return mismatch('==', a, b);
  if (a instanceof Struct && b instanceof Struct) return structsEqual(a, b);
  if (Array.isArray(a)) return Array.isArray(b) && listsEqual(a, b);
  if (a instanceof Opaque && a.kind !== 'uint') return b instanceof Opaque && opaquesEqual(a, b);
  if (a instanceof Uint8Array) return b instanceof Uint8Array && compareBytes(a, b) === 0;
  const [x, y] = [a instanceof Struct ? a.toDict() : a, b instanceof Struct ? b.toDict() : b];
  if (x instanceof Map) return y instanceof Map && dictsEqual(x, y);
  return numeric(a) === undefined || numeric(b) === undefined ? a === b : compareNumbers(a, b) === 0;
}

function sameOrAbsent(a: Value | undefined, b: Value | undefined): boolean {
  return a === undefined || b === undefined ? known(a) === known(b) : equals(known(a), known(b));
}

function opaquesEqual(a: Opaque, b: Opaque): boolean {
  return isOptional(a) && isOptional(b) ? sameOrAbsent(a.data, b.data) : a.kind === b.kind && a.identity === b.identity;
}

function structsEqual(a: Struct, b: Struct): boolean {
  if (a.layout !== b.layout) return dictsEqual(a.toDict(), b.toDict());
  spend(a.slots.length / CHARACTERS_PER_UNIT);
  return a.slots.every((slot, i) => sameOrAbsent(slot, b.slots[i])) && a.hidden?.() === b.hidden?.();
}

function dictsEqual(a: Dict, b: Dict): boolean {
  if (a.size !== b.size) return false;
  spend(1 + a.size / 2);
  for (const [key, value] of a) if (!sameOrAbsent(value, b.get(key))) return false;
  return true;
}

/** It is the list on the left that decides whether order counts. */
function listsEqual(a: List, b: List): boolean {
  if (a.length !== b.length) return false;
  const { identify } = a;
  spend(1 + (identify ? a.length : a.length / CHARACTERS_PER_UNIT));
  if (!identify) return a.every((item, i) => equals(item, b[i]!));
  const known = new Map(a.map((item) => [identify(item), item]));
  return b.every((item) => sameOrAbsent(known.get(identify(item)), item));
}

export function includes(list: List, value: Value): boolean {
  spend(list.length);
  if (typeof value === 'string' && value.length <= LONG_TEXT) return list.includes(value);
  return list.some((item) => equals(item, value));
}

/** Negative, zero or positive as `a` is below, at or above `b`. */
export function compare(a: Value, b: Value): number {
  if (typeof a === 'bigint' && typeof b === 'bigint') return a < b ? -1 : a > b ? 1 : 0;
  if (numeric(a) !== undefined && numeric(b) !== undefined) return compareNumbers(a, b) ?? fail('NaN has no order');
  if (typeof a === 'string' && typeof b === 'string') return compareTexts(a, b);
  if (typeof a === 'boolean' && typeof b === 'boolean') return Number(a) - Number(b);
  if (a instanceof Uint8Array && b instanceof Uint8Array) return compareBytes(a, b);
  if (a instanceof Opaque && b instanceof Opaque && a.kind === b.kind && /^(?:duration|timestamp)$/.test(a.kind)) {
    return compare(a.identity as bigint, b.identity as bigint);
  }
  return mismatch('<', a, b);
}

export function sorted<T>(items: readonly T[], keyOf: (item: T) => Value): T[] {
  spend((items.length * Math.log2(items.length + 1)) / 2);
  return items.toSorted((a, b) => compare(keyOf(a), keyOf(b)));
}

function compareNumbers(a: Value, b: Value): number | undefined {
  // Beside a double, a whole number is rounded to one.
  const convert = typeof a === 'number' || typeof b === 'number' ? Number : BigInt;
  const [x, y] = [convert(numeric(a)!), convert(numeric(b)!)];
  return x < y ? -1 : x > y ? 1 : x >= y ? 0 : undefined;
}

/** By code points, where JavaScript goes by UTF-16 units. */
function compareTexts(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  spend(i / CHARACTERS_PER_UNIT);
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  spend(i / CHARACTERS_PER_UNIT);
  return (a[i] ?? -1) - (b[i] ?? -1);
}
