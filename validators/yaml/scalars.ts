/** Scalars as kubectl reads them: YAML 1.1, with the numbers that Go parses. */

import { INT64 } from '../checks/scalars.js';

export const MERGE_TAG = 'tag:yaml.org,2002:merge';

const spellings = (...words: string[]): string[] =>
  words.flatMap((word) => [word, word.toUpperCase(), word[0]!.toUpperCase() + word.slice(1)]);

const WORDS = new Map<string, boolean | number | null>([
  ...spellings('y', 'yes', 'true', 'on').map((word) => [word, true] as const),
  ...spellings('n', 'no', 'false', 'off').map((word) => [word, false] as const),
  ...spellings('null', '~').map((word) => [word, null] as const),
  ...spellings('inf').flatMap(
    (word) =>
      [
        [`.${word}`, Infinity],
        [`+.${word}`, Infinity],
        [`-.${word}`, -Infinity],
      ] as const,
  ),
  ...['.nan', '.NaN', '.NAN'].map((word) => [word, NaN] as const),
]);
const LONGEST_WORD = 5;

/** All that a number can be made of, which `100m` and `1Gi` are not. */
const NUMERAL = /^[-+.\d_a-fox]+$/i;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|[1-9]\d*|0)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** The sign of an integer, and the rest as JavaScript writes it. */
function partsOf(digits: string): [sign: string, literal: string] | [] {
  const [, sign = '', body] = INTEGER.exec(digits) ?? [];
  return body === undefined ? [] : [sign, body.replace(/^0(?=\d)/, '0o')];
}

export function exactInteger(plain: string): bigint | undefined {
  const [sign, literal] = partsOf(plain.replaceAll('_', ''));
  return literal === undefined ? undefined : BigInt(literal) * (sign === '-' ? -1n : 1n);
}

function integerOf(digits: string): number | undefined {
  const [sign, literal] = partsOf(digits);
  if (literal === undefined) return undefined;
  let amount = Number(literal);
  if (amount >= 2 ** 64) return undefined;
  // An integer that just fits in 64 bits must not round to a number that does not.
  if (amount === 2 ** 63 && BigInt(literal) < 2n ** 63n + (sign === '-' ? 1n : 0n)) amount = INT64;
  return sign === '-' ? 0 - amount : amount;
}

export const isFloat = (plain: string): boolean => integerOf(plain.replaceAll('_', '')) === undefined;

/** What an unquoted scalar stands for, or `undefined` if it is a string. */
export function resolvePlain(plain: string): boolean | number | null | undefined {
  const word = plain.length <= LONGEST_WORD ? WORDS.get(plain) : undefined;
  if (word !== undefined) return word;
  const first = plain.charCodeAt(0);
  // Only "+", "-", "." and the digits can start a number.
  if (first < 43 || first > 57) return undefined;
  if (/^[1-9]\d{0,8}$/.test(plain)) return Number(plain);
  if (!NUMERAL.test(plain)) return undefined;
  // After a leading point, Go takes an underscore only between two digits.
  const digits = plain.replace(plain.startsWith('.') ? /(?<=\d)_(?=\d)/g : /_/g, '');
  const number = integerOf(digits) ?? (FLOAT.test(digits) ? Number(digits) : NaN);
  return Number.isFinite(number) ? number : undefined;
}

/** A float as the key that it becomes: the shortest text that is the same float in 32 bits. */
export function floatKey(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return Number.isNaN(single) ? '.nan' : single > 0 ? '.inf' : '-.inf';
  let precision = 1;
  while (Math.fround(Number(single.toPrecision(precision))) !== single) precision++;
  const shortest = Number(single.toPrecision(precision));
  const exponent = Number(shortest.toExponential().split('e')[1]);
  return exponent < -4 || exponent >= 6 ? shortest.toExponential().replace(/([-+])(\d)$/, '$10$2') : String(shortest);
}
