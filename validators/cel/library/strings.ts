/** Strings and regular expressions. Positions count code points, where the library's count UTF-16 units. */

import { codePoints } from '../../core/format.js';
import { show } from '../../core/wording.js';
import { compilePattern, type Pattern } from '../../go/patterns.js';
import { CHARACTERS_PER_UNIT, spend } from '../cost.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { type List, Opaque, Struct, type Value } from '../values.js';
import { borrowed, callBorrowed } from './borrowed.js';
import { printDuration, printTimestamp, type Timestamp } from './times.js';

const PATTERN_CHARACTERS_PER_UNIT = 4;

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
  const found = before < text.length ? text[method](part, before) : -1;
  return BigInt(found < 0 ? found : codePoints(text.slice(0, found)));
}

function lastIndexOf(text: string, part: string): bigint {
  const found = text.lastIndexOf(part);
  return BigInt(found < 0 ? found : codePoints(text.slice(0, found)));
}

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

function join(parts: List, separator = ''): Value {
  for (const part of parts) if (typeof part === 'string') spend((part.length + separator.length) / CHARACTERS_PER_UNIT);
  return callBorrowed('.join', [parts, separator]);
}

/** What the library's `format` can print. The server quotes the strings within a list or a map. */
function printable(value: Value, nested: boolean): Value {
  spend(typeof value === 'string' ? value.length / CHARACTERS_PER_UNIT : 1);
  if (value instanceof Struct) return printable(value.toDict(), nested);
  if (Array.isArray(value)) return value.map((item) => printable(item, true));
  if (value instanceof Map) {
    const entries = Array.from(value, (entry) => format('%s:%s', entry, true));
    return `{${entries.sort().join(', ')}}`;
  }
  if (value instanceof Opaque) {
    if (value.kind === 'timestamp') return printTimestamp(value as Timestamp);
    return value.kind === 'duration' ? printDuration(value.data as bigint) : String(value.identity);
  }
  if (nested && typeof value === 'number') return value.toFixed(6);
  return nested && typeof value === 'string' ? JSON.stringify(value) : value;
}

function format(template: string, args: List, nested = false): string {
  const printables = args.map((arg) => printable(arg, nested));
  return callBorrowed('.format', [template, printables]) as string;
}

function patternFor(source: string, text: string): Pattern {
  spend(((text.length + 1) / CHARACTERS_PER_UNIT) * (source.length / PATTERN_CHARACTERS_PER_UNIT));
  return compilePattern(source) ?? fail(`${show(source)} is not a regular expression`);
}

function matches(text: string, source: string): boolean {
  return patternFor(source, text).dfa.test(text);
}

function findAll(text: string, source: string, limit = -1n): string[] {
  const { nfa } = patternFor(source, text);
  const found: string[] = [];
  let lastEnd = -1;
  for (let from = 0; from <= text.length && (limit < 0 || found.length < limit); ) {
    const [start, end] = nfa.find(text, from, (steps) => spend(steps / CHARACTERS_PER_UNIT)) ?? [];
    if (end === undefined) break;
    // An empty match does not count where the last one ended.
    if (end > lastEnd) found.push(text.slice(start, end));
    from = end > from ? end : from + ((text.codePointAt(from) ?? 0) > 0xffff ? 2 : 1);
    lastEnd = end;
  }
  return found;
}

export const STRINGS: Library = {
  ...borrowed('.lowerAscii(string)', '.upperAscii(string)', '.trim(string)', 'strings.quote(string)'),
  '.contains(string, string)': (text: string, part: string) => text.includes(part),
  '.startsWith(string, string)': (text: string, part: string) => text.startsWith(part),
  '.endsWith(string, string)': (text: string, part: string) => text.endsWith(part),
  '.charAt(string, int)': (text: string, at: bigint) => Array.from(substring(text, at))[0] ?? '',
  '.indexOf(string, string)': (text: string, part: string) => position(text, part, 0n, 'indexOf'),
  '.indexOf(string, string, int)': (text: string, part: string, from: bigint) => position(text, part, from, 'indexOf'),
  '.lastIndexOf(string, string)': lastIndexOf,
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
  '.find(string, string)': (text: string, source: string) => findAll(text, source, 1n)[0] ?? '',
  '.findAll(string, string)': findAll,
  '.findAll(string, string, int)': findAll,
};
