/** Keeps a Secret's values out of an issue, however ill-formed the Secret is and whoever worded the issue. */
import type { Issue, PathKey } from './issue.js';
import { type Fields, isObject, own } from './values.js';
import { clipped, show } from './wording.js';

const MASK = '…';
export const VALUE_FIELDS = ['data', 'stringData'];
const PUBLIC_FIELDS = ['apiVersion', 'kind', 'metadata', 'type'];

const TRUE_PATHS = /* @__PURE__ */ new WeakMap<PathKey[], PathKey[]>();

/** The path of an issue with no key masked. It is for finding the place in a text, and is never to be shown. */
export const truePathOf = ({ path }: Issue): PathKey[] => TRUE_PATHS.get(path) ?? path;

/** A function that masks the issues of one object. `secrets` are the object, and any other state of it. */
export function maskFor(...secrets: unknown[]): (issue: Issue) => Issue {
  const values = new Set(secrets.flatMap(valuesOf).map(show));
  return (issue) => {
    const keys = truePathOf(issue);
    const misread = misreadKeys({ ...issue, path: keys }, secrets[0]);
    const path = keys.map((key) => (misread.includes(key) ? MASK : key));
    TRUE_PATHS.set(path, keys);
    let { field } = issue;
    for (const key of misread.map((one) => clipped(String(one)))) {
      const at = field.lastIndexOf(key);
      if (at >= 0) field = field.slice(0, at) + MASK + field.slice(at + key.length);
    }
    // A value gets into a message only through `show`, which quotes it.
    const isHidden = (quoted: string): boolean => values.has(quoted) || misread.some((key) => show(key) === quoted);
    const message = issue.message.replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => (isHidden(quoted) ? MASK : quoted));
    return { ...issue, path, field, message };
  };
}

/** Every text in a Secret, a list of them or a patch, but for those that say what it is. A slip can put a value anywhere. */
function valuesOf(secret: unknown): string[] {
  const found = new Set([secret]);
  for (const value of found) {
    if (!Array.isArray(value) && !isObject(value)) continue;
    const isObjectOfKind = 'kind' in value && 'apiVersion' in value;
    for (const [key, member] of Object.entries(value))
      if (!(isObjectOfKind && PUBLIC_FIELDS.includes(key))) found.add(member);
  }
  return [...found].filter((value) => typeof value === 'string');
}

/** The keys of an issue's path that may be values: in YAML a comma or a missing space makes a key of a value. */
function misreadKeys(issue: Issue, secret: unknown): PathKey[] {
  let value = secret;
  return issue.path.filter((key, depth) => {
    const holder = value as Fields | undefined;
    const isWritten = typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key);
    value = isWritten ? own(holder, String(key)) : undefined;
    return typeof key === 'string' && !isPlainKey(issue, depth, isWritten && value === null);
  });
}

function isPlainKey({ path, code, suggestion }: Issue, depth: number, standsAlone: boolean): boolean {
  const key = String(path[depth]);
  const isLast = depth === path.length - 1;
  if (path.slice(0, Math.max(depth - 1, 0)).some((step) => VALUE_FIELDS.includes(String(step)))) return false;
  if (isLast && suggestion !== undefined) return true;
  if (standsAlone && code !== 'required') return false;
  if (isLast && code === 'unknown-field') return /^[a-z][A-Za-z]*$/.test(key);
  // Outside the metadata, a space may stand where a key has run into its value.
  return (path[0] === 'metadata' ? /^[\w./ -]+$/ : /^[\w./-]+$/).test(key);
}
