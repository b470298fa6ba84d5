/** Enforces the limits of a single field. */

import { byteLength, conforms, keyConforms } from '../core/format.js';
import { holds, type Limits } from '../core/limits.js';
import { entry } from '../core/report.js';
import type { Check, Run } from '../core/run.js';
import { isUnknown } from '../core/unknown.js';
import type { Fields } from '../core/values.js';
import { decodedLength } from '../go/encodings.js';
import { compareQuantities, type Quantity } from '../go/quantity.js';

/** How a limit reads a string, where that is not simply as text. */
export type Reading = 'emptyIsUnset' | 'quantity' | 'base64';

export function limited(check: Check, stated: Limits | Limits[], reading?: Reading): Check {
  const all = Array.isArray(stated) ? stated : [stated];
  const isWithinLimits = (value: unknown, run: Run): void => {
    for (const limits of all) limit(run, value, limits, reading);
  };
  return function (given) {
    const value = check.call(this, given);
    if (this.judging && value !== undefined && !(this.unknowns > 0 && isUnknown(value)))
      this.apply(isWithinLimits, value);
    return value;
  };
}

function limit(run: Run, value: unknown, limits: Limits, reading?: Reading): void {
  if (!holds(limits, run)) return;
  const { deprecated, min = -Infinity, max = Infinity } = limits;
  if (deprecated && value !== '') run.warn([], 'deprecated', `is deprecated: ${deprecated}`);
  if (typeof value === 'object') {
    if (Array.isArray(value)) limitList(run, value, limits);
    else if (value) limitMap(run, value as Fields, limits);
  } else if (reading === 'quantity') {
    limitQuantity(run, value as Quantity, limits);
  } else if (typeof value === 'string') {
    limitString(run, value, limits, reading);
  } else if (typeof value === 'number' && (value < min || value > max)) {
    run.range([], value, min, max, 'field');
  }
}

function limitString(
  run: Run,
  text: string,
  { format, advised, oneOf, maxLength, nonEmpty }: Limits,
  reading?: Reading,
): void {
  if (text === '' && nonEmpty) run.report('field', [], 'required', 'must not be empty');
  if (text === '' && reading === 'emptyIsUnset') return;
  if (format && !conforms(text, format)) run.format([], text, format, 'field');
  if (advised) run.advise([], text, advised);
  if (oneOf) run.oneOf([], text, oneOf, 'field');
  if (maxLength !== undefined && (reading === 'base64' ? decodedLength(text) : byteLength(text)) > maxLength) {
    run.report('field', [], 'too-long', `must be at most ${maxLength} bytes long`);
  }
}

function limitQuantity(run: Run, quantity: Quantity, { min, max }: Limits): void {
  if (min === 0 && max === undefined && !String(quantity).includes('-')) return;
  const low = min !== undefined && compareQuantities(quantity, min) < 0;
  if (low || (max !== undefined && compareQuantities(quantity, max) > 0)) {
    run.report('field', [], 'range', `must be ${low ? `at least ${min}` : `at most ${max}`}${run.not(quantity)}`);
  }
}

function limitSize(run: Run, size: number, { nonEmpty, maxItems = Infinity }: Limits): void {
  if (size === 0 && nonEmpty) run.report('field', [], 'required', 'must not be empty');
  if (size > maxItems) run.report('field', [], 'too-many', `must have at most ${maxItems} items, not ${size}`);
}

function limitList(run: Run, list: unknown[], limits: Limits): void {
  limitSize(run, list.length, limits);
  const { unique } = limits;
  if (unique === undefined || list.length < 2) return;
  const seen = new Set<unknown>();
  list.forEach((item, i) => {
    const value = unique === true ? item : (item as Fields)[unique];
    if (unique !== true && (value === undefined || value === '')) return;
    const identity = typeof value === 'object' ? JSON.stringify(Object.entries(value ?? {}).sort(byKey)) : value;
    if (seen.has(identity)) run.duplicate(unique === true ? i : [i, unique], value);
    seen.add(identity);
  });
}

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

function limitMap(run: Run, map: Fields, limits: Limits): void {
  const { keys } = limits;
  let size = 0;
  for (const key in map) {
    size++;
    if (keys && !keyConforms(key, keys)) run.badKey(entry(key), keys, 'field');
  }
  limitSize(run, size, limits);
}
