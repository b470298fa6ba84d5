/** Lists, and lists taken as sets. */
import { compare, equals, includes, sorted } from '../comparison.js';
import { charge, MOST_COST, spend } from '../cost.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { kindOf, type List, mismatch, type Value } from '../values.js';
import { STANDARD } from './standard.js';
import { TIMES } from './times.js';

/** Adding to a set or a map list merges: an item takes the place of the one that it shares its identity with. */
function concat(a: List, b: List): List {
  const { identify } = a;
  if (!identify) return [...a, ...b];
  return Object.assign([...new Map([...a, ...b].map((item) => [identify(item), item])).values()], { identify });
}

function add(a: Value, b: Value): Value {
  const signature = `_+_(${kindOf(a)}, ${kindOf(b)})`;
  return (STANDARD[signature] ?? TIMES[signature])?.(a as never, b as never) ?? mismatch('sum', a, b);
}

function extreme(list: List, sign: number): Value {
  if (list.length === 0) fail('an empty list has no least or greatest item');
  return list.reduce((best, item) => (sign * compare(item, best) > 0 ? item : best));
}

function distinct(list: List): List {
  const kept: List = [];
  for (const item of list) if (!includes(kept, item)) kept.push(item);
  return kept;
}

function flatten(list: List, depth = 1n): List {
  if (depth < 0) fail('a depth cannot be negative');
  const flat: List = [];
  function gather(items: List, levels: number): void {
    spend(items.length);
    for (const item of items) {
      if (Array.isArray(item) && levels > 0) gather(item, levels - 1);
      else flat.push(item);
    }
  }
  gather(list, Number(depth));
  return flat;
}

function slice(list: List, start: bigint, end: bigint): List {
  if (start < 0 || start > end || end > list.length) fail(`the list has no part from ${start} to ${end}`);
  return list.slice(Number(start), Number(end));
}

function range(length: bigint): List {
  if (length > MOST_COST) charge(Infinity);
  return Array.from({ length: Number(length) }, (_, i) => BigInt(i));
}

function containsAll(list: List, items: List): boolean {
  return items.every((item) => includes(list, item));
}

export const LISTS: Library = {
  '_+_(list, list)': concat,
  '.isSorted(list)': (list: List) => list.every((item, i) => i === 0 || compare(list[i - 1]!, item) <= 0),
  // The compiler adds the zero of the items' type.
  '.sum(list, dyn)': (list: List, zero: Value) => (list.length > 0 ? list.reduce(add) : zero),
  '.min(list)': (list: List) => extreme(list, -1),
  '.max(list)': (list: List) => extreme(list, 1),
  '.indexOf(list, dyn)': (list: List, value: Value) => BigInt(list.findIndex((item) => equals(item, value))),
  '.lastIndexOf(list, dyn)': (list: List, value: Value) => BigInt(list.findLastIndex((item) => equals(item, value))),
  '.distinct(list)': distinct,
  '.flatten(list)': flatten,
  '.flatten(list, int)': flatten,
  '.reverse(list)': (list: List) => list.toReversed(),
  '.slice(list, int, int)': slice,
  '.sort(list)': (list: List) => sorted(list, (item) => item),
  'lists.range(int)': range,
  'sets.contains(list, list)': containsAll,
  'sets.equivalent(list, list)': (a: List, b: List) => containsAll(a, b) && containsAll(b, a),
  'sets.intersects(list, list)': (a: List, b: List) => a.some((item) => includes(b, item)),
};
