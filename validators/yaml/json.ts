/** A document that is JSON, which kubectl gives to a JSON parser. */
import { mayBeRounded } from './integers.js';

const DEEPEST = 100;

/** The object that the text stands for, or nothing if it is not JSON. */
export function readJson(text: string): object | undefined {
  try {
    return /^\s*\{/.test(text) ? (JSON.parse(text) as object) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Whether `JSON.parse` lost nothing. Each colon of the text follows a key or stands in a string, so where the value
 * accounts for fewer, a key was repeated.
 */
export function isFaithful(value: unknown, text: string): boolean {
  return colonsOf(value, 0) === colonsIn(text) && !/\\u003a/i.test(text);
}

function colonsIn(text: string): number {
  let colons = 0;
  for (let at = 0; (at = text.indexOf(':', at) + 1) > 0; ) colons++;
  return colons;
}

/** `NaN` for what needs a closer look: deep nesting, or a number that may have been rounded. */
function colonsOf(value: unknown, depth: number): number {
  if (typeof value === 'string') return colonsIn(value);
  if (typeof value === 'number') return mayBeRounded(value) ? NaN : 0;
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > DEEPEST) return NaN;
  let colons = 0;
  if (Array.isArray(value)) for (const item of value) colons += colonsOf(item, depth + 1);
  else for (const key in value) colons += 1 + colonsIn(key) + colonsOf(value[key as keyof object], depth + 1);
  return colons;
}
