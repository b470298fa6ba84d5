/** The values of numbers and strings: as an expression writes them, and as its conversions read them from text. */
import { refuse } from './errors.js';
import type { Token } from './lexer.js';
import type { Literal } from './syntax.js';

export const isInt = (value: bigint): boolean => BigInt.asIntN(64, value) === value;
export const isUint = (value: bigint): boolean => BigInt.asUintN(64, value) === value;
/** Whether seconds since 1970 fall from year 1 to year 9999. */
export const isTime = (seconds: bigint): boolean => seconds >= -62_135_596_800n && seconds <= 253_402_300_799n;

export function numberOf(token: Token, negative: boolean): Literal {
  const { text, start } = token;
  const tooLarge = (): never => refuse('the number is too large', token);
  if (!text.startsWith('0x') && /[.eE]/.test(text)) {
    const value = Number(text);
    return Number.isFinite(value) ? { kind: 'literal', start, value: negative ? -value : value } : tooLarge();
  }
  const value = BigInt(text.replace(/[uU]$/, '')) * (negative ? -1n : 1n);
  if (/[uU]$/.test(text)) return isUint(value) ? { kind: 'literal', start, value, unsigned: true } : tooLarge();
  return isInt(value) ? { kind: 'literal', start, value } : tooLarge();
}

const ESCAPE = /(\\(?:[0-3][0-7]{2}|[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^]))/;
const [ESCAPED, MEANT] = ['abfnrtv"\'\\?`', '\x07\b\f\n\r\t\v"\'\\?`'];

export function textOf(token: Token): string | Uint8Array {
  const [opening, bytes, raw, quote = ''] = /^([bB])?([rR])?("""|'''|"|')/.exec(token.text)!;
  const body = token.text.slice(opening.length, -quote.length).replace(/\r\n?/g, '\n');
  const parts = (raw ? [body] : body.split(ESCAPE)).map((part, i) => (i % 2 ? codeOf(part, !!bytes, token) : part));
  if (!bytes) return parts.map((part) => (typeof part === 'string' ? part : String.fromCodePoint(part))).join('');
  return Uint8Array.from(
    parts.flatMap((part) => (typeof part === 'string' ? [...new TextEncoder().encode(part)] : part)),
  );
}

function codeOf(escape: string, inBytes: boolean, token: Token): number {
  const mark = escape[1]!;
  const numbered = /\d/.test(mark) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16);
  const code = escape.length === 2 ? MEANT.charCodeAt(ESCAPED.indexOf(mark)) : numbered;
  const exists = /u/i.test(mark) ? !inBytes && (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) : code >= 0;
  return exists
    ? code
    : refuse(`a string has an unknown escape; write a backslash as \\\\, or put r before the quote`, token);
}

function parseWhole(text: string, form: RegExp, fits: (value: bigint) => boolean): bigint | undefined {
  return form.test(text) && Math.abs(Number(text)) < 1e20 && fits(BigInt(text)) ? BigInt(text) : undefined;
}

export const parseInt64 = (text: string): bigint | undefined => parseWhole(text, /^[+-]?\d+$/, isInt);
export const parseUint64 = (text: string): bigint | undefined => parseWhole(text, /^\d+$/, isUint);

/** The whole part of a double, if the type has room for it. */
export function truncate(value: number, fits: (value: bigint) => boolean): bigint | undefined {
  const isWithin = Number.isFinite(value) && value !== -(2 ** 63) && fits(BigInt(Math.floor(value)));
  return isWithin ? BigInt(Math.trunc(value)) : undefined;
}

export function parseBool(text: string): boolean | undefined {
  return /^(?:[1tT]|true|True|TRUE)$/.test(text) || (/^(?:[0fF]|false|False|FALSE)$/.test(text) ? false : undefined);
}

export function parseDouble(given: string): number | undefined {
  const text = given.replace(/(?<=\d)_(?=\d)/g, '');
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const [, sign, whole = '', fraction = '', power] =
    /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(text) ?? [];
  const value = power
    ? Number(`${sign}1`) * parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length)
    : Number(/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text) ? text : NaN);
  return Number.isFinite(value) ? value : undefined;
}
