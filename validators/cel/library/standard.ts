/** Arithmetic, conversions and sizes. */
import { codePoints } from '../../core/format.js';
import { show } from '../../core/wording.js';
import { CHARACTERS_PER_UNIT, spend } from '../cost.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { isInt, isUint, parseBool, parseDouble, parseInt64, parseUint64, truncate } from '../literals.js';
import {
  type Dict,
  kindOf,
  type List,
  Opaque,
  type Struct,
  sizeOf,
  type Unsigned,
  uint,
  type Value,
} from '../values.js';

const outOfRange = (): never => fail('a number is out of range');
const isNot = (text: string, what: string): never => fail(`${show(text)} is not ${what}`);

export const int64 = (value: bigint): bigint => (isInt(value) ? value : outOfRange());
const uint64 = (value: bigint): Unsigned => (isUint(value) ? uint(value) : outOfRange());
const divisor = (value: bigint): bigint => (value === 0n ? fail('it divides by zero') : value);

const WHOLE_ARITHMETIC = Object.entries<(a: bigint, b: bigint) => bigint>({
  '_+_': (a, b) => a + b,
  '_-_': (a, b) => a - b,
  '_*_': (a, b) => a * b,
  '_/_': (a, b) => a / divisor(b),
  '_%_': (a, b) => a - (b < 0 ? int64(a / b) : a / divisor(b)) * b,
}).flatMap(([name, apply]): [string, Library[string]][] => [
  [`${name}(int, int)`, (a: bigint, b: bigint) => int64(apply(a, b))],
  [`${name}(uint, uint)`, (a: Unsigned, b: Unsigned) => uint64(apply(a.data, b.data))],
]);

/** Making a bigint takes longer than most of what is done with it. */
const SMALL_INTS = Array.from({ length: 256 }, (_, i) => BigInt(i));

function size(value: string | Uint8Array | List | Dict | Struct): bigint {
  if (typeof value === 'string') spend(value.length / CHARACTERS_PER_UNIT ** 2);
  const count = typeof value === 'string' ? codePoints(value) : sizeOf(value);
  return SMALL_INTS[count] ?? BigInt(count);
}

/** Go's `%g`. */
export function printDouble(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  if (value === 0) return Object.is(value, 0) ? '0' : '-0';
  const isPlain = Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6;
  return isPlain ? String(value) : value.toExponential().replace(/(?<=e.)\d$/, '0$&');
}

export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return fail('some bytes are not UTF-8');
  }
}

function joinBytes(a: Uint8Array, b: Uint8Array): Uint8Array {
  const both = new Uint8Array(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return both;
}

const itself = (value: Value): Value => value;

export const STANDARD: Library = {
  ...Object.fromEntries(WHOLE_ARITHMETIC),
  '_+_(double, double)': (a: number, b: number) => a + b,
  '_-_(double, double)': (a: number, b: number) => a - b,
  '_*_(double, double)': (a: number, b: number) => a * b,
  '_/_(double, double)': (a: number, b: number) => a / b,
  '-_(int)': (value: bigint) => int64(-value),
  '-_(double)': (value: number) => -value,
  '_+_(string, string)': (a: string, b: string) => a + b,
  '_+_(bytes, bytes)': joinBytes,
  ...Object.fromEntries(
    ['bool', 'bytes', 'double', 'dyn', 'int', 'string', 'uint'].map((kind) => [`${kind}(${kind})`, itself]),
  ),
  'int(uint)': ({ data }: Unsigned) => int64(data),
  'int(double)': (value: number) => truncate(value, isInt) ?? outOfRange(),
  'int(string)': (text: string) => parseInt64(text) ?? isNot(text, 'a whole number'),
  'uint(int)': uint64,
  'uint(double)': (value: number) => uint(truncate(value, isUint) ?? outOfRange()),
  'uint(string)': (text: string) => uint(parseUint64(text) ?? isNot(text, 'an unsigned whole number')),
  'double(int)': (value: bigint) => Number(value),
  'double(uint)': ({ data }: Unsigned) => Number(data),
  'double(string)': (text: string) => parseDouble(text) ?? isNot(text, 'a number'),
  'bool(string)': (text: string) => parseBool(text) ?? isNot(text, 'true or false'),
  'bytes(string)': (text: string) => new TextEncoder().encode(text),
  'string(bool)': String,
  'string(int)': String,
  'string(uint)': ({ data }: Unsigned) => String(data),
  'string(double)': printDouble,
  'string(bytes)': decode,
  'type(dyn)': (value: Value) => new Opaque('type', kindOf(value)),
  ...Object.fromEntries(
    ['list', 'string', 'map', 'bytes'].flatMap((kind) => [
      [`size(${kind})`, size],
      [`.size(${kind})`, size],
    ]),
  ),
};
