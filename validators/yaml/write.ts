/** Writes objects as YAML that kubectl reads back as they were. */
import { DEFAULT_SCHEMA, type DumpOptions, dump, Type } from 'js-yaml';
import { UsageError } from '../core/issue.js';
import { isObject } from '../core/values.js';
import { show, typeOf } from '../core/wording.js';
import { resolvePlain } from './scalars.js';

const FIRST = ['apiVersion', 'kind', 'metadata', 'name', 'generateName', 'namespace'];
const LAST = 'status';

/** A string is quoted if kubectl would take it for something else, and also if js-yaml would. */
const options = (): DumpOptions => ({
  schema: DEFAULT_SCHEMA.extend({
    implicit: [
      new Type('tag:kubeshape:plain', { kind: 'scalar', resolve: (text: string) => resolvePlain(text) !== undefined }),
    ],
  }),
  lineWidth: -1,
  noRefs: true,
  quotingType: '"',
});

/**
 * One object, or several as one document each. `apiVersion`, `kind`, `metadata` and `name` come first, `status` comes
 * last, and other fields keep their order. Throws a `UsageError` for what JSON cannot carry, such as `NaN`.
 */
export function toYaml(objects: object | readonly object[]): string {
  const all: unknown[] = Array.isArray(objects) ? objects : [objects];
  const settings = options();
  return all.map((object) => dump(inOrder(asJson(object), true), settings)).join('---\n');
}

function asJson(object: unknown): unknown {
  if (!isObject(object)) throw new UsageError(`toYaml takes an object or a list of objects, not ${typeOf(object)}`);
  try {
    return JSON.parse(JSON.stringify(object, carried));
  } catch (error) {
    throw new UsageError(`toYaml cannot write the object: ${(error as Error).message}`);
  }
}

/** Refuses what `JSON.stringify` would change or drop without a word. */
function carried(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const refuse = (what: string): never => {
    throw new Error(`${show(key)} ${what}`);
  };
  if ([key, value].some((text) => typeof text === 'string' && /\p{Surrogate}/u.test(text)))
    refuse('has half of a surrogate pair, which UTF-8 cannot hold');
  if (typeof value === 'number' && !Number.isFinite(value)) refuse(`is ${value}`);
  if (value === null && this[key] instanceof Date) refuse('is an invalid Date');
  const isJson = typeof value === 'object' ? value === null || Array.isArray(value) || isObject(value) : true;
  return isJson && typeof value !== 'function' && typeof value !== 'symbol' ? value : refuse(`is ${typeOf(value)}`);
}

/** Only the fields of an object, an item, a template or metadata are moved, since a map's keys are the user's own. */
function inOrder(value: unknown, isMoved: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => inOrder(item, true));
  if (!isObject(value)) return value;
  const rank = (key: string): number =>
    key === LAST && 'kind' in value ? 1 : FIRST.includes(key) ? FIRST.indexOf(key) - FIRST.length : 0;
  const keys = Object.keys(value);
  if (isMoved || isObject(value['metadata'])) keys.sort((a, b) => rank(a) - rank(b));
  return Object.fromEntries(keys.map((key) => [key, inOrder(value[key], key === 'metadata')]));
}
