import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { isOptional, type List, mismatch, NONE, Opaque, type Optional, optional, type Value } from '../values.js';

function isZero(value: Value): boolean {
  if (Array.isArray(value) || value instanceof Uint8Array) return value.length === 0;
  if (value instanceof Map) return value.size === 0;
  if (value instanceof Opaque) return value.data === 0n && value.kind !== 'optional';
  return !value && !Number.isNaN(value);
}

function unwrap(list: List): List {
  return list
    .map((item) => (isOptional(item) ? item.data : mismatch('unwrap', item)))
    .filter((item) => item !== undefined);
}

export const OPTIONALS: Library = {
  'optional.none()': () => NONE,
  'optional.of(dyn)': optional,
  'optional.ofNonZeroValue(dyn)': (value: Value) => (isZero(value) ? NONE : optional(value)),
  'optional.unwrap(list)': unwrap,
  '.unwrapOpt(list)': unwrap,
  '.hasValue(optional)': ({ data }: Optional) => data !== undefined,
  '.value(optional)': ({ data }: Optional) => (data === undefined ? fail('an optional has no value') : data),
  '.first(list)': (list: List) => optional(list[0]),
  '.last(list)': (list: List) => optional(list.at(-1)),
};
