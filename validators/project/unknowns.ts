/** What is known only once a source is rendered: the values that SOPS has encrypted, and `${VARIABLES}`. */
import { UnknownValue } from '../core/unknown.js';
import { type Fields, isObject, mapMembers } from '../core/values.js';
import type { Source } from '../yaml/source.js';
import { remembered } from './remembered.js';

/** `$${A}` is how Flux is told to leave one alone. */
const VARIABLE = /(?<!\$)\$\{\w[^{}]*[{}]/;
const ENCRYPTED = /^ENC\[\w+,data:[^]*\]$/;

/** All the items of a List have one source, which is searched once. */
const SEARCHED = new WeakMap<Source, boolean>();

/** A quick test of a document's text, which spares most objects a copy. */
export const mayHoldUnknown = (source: Source): boolean =>
  remembered(SEARCHED, source, () => source.text.includes('${') || source.text.includes('ENC['));

export const isEncrypted = (value: unknown): boolean => typeof value === 'string' && ENCRYPTED.test(value);

export const hasVariable = (value: unknown): boolean => typeof value === 'string' && VARIABLE.test(value);

export const isSopsFile = ({ sops }: Fields): boolean => isObject(sops) && 'mac' in sops;

/** The object with an `UnknownValue` for each such value, and without what SOPS adds to it. */
export function withUnknowns(object: Fields): Fields {
  const { sops: _sops, ...decrypted } = object;
  return replaced(isSopsFile(object) ? decrypted : object) as Fields;
}

function replaced(value: unknown, key?: string | number): unknown {
  if (hasVariable(key)) return new UnknownValue('has a variable in its key', true);
  if (isEncrypted(value)) return new UnknownValue('is encrypted by SOPS', false, wordFor(String(value).slice(0, 100)));
  return hasVariable(value)
    ? new UnknownValue('has a variable', false, wordFor(value as string))
    : mapMembers(value, replaced);
}

/** A name that the same text always gives. */
const wordFor = (text: string): string =>
  `x${Array.from(text)
    .reduce((hash, letter) => (hash * 131 + letter.codePointAt(0)!) % 2 ** 44, 0)
    .toString(36)}`;
