/** Tells which object literals of a file are manifests, and how much of an object each is meant to be. */
import type { ObjectExpression } from 'estree';
import type { Issue } from '../../validators/core/issue.js';
import { isRest } from '../../validators/core/unknown.js';
import { type Fields, isObject } from '../../validators/core/values.js';
import { dottedName, functionAround, nameOf } from './syntax.js';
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

/** What the names that a literal has in its file say of it. The name of a function that it goes to ends in `()`. */
const PATCH = /(?:(?<![a-z])patch|Patch|PATCH)(?:es|ES)?(?![a-z])/;
const PART = [
  PATCH,
  /Partial|\b(?:Pick|Omit)<|(?:\bo|O)ver(?:ride|lay)s?\b/,
  /(?:\b|_)(?:merge|deepmerge|assign|extend)\w*\(/,
  // A write to the status, a test's stand-in for an object, and what a form starts from.
  /Status\(|\bmock\w*\(|^unknown$|\buseState\(/,
];
const WRITE = /\b(?:create|replace)(?!\w*(?:Status|Patch)\()\w*\(/;
const LOOKUP = /\b(?:read|get|delete|remove|exists|watch|wait|list|find)\w*\(|(?:\bref|Ref|REF)(?:erence)?s?\b/;
const EXPECTATION =
  /\.(?:to(?:Be|Contain|Equal|Have|Match|Strict)\w*|\w+Containing|deep\w*Equal|partialDeepStrictEqual|equal|include)\(/;
const CONSTRUCT = /^(?:new |super\(|toPulumi\()/;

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
  if (metadata === undefined && fields.some((field) => FIELDS_OF_REFERENCES.includes(field))) return undefined;
  if (isNamed(WRITE) && !isNamed(/Patch\./)) return 'whole';
  if (isNamed(EXPECTATION) || ((metadata === undefined || fields.length === 0) && isNamed(LOOKUP))) return undefined;
  const owner = functionAround(literal);
  const isInPatcher = PATCH.test(dottedName((owner && nameOf(owner)) ?? literal));
  if (PART.some(isNamed) || isInPatcher || ofWhole.some(({ action }) => action === 'spread')) return 'part';
  return isNamed(CONSTRUCT) ? 'unnamed' : 'whole';
}

/** With no metadata and no field of its kind, an object only speaks of that kind, as a selector or a table's row does. */
export function onlyNamesKind({ object }: Manifest, issues: Issue[]): boolean {
  if ('metadata' in object || 'spec' in object) return false;
  if (issues.some(({ code }) => code === 'unknown-kind' || code === 'unavailable-kind')) return true;
  const isForeign = (key: string): boolean =>
    issues.some(
      ({ code, field, suggestion }) => code === 'unknown-field' && field === key && suggestion !== 'metadata',
    );
  return Object.entries(object).every(
    ([key, value]) => key === 'apiVersion' || key === 'kind' || isRest(value) || isForeign(key),
  );
}
