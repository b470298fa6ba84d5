/** Keeps a Secret's values out of what is reported, however ill-formed the Secret is. */
import type { Issue, PathKey } from '../core/issue.js';
import { type Fields, isObject, own } from '../core/values.js';
import { clipped, closest } from '../core/wording.js';

const MASK = '…';
const VALUE_FIELDS = ['data', 'stringData'];
const USUAL_FIELDS = /* @__PURE__ */ new Set(['apiVersion', 'kind', 'metadata', 'spec']);

const namesSecret = (kind: string): boolean => closest(kind, ['Secret', 'SecretList']) !== undefined;

/** A Secret, or what may be one with a slip in its kind, or the piece of one that a stray `---` cut off. */
export function mayBeSecret(object: unknown): boolean {
  const kind = isObject(object) ? object['kind'] : undefined;
  if (typeof kind !== 'string' || kind === '' || namesSecret(kind)) return true;
  const fields = kind === 'ConfigMap' ? ['stringData'] : VALUE_FIELDS;
  return Object.keys(object as Fields).some(
    (key) => !USUAL_FIELDS.has(key) && fields.includes(closest(key, VALUE_FIELDS)!),
  );
}

/** Whether there is a Secret at any depth, as among the objects of a template. */
export function embedsSecret(root: unknown): boolean {
  const seen = new Set([root]);
  for (const value of seen) {
    if (isObject(value) && value['kind'] === 'Secret' && VALUE_FIELDS.some((field) => field in value)) return true;
    for (const member of Object.values(value as object)) if (typeof member === 'object' && member) seen.add(member);
  }
  return false;
}

/** Of a text that cannot be parsed: it is safe only if it plainly names its kinds, and none of them is in doubt. */
export function mayHoldSecret(text: string): boolean {
  const kinds = Array.from(text.matchAll(/\bkind["']? *: *["']?(\w*)/g), ([, kind]) => kind!);
  const fields = Array.from(text.matchAll(/\b(?:data|stringData)(?=["']? *:)/gi), ([key]) => [key, true] as const);
  const values = Object.fromEntries(fields);
  return kinds.length === 0 || kinds.some((kind) => mayBeSecret({ ...values, kind }));
}

/** The issue of a Secret without the keys that may be values: a comma or a missing space makes a key of a value. */
export function masked(issue: Issue, secret: unknown): Issue {
  let [value, { field, message }] = [secret, issue];
  const path = issue.path.map((step, depth): PathKey => {
    const holder = value as Fields | undefined;
    const isWritten = typeof holder === 'object' && holder !== null && Object.hasOwn(holder, step);
    value = isWritten ? own(holder, String(step)) : undefined;
    if (typeof step === 'number' || isPlainKey(issue, depth, isWritten && value === null)) return step;
    const shown = clipped(step);
    const at = field.lastIndexOf(shown);
    if (at >= 0) field = field.slice(0, at) + MASK + field.slice(at + shown.length);
    message = message.replaceAll(JSON.stringify(shown), MASK);
    return MASK;
  });
  return { ...issue, path, field, message };
}

function isPlainKey({ path, code, suggestion }: Issue, depth: number, standsAlone: boolean): boolean {
  const key = String(path[depth]);
  const isLast = depth === path.length - 1;
  if (depth > 1 && VALUE_FIELDS.includes(String(path[0]))) return false;
  if (isLast && suggestion !== undefined) return true;
  if (standsAlone && code !== 'required') return false;
  return (isLast && code === 'unknown-field' ? /^[a-z][A-Za-z]*$/ : /^(?:[a-z\d.-]+\/)?[\w.-]+$/).test(key);
}
