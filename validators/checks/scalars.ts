/** Checks of single values, as Go decodes them. */

import { conforms, type Format } from '../core/format.js';
import type { Check, Run } from '../core/run.js';
import { either, show, typeOf } from '../core/wording.js';
import { base64, microTimestamp, timestamp } from '../go/encodings.js';
import { quantityText } from '../go/quantity.js';

export const INT32 = 2 ** 31;
/** The largest number whose JSON fits in 64 bits. */
export const INT64 = 2 ** 63 - 1024;

/** Reports a value of the wrong JSON type. `null` is no fault, being an absent field, and an unknown value is kept. */
export function mismatch(run: Run, value: unknown, expected: string): unknown {
  if (value === null || value === undefined) return undefined;
  if (run.meetsUnknown(value)) return value;
  const primitive = typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string';
  const found = primitive && !run.secret ? `the ${typeof value} ${show(value)}` : typeOf(value);
  let advice = '';
  if (expected === 'a string' && primitive) advice = '; quote it';
  else if (expected === 'a string' && value instanceof Date) advice = '; use toISOString()';
  else if (typeof value === 'string' && /^(?:-?\d+|true|false)$/.test(value) && !/list|object/.test(expected)) {
    advice = '; remove the quotes';
  }
  run.report('decode', [], 'type', `must be ${expected}, not ${found}${advice}`, { expected });
  return undefined;
}

export function notAnObject(run: Run, value: unknown): unknown {
  return mismatch(run, value, 'an object');
}

export function string(this: Run, value: unknown): unknown {
  if (typeof value !== 'string') return mismatch(this, value, 'a string');
  this.characters += value.length;
  return value;
}

export function boolean(this: Run, value: unknown): unknown {
  return typeof value === 'boolean' ? value : mismatch(this, value, 'true or false');
}

export function number(this: Run, value: unknown): unknown {
  const fits = typeof value === 'number' && (Number.isFinite(value) || this.purpose === 'guard');
  return fits ? value : mismatch(this, value, 'a number');
}

function integer(run: Run, value: unknown, min: number, max: number, expected = 'a whole number'): unknown {
  if (typeof value === 'number' && run.purpose === 'guard') return value;
  if (!Number.isInteger(value)) return mismatch(run, value, expected);
  return run.range([], value as number, min, max, 'decode') ? value : undefined;
}

export function int32(this: Run, value: unknown): unknown {
  return integer(this, value, -INT32, INT32 - 1);
}

export function int64(this: Run, value: unknown): unknown {
  return integer(this, value, -INT64, INT64);
}

export function intOrString(this: Run, value: unknown): unknown {
  return typeof value === 'string' ? value : integer(this, value, -INT32, INT32 - 1, 'a whole number or a string');
}

export function int64OrString(this: Run, value: unknown): unknown {
  return typeof value === 'string' ? value : integer(this, value, -INT64, INT64, 'a whole number or a string');
}

function encoded(run: Run, value: unknown, format: Format): unknown {
  if (typeof value !== 'string') return mismatch(run, value, 'a string');
  return run.purpose === 'guard' || run.format([], value, format, 'decode') ? value : undefined;
}

export function time(this: Run, value: unknown): unknown {
  return encoded(this, value, timestamp);
}

export function microTime(this: Run, value: unknown): unknown {
  return encoded(this, value, microTimestamp);
}

export function quantityString(this: Run, value: unknown): unknown {
  return encoded(this, value, quantityText);
}

export function quantity(this: Run, value: unknown): unknown {
  if (typeof value === 'string') return encoded(this, value, quantityText);
  return typeof value === 'number' ? number.call(this, value) : mismatch(this, value, 'a quantity such as 2 or "1Gi"');
}

/** Never shows the value, which is often a key or a password. */
export function bytes(this: Run, value: unknown): unknown {
  if (typeof value === 'string') {
    this.characters += value.length;
    if (this.purpose === 'guard' || conforms(value, base64)) return value;
    this.report('decode', [], 'format', `must be ${base64.expected}`);
    return undefined;
  }
  if (!Array.isArray(value)) return mismatch(this, value, 'a base64 string');
  // Go also decodes a list of byte values.
  this.spend(value.length);
  const octets = Array.from(value, (item: unknown) => item ?? 0);
  if (!octets.every((item) => typeof item === 'number' && (item & 255) === item)) {
    return mismatch(this, value, 'a base64 string');
  }
  this.changes++;
  return btoa(octets.map((octet) => String.fromCharCode(octet as number)).join(''));
}

/** A closed set of strings. With `emptyIsUnset`, `""` is dropped, since the server reads it as absent. */
export function enumOf(allowed: readonly string[], emptyIsUnset?: boolean): Check {
  return function (value) {
    if (typeof value !== 'string') return mismatch(this, value, 'a string');
    if (allowed.includes(value)) return value;
    if (value === '' && emptyIsUnset) return undefined;
    // A newer server's value must go back to it as it came.
    if (this.purpose === 'convert' && allowed.length > 1) return value;
    this.oneOf([], value, allowed, 'field');
    // Where the server would let it pass, only dropping it keeps the type true.
    return this.leniency === 'warn' ? this.drop() : value;
  };
}

/** A closed set of values that are not all strings, as a custom resource may have. */
export function literalOf(allowed: readonly unknown[]): Check {
  return function (value) {
    if (value === null || value === undefined) return undefined;
    if (allowed.includes(value) || this.meetsUnknown(value)) return value;
    this.report('field', [], 'enum', `must be ${either(allowed, show)}${this.not(value)}`, { allowed });
    return undefined;
  };
}
