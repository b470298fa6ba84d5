/** Strings and regular expressions. Positions count code points. */

import { codePoints } from '../../core/format.js';
import { show } from '../../core/wording.js';
import { compilePattern, type Pattern } from '../../go/patterns.js';
import { CHARACTERS_PER_UNIT, giveUp, spend } from '../cost.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { type List, mismatch } from '../values.js';
import { format, quote } from './printing.js';

/** The steps of a pattern's automaton. */
const STEPS_PER_UNIT = 2;
/** Parsed patterns are kept, and an expression can compute as many as it likes. */
const LONGEST_PATTERN = 10_000;
const SPACE = /[\t-\r\x85\p{Z}]/u;

function substring(text: string, start: bigint, end?: bigint): string {
  const chars = Array.from(text);
  const stop = end ?? BigInt(chars.length);
  if (start < 0 || start > stop || stop > chars.length) fail(`${show(text)} has no part from ${start} to ${stop}`);
  return chars.slice(Number(start), Number(stop)).join('');
}

function position(text: string, part: string, from: bigint, method: 'indexOf' | 'lastIndexOf'): bigint {
  if (part === '') return from;
  if (from < 0) fail(`${from} is no position in a string`);
  const before = Array.from(text).slice(0, Number(from)).join('').length;
  return inCodePoints(text, before < text.length ? text[method](part, before) : -1);
}

const inCodePoints = (text: string, found: number): bigint =>
  BigInt(found < 0 ? found : codePoints(text.slice(0, found)));

/** With a limit, the last part is all that remains. */
function split(text: string, separator: string, limit = -1n): string[] {
  const parts = separator === '' ? Array.from(text) : text.split(separator);
  if (limit < 0 || limit >= parts.length) return parts;
  return limit === 0n ? [] : [...parts.slice(0, Number(limit) - 1), parts.slice(Number(limit) - 1).join(separator)];
}

function replace(text: string, old: string, replacement: string, limit = -1n): string {
  const parts = old === '' ? ['', ...Array.from(text), ''] : text.split(old);
  const replaced = limit < 0 ? parts.length : Number(limit) + 1;
  spend((Math.min(replaced, parts.length) * replacement.length) / CHARACTERS_PER_UNIT);
  return [parts.slice(0, replaced).join(replacement), ...parts.slice(replaced)].join(old);
}

function join(parts: List, separator = ''): string {
  const texts = parts.map((part) => (typeof part === 'string' ? part : mismatch('join', part)));
  for (const text of texts) spend((text.length + separator.length) / CHARACTERS_PER_UNIT);
  return texts.join(separator);
}

/** Go's white space is not quite JavaScript's. */
function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text[start]!)) start++;
  while (start < end && SPACE.test(text[end - 1]!)) end--;
  return text.slice(start, end);
}

function search<T>(source: string, by: (pattern: Pattern) => T | undefined): T {
  if (source.length > LONGEST_PATTERN) giveUp();
  const pattern = compilePattern(source) ?? fail(`${show(source)} is not a regular expression`);
  const before = pattern.steps;
  const found = by(pattern);
  spend((pattern.steps - before) / STEPS_PER_UNIT);
  return found ?? giveUp();
}

const matches = (text: string, source: string): boolean => search(source, (pattern) => pattern.test(text));

function findAll(text: string, source: string, limit = -1n): string[] {
  return search(source, (pattern) => pattern.findAll(text, Number(limit)));
}

export const STRINGS: Library = {
  '.lowerAscii(string)': (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  '.upperAscii(string)': (text: string) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  '.trim(string)': trim,
  'strings.quote(string)': quote,
  '.contains(string, string)': (text: string, part: string) => text.includes(part),
  '.startsWith(string, string)': (text: string, part: string) => text.startsWith(part),
  '.endsWith(string, string)': (text: string, part: string) => text.endsWith(part),
  '.charAt(string, int)': (text: string, at: bigint) => Array.from(substring(text, at))[0] ?? '',
  '.indexOf(string, string)': (text: string, part: string) => position(text, part, 0n, 'indexOf'),
  '.indexOf(string, string, int)': (text: string, part: string, from: bigint) => position(text, part, from, 'indexOf'),
  '.lastIndexOf(string, string)': (text: string, part: string) => inCodePoints(text, text.lastIndexOf(part)),
  '.lastIndexOf(string, string, int)': (text: string, part: string, from: bigint) =>
    position(text, part, from, 'lastIndexOf'),
  '.substring(string, int)': substring,
  '.substring(string, int, int)': substring,
  '.split(string, string)': split,
  '.split(string, string, int)': split,
  '.replace(string, string, string)': replace,
  '.replace(string, string, string, int)': replace,
  '.join(list)': join,
  '.join(list, string)': join,
  '.format(string, list)': format,
  'matches(string, string)': matches,
  '.matches(string, string)': matches,
  '.find(string, string)': (text: string, source: string) => search(source, (pattern) => pattern.find(text)),
  '.findAll(string, string)': findAll,
  '.findAll(string, string, int)': findAll,
};
