/**
 * A class of strings. Write each as a plain object literal, so that a bundler can drop those that go unused.
 * It holds of a string that is no longer than `maxLength`, matches `pattern` and passes `test`.
 */
export interface Format {
  /** Completes "must be": "a port name: at most 15…". It is also the field's hover text. */
  readonly expected: string;
  readonly maxLength?: number;
  /** Runs in linear time and has no flags, since it is also published in the schemas. */
  readonly pattern?: RegExp;
  /** What a strict type can say: each string has one of these forms, in which `*` is any text and `#` a number. */
  readonly forms?: readonly string[];
  /** What a pattern cannot say. */
  readonly test?: (text: string) => boolean;
}

export function conforms(text: string, { maxLength, pattern, test }: Format): boolean {
  return (
    (maxLength === undefined || text.length <= maxLength) &&
    (pattern === undefined || pattern.test(text)) &&
    (test === undefined || test(text))
  );
}

const goodKeys = /* @__PURE__ */ new Map<string, Format>();
const MOST_GOOD_KEYS = 1000;

/** `conforms`, for the key of a map. Nearly all objects share a few dozen, and a look-up is much quicker than a pattern. */
export function keyConforms(key: string, format: Format): boolean {
  if (goodKeys.get(key) === format) return true;
  if (goodKeys.size >= MOST_GOOD_KEYS) goodKeys.clear();
  return conforms(key, format) && !!goodKeys.set(key, format);
}

/** The length that Go measures: bytes of UTF-8. */
export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

export function codePoints(text: string): number {
  let count = text.length;
  for (let i = 0; i < text.length; i++) if (text.codePointAt(i)! > 0xffff) count--;
  return count;
}
