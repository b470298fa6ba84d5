/** Compares what kustomize builds after a migration with the migrated form of what it built before. */
import { memberOf } from '../api/meta/draft.js';
import type { PathKey } from '../core/issue.js';
import { maskFor } from '../core/secrets.js';
import { type Options, targetOf } from '../core/target.js';
import { equal, type Fields, isObject } from '../core/values.js';
import { migrationOf } from '../migrate/migration.js';
import { identify } from '../project/index.js';
import { issuesIn, resultOf } from '../project/results.js';
import { isPlaceholder, judgeSource } from './objects.js';
import { moveReferences } from './references.js';
import { draftOf, issueAt, subjectOf } from './revision.js';

export interface Difference {
  /** As it was built before, or else after. */
  object: Fields;
  /** It completes "what it builds", and has no value of the object in it. */
  description: string;
  /** Where the object has what it should not. */
  places: PathKey[][];
}

/** `isFinal` says that the objects go to a cluster as they are, and so must be valid. */
export function differencesOf(before: Fields[], after: Fields[], options: Options, isFinal: boolean): Difference[] {
  const unmatched = new Map<string, Fields[]>();
  for (const object of after) unmatched.set(keyOf(object), [...(unmatched.get(keyOf(object)) ?? []), object]);
  // A replacement can take a Secret's value into another object.
  const mask = maskFor(undefined, ...before.filter(({ kind }) => kind === 'Secret'));
  const differences = before.flatMap((old) => {
    const object = unmatched.get(keyOf(old))?.shift();
    return object ? (differenceOf(old, object, options, isFinal) ?? []) : whole(old, 'would lack');
  });
  for (const one of differences) one.description = mask(issueAt([], 'build', one.description)).message;
  return [...differences, ...[...unmatched.values()].flat().map((object) => whole(object, 'would also have'))];
}

function keyOf(object: Fields): string {
  const { kind, namespace, name } = identify(object);
  return JSON.stringify([kind, namespace, name]);
}

const whole = (object: Fields, verb: string): Difference => ({
  object,
  description: `${verb} ${subjectOf(object)}`,
  places: [],
});

function differenceOf(old: Fields, object: Fields, options: Options, isFinal: boolean): Difference | undefined {
  const hasMoved = old['apiVersion'] !== object['apiVersion'];
  const judge = (one: unknown): ReturnType<typeof judgeSource> =>
    isFinal ? judgeSource(one, options) : resultOf(one, [], []);
  const migration = hasMoved ? migrationOf(old, options, { isPlaceholder, judge }) : undefined;
  const [fault] = migration ? (migration.verdict ? issuesIn(migration.verdict) : migration.remarks.issues) : [];
  if (fault) {
    const description = `has ${subjectOf(old)}, which cannot be migrated: ${fault.field} ${fault.message}`;
    return { object: old, description, places: [] };
  }
  const places = [...unequalPlaces(comparable(migration?.draft.get() ?? old, options), comparable(object, options))];
  if (places.length === 0) return undefined;
  // The keys of a Secret may be misread values.
  const { field } = issueAt(old['kind'] === 'Secret' ? places[0]!.slice(0, 1) : places[0]!, 'build', '');
  return { object: old, description: `would change in ${field} of ${subjectOf(old)}`, places };
}

/** A reference is right in either version, and the patches of a Flux Kustomization are judged by what that builds. */
function comparable(object: unknown, options: Options): unknown {
  const draft = draftOf(object);
  moveReferences(draft, targetOf(options).minor);
  if (draft.get('kind') === 'Kustomization') draft.remove('spec.patches');
  return draft.get();
}

function* unequalPlaces(a: unknown, b: unknown, path: PathKey[] = []): Generator<PathKey[]> {
  if (equal(a, b)) return;
  const areLists = Array.isArray(a) && Array.isArray(b) && a.length === b.length;
  const keys = areLists
    ? a.keys()
    : isObject(a) && isObject(b)
      ? new Set([...Object.keys(a), ...Object.keys(b)])
      : undefined;
  if (!keys) return yield path;
  for (const key of keys) yield* unequalPlaces(memberOf(a, key), memberOf(b, key), [...path, key]);
}
