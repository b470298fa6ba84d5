/** Tells which object literals of a file are manifests, and how much of an object each is meant to be. */
import type { ObjectExpression } from 'estree';
import { type Fields, isObject } from '../../validators/core/values.js';
import type { Uses } from './uses.js';
import type { Values } from './values.js';

export interface Manifest {
  literal: ObjectExpression;
  object: Fields & { apiVersion: string; kind: string };
  /**
   * - `whole`: it is sent as it is.
   * - `unnamed`: so too, once a construct of Pulumi or cdk8s has named it.
   * - `part`: it is a patch, or other objects are built on it, so it may lack anything.
   */
  role: 'whole' | 'unnamed' | 'part';
}

/** Other APIs, such as Azure's, have objects with an `apiVersion` that is a date. */
const DATE = /^\d{4}-\d\d/;
const FIELDS_OF_REFERENCES = ['name', 'uid', 'plural'];

const OF_PART =
  /(?:(?<![a-z])patch|Patch|PATCH)(?:es|ES)?(?![a-z])|Partial|\b(?:Pick|Omit)<|(?:\b|_)(?:merge|deepmerge|assign|extend)\w*\(|(?:\bo|O)ver(?:ride|lay)s?\b/;
const OF_WRITE = /\b(?:create|replace)\w*\(/;
const OF_LOOKUP = /\b(?:read|get|delete|remove|exists|watch|wait|list|find)\w*\(/;
const OF_EXPECTATION = /\.(?:to[A-Z]\w*|\w+Containing|deep\w*Equal|partialDeepStrictEqual|equal|include)\(/;

export function manifestsAmong(literals: ObjectExpression[], values: Values, uses: Uses): Manifest[] {
  const typed = literals.flatMap((literal) => {
    const object = values.of(literal);
    return hasTypeMeta(object) ? { literal, object } : [];
  });
  // What lies within another manifest is judged with that one.
  const embedded = membersOf(typed.flatMap(({ object }) => (isList(object) ? [] : [object])));
  return typed.flatMap(({ literal, object }) => {
    const role = embedded.has(object) || isList(object) ? undefined : roleOf(literal, object, uses);
    return role ? { literal, object, role } : [];
  });
}

function hasTypeMeta(value: unknown): value is Manifest['object'] {
  if (!isObject(value)) return false;
  const { apiVersion, kind } = value;
  if (typeof apiVersion !== 'string' || typeof kind !== 'string') return false;
  return !DATE.test(apiVersion) && !apiVersion.startsWith('kustomize.config.k8s.io/');
}

/** The items of a list are judged one by one. */
const isList = (object: Manifest['object']): boolean => object.kind.endsWith('List') && 'items' in object;

/** All that lies within some values, at any depth. */
export function membersOf(values: unknown[]): Set<unknown> {
  const within = (value: unknown): unknown[] => (Array.isArray(value) || isObject(value) ? Object.values(value) : []);
  const members = new Set(values.flatMap(within));
  for (const member of members) for (const inner of within(member)) members.add(inner);
  return members;
}

/** A reference to an object has no role, nor has what a test expects of one. */
function roleOf(literal: ObjectExpression, object: Manifest['object'], uses: Uses): Manifest['role'] | undefined {
  const ofWhole = uses.of(literal).filter(({ path }) => path.length === 0);
  const isNamed = (pattern: RegExp): boolean => ofWhole.some(({ name = '' }) => pattern.test(name));
  const { apiVersion: _apiVersion, kind: _kind, metadata, ...content } = object;
  const fields = Object.keys(content);
  const isReference =
    metadata === undefined
      ? fields.some((field) => FIELDS_OF_REFERENCES.includes(field)) ||
        !Object.values(content).some((value) => Array.isArray(value) || isObject(value)) ||
        isNamed(OF_LOOKUP)
      : fields.length === 0 && isNamed(OF_LOOKUP);
  if (isNamed(OF_WRITE) && !isNamed(/Patch\./) && (metadata !== undefined || !isReference)) return 'whole';
  if (isReference || isNamed(OF_EXPECTATION) || (metadata === undefined && object.kind === 'Config')) return undefined;
  if (isNamed(OF_PART) || ofWhole.some(({ action }) => action === 'spread')) return 'part';
  return isNamed(/^new |^toPulumi\(/) ? 'unnamed' : 'whole';
}
