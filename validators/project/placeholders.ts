/** Values that are known only once a source is rendered: those that SOPS has encrypted, and `${VARIABLES}`. */

import type { PathKey } from '../core/issue.js';
import { type Fields, isObject } from '../core/values.js';

/** `$${A}` is how Flux is told to leave one alone. */
const VARIABLE = /(?<!\$)\$\{(\w+)[^}]*\}/g;
const ENCRYPTED = /^ENC\[\w+,data:[^]*\]$/;

/** What a placeholder is tried as, in turn, so that rules around it see a value that fits. */
const STAND_INS = [
  1,
  true,
  'YQ==',
  '1h',
  '10.0.0.1',
  '10.0.0.0/24',
  'a.example.com',
  'https://a.example.com',
  '/a',
  '* * * * *',
  'UTC',
  '{}',
  'e30=',
];

export interface Placeholder {
  path: PathKey[];
  cause: string;
  /** The values to try in its place. */
  candidates: unknown[];
}

export const isEncrypted = (value: unknown): boolean => typeof value === 'string' && ENCRYPTED.test(value);

/** Each variable stands for a word of its own, in whichever object, so that two differ and one is equal to itself. */
const wordFor = (name: string): string =>
  `x${process.getBuiltinModule('node:crypto').createHash('sha256').update(name).digest('hex').slice(0, 6)}`;
const filled = (text: string): string => text.replace(VARIABLE, (_, name: string) => wordFor(name));

/** The object with its keys filled in and without what SOPS adds, and the placeholders among its values. */
export function placeholdersIn(source: Fields): { object: Fields; placeholders: Placeholder[] } {
  const placeholders: Placeholder[] = [];
  function visit(value: unknown, path: PathKey[]): unknown {
    if (Array.isArray(value)) return value.map((item, i) => visit(item, [...path, i]));
    if (isObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, member]) => [filled(key), visit(member, [...path, filled(key)])]),
      );
    }
    if (typeof value !== 'string') return value;
    if (isEncrypted(value)) {
      placeholders.push({ path, cause: 'is encrypted by SOPS', candidates: [wordFor(value), ...STAND_INS] });
    } else if (filled(value) !== value) {
      const isWhole = value.replace(VARIABLE, '') === '';
      const candidates = STAND_INS.map((one) => (isWhole ? one : value.replace(VARIABLE, String(one))));
      placeholders.push({ path, cause: 'has a variable', candidates: [filled(value), ...candidates] });
    }
    return value;
  }
  const { sops, ...rest } = source;
  return { object: visit(isObject(sops) && 'mac' in sops ? rest : source, []) as Fields, placeholders };
}

export function put(object: Fields, path: PathKey[], value: unknown): void {
  const parent = path.slice(0, -1).reduce((holder, key) => holder[key] as Fields, object);
  parent[path.at(-1)!] = value;
}
