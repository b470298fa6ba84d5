/** `format` and `strings.quote`, in the version that the server has, which is older than the specification's. */
import { show } from '../../core/wording.js';
import { CLAUSE, VERBS } from '../constants.js';
import { CHARACTERS_PER_UNIT, spend } from '../cost.js';
import { fail, Undecided } from '../errors.js';
import { isUnsigned, kindOf, type List, mismatch, Opaque, Struct, sizeOf, type Value } from '../values.js';
import { decode, printDouble } from './standard.js';
import { printDuration, printTimestamp, type Timestamp } from './times.js';

const RADIXES: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };
const PRECISION = 6;

export function quote(text: string): string {
  const escape = (char: string): string => `\\${'abtnvfr'[char.charCodeAt(0) - 7] ?? char}`;
  // oxlint-disable-next-line no-control-regex
  return `"${text.replace(/[\x07-\r"\\]/g, escape)}"`;
}

export function format(template: string, values: List): string {
  let used = 0;
  return template.replace(CLAUSE, (clause, precision: string | undefined, verb: string) => {
    if (clause === '%%') return '%';
    const types = VERBS[verb]?.split(' ') ?? fail(`\`format\` has no clause ${show(clause)}`);
    const value = used < values.length ? values[used++]! : fail('`format` has too few values');
    if (!types.includes(kindOf(value))) mismatch(clause, value);
    if (verb === 's') return plain(value);
    if (verb === 'f' || verb === 'e') return decimal(value as number | string, verb, Number(precision ?? PRECISION));
    return verb === 'X' ? digits(value, 16).toUpperCase() : digits(value, RADIXES[verb]!);
  });
}

function digits(value: Value, radix: number): string {
  if (typeof value === 'string') return digits(new TextEncoder().encode(value), radix);
  spend(2 * sizeOf(value));
  if (value instanceof Uint8Array) return Array.from(value, (byte) => byte.toString(radix).padStart(2, '0')).join('');
  return (isUnsigned(value) ? value.data : BigInt(value as bigint | boolean)).toString(radix);
}

/** As in American English, with thousands set apart. */
function decimal(given: number | string, verb: 'e' | 'f', precision: number): string {
  if (typeof given === 'string' && !/^(?:NaN|-?Infinity)$/.test(given)) mismatch(`%${verb}`, given);
  if (verb === 'e' || precision > 20) throw new Undecided('the server prints such a number in a way of its own');
  const options = {
    minimumFractionDigits: precision,
    maximumFractionDigits: precision,
    roundingMode: 'halfEven',
  } as const;
  return Number(given).toLocaleString('en-US', options);
}

function plain(value: Value): string {
  spend(typeof value === 'string' || value instanceof Uint8Array ? value.length / CHARACTERS_PER_UNIT : 1);
  if (value instanceof Struct) return plain(value.toDict());
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (value instanceof Map) {
    const entries = Array.from(value, ([key, member]) => `${literal(key)}:${literal(member)}`);
    return `{${entries.sort().join(', ')}}`;
  }
  if (value instanceof Uint8Array) return decode(value);
  if (!(value instanceof Opaque)) return typeof value === 'number' ? printDouble(value) : String(value);
  if (value.kind === 'timestamp') return printTimestamp(value as Timestamp);
  if (value.kind === 'duration') return printDuration(value.data as bigint);
  return value.kind === 'uint' || value.kind === 'type' ? String(value.data) : mismatch('%s', value);
}

/** A member of a list or a map. */
function literal(value: Value): string {
  const [text, kind] = [plain(value), kindOf(value)];
  spend(text.length / CHARACTERS_PER_UNIT);
  if (typeof value === 'number') return Number.isFinite(value) ? value.toFixed(PRECISION) : quote(text);
  if (kind === 'string' || kind === 'bytes') return (kind === 'bytes' ? 'b' : '') + quote(text);
  return kind === 'duration' || kind === 'timestamp' ? `${kind}(${quote(text)})` : text;
}
