/** Arithmetic, conversions and sizes. */
import { celUint } from '@bufbuild/cel';
import { codePoints } from '../../core/format.js';
import { show } from '../../core/wording.js';
import { CHARACTERS_PER_UNIT, spend } from '../cost.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { type Dict, kindOf, type List, Opaque, Struct, type Value } from '../values.js';
import { borrowed, callBorrowed } from './borrowed.js';

/** The kinds of values, by the names that their types have in expressions. */
const TYPES = new Map([
  ...['bool', 'bytes', 'double', 'int', 'list', 'map', 'string', 'type', 'uint'].map((kind) => [kind, kind] as const),
  ['null_type', 'null'],
  ['optional_type', 'optional'],
  ['google.protobuf.Duration', 'duration'],
  ['google.protobuf.Timestamp', 'timestamp'],
  ['net.CIDR', 'cidr'],
  ['net.IP', 'ip'],
]);

export function typeNamed(name: string): Value | undefined {
  return TYPES.has(name) ? new Opaque('type', TYPES.get(name)) : undefined;
}

export function int64(value: bigint): bigint {
  return BigInt.asIntN(64, value) === value ? value : fail('a number is too large');
}

/** Making a bigint takes longer than most of what is done with it. */
const SMALL_INTS = Array.from({ length: 256 }, (_, i) => BigInt(i));

function size(value: string | Uint8Array | List | Dict | Struct): bigint {
  if (value instanceof Struct) return size(value.toDict());
  if (typeof value === 'string') spend(value.length / CHARACTERS_PER_UNIT ** 2);
  const count = typeof value === 'string' ? codePoints(value) : value instanceof Map ? value.size : value.length;
  return SMALL_INTS[count] ?? BigInt(count);
}

/** The library would take whatever JavaScript does, such as "" and "0x1f". */
function parseWhole(text: string, form: RegExp): bigint {
  const digits = form.test(text) && Math.abs(Number(text)) < 1e20;
  return digits ? BigInt(text) : fail(`${show(text)} is not a whole number`);
}

function parseUint(text: string): Value {
  const value = parseWhole(text, /^\d+$/);
  return BigInt.asUintN(64, value) === value ? celUint(value) : fail('a number is too large');
}

function parseDouble(given: string): number {
  const text = given.replace(/(?<=\d)_(?=\d)/g, '');
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const [, sign, whole = '', fraction = '', power] =
    /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(text) ?? [];
  const value = power
    ? Number(`${sign}1`) * parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length)
    : Number(/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text) ? text : NaN);
  return Number.isFinite(value) ? value : fail(`${show(given)} is not a number`);
}

/** Go's `%g`. */
function printDouble(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  if (value === 0) return Object.is(value, 0) ? '0' : '-0';
  const isPlain = Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6;
  return isPlain ? String(value) : value.toExponential().replace(/(?<=e.)\d$/, '0$&');
}

export const STANDARD: Library = {
  '_+_(int, int)': (a: bigint, b: bigint) => int64(a + b),
  '_+_(string, string)': (a: string, b: string) => a + b,
  '_/_(int, int)': (a: bigint, b: bigint) => (b === 0n ? fail('it divides by zero') : int64(a / b)),
  ...borrowed('_-_(int, int)', '_*_(int, int)', '_%_(int, int)', '_%_(uint, uint)', '-_(int)', '-_(double)'),
  ...borrowed(...['+', '-', '*', '/'].flatMap((sign) => [`_${sign}_(uint, uint)`, `_${sign}_(double, double)`])),
  ...borrowed(...['int', 'uint', 'double'].flatMap((name) => [`${name}(int)`, `${name}(uint)`, `${name}(double)`])),
  ...borrowed('string(string)', 'string(bool)', 'string(int)', 'string(uint)', 'string(bytes)'),
  ...borrowed('bool(bool)', 'bytes(bytes)', 'bytes(string)', '_+_(bytes, bytes)'),
  'int(string)': (text: string) => int64(parseWhole(text, /^[+-]?\d+$/)),
  'bool(string)': (text: string) => callBorrowed('bool', [text.length > 1 ? text : text.toLowerCase()]),
  'uint(string)': parseUint,
  'double(string)': parseDouble,
  'string(double)': printDouble,
  'dyn(dyn)': (value: Value) => value,
  'type(dyn)': (value: Value) => new Opaque('type', kindOf(value)),
  ...Object.fromEntries(
    ['list', 'string', 'map', 'bytes'].flatMap((kind) => [
      [`size(${kind})`, size],
      [`.size(${kind})`, size],
    ]),
  ),
};
