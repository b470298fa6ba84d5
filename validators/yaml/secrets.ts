/** Tells which documents may hold a Secret, however ill-formed it is. */
import { VALUE_FIELDS } from '../core/secrets.js';
import { type Fields, isObject } from '../core/values.js';
import { closest } from '../core/wording.js';
import { KINDS } from '../generated/kinds.js';

/** Most documents have only these keys, which spares them the search for a slip. */
const USUAL_FIELDS = /* @__PURE__ */ new Set([
  'apiVersion',
  'kind',
  'metadata',
  'spec',
  'status',
  'rules',
  'roleRef',
  'subjects',
]);
const KNOWN_KINDS = /* @__PURE__ */ new Set(/* @__PURE__ */ KINDS.map(({ kind }) => kind));

const namesSecret = (kind: string): boolean =>
  KNOWN_KINDS.has(kind) ? kind.startsWith('Secret') : closest(kind, ['Secret', 'SecretList']) !== undefined;

/** A Secret, or what may be one with a slip in its kind, or the piece of one that a stray `---` cut off. */
export function mayBeSecret(object: unknown): boolean {
  const kind = isObject(object) ? object['kind'] : undefined;
  if (typeof kind !== 'string' || kind === '' || namesSecret(kind)) return true;
  const fields = kind === 'ConfigMap' ? ['stringData'] : VALUE_FIELDS;
  return Object.keys(object as Fields).some(
    (key) => !USUAL_FIELDS.has(key) && fields.includes(VALUE_FIELDS.includes(key) ? key : closest(key, VALUE_FIELDS)!),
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
