/** Judges a source as it stands: everything but the places that are filled in when it is rendered. */

import { toIssue } from '../../validators/core/findings.js';
import type { Issue, IssueCode, PathKey, Result } from '../../validators/core/issue.js';
import type { Fields } from '../../validators/core/values.js';
import { deepCopy, isObject, startsWith } from '../../validators/core/values.js';
import type { Place, Role } from './kustomize.js';
import type { Placeholder } from './placeholders.js';
import { placeholdersIn, put } from './placeholders.js';

export type Judge = (object: unknown) => Result<unknown>;

/** A fault of these codes at a place may be due to any value within it. */
const OF_RELATIONS: readonly IssueCode[] = [
  'cel',
  'invalid',
  'required',
  'forbidden',
  'duplicate',
  'not-found',
  'immutable',
  'policy',
];
const MOST_TRIALS = 500;
const DIRECTIVE = /^\$(?:patch|retainKeys|setElementOrder\/.*|deleteFromPrimitiveList\/.*)$/;

const dependsOn = (path: readonly PathKey[], code: IssueCode, place: readonly PathKey[]): boolean =>
  startsWith(path, place) || (OF_RELATIONS.includes(code) && startsWith(place, path));

/** `places` are those that kustomize fills in. The warnings say what was left unjudged. */
export function judgeUnrendered(
  source: Fields,
  judge: Judge,
  places: Place[],
  role: Role | undefined,
): Result<unknown> {
  const { object, placeholders } = placeholdersIn(role ? withoutDirectives(source) : source);
  const tried = new Map(placeholders.map((placeholder) => [placeholder, 0]));
  const choices = new Map<Placeholder, string[]>();
  let result: Result<unknown>;
  for (let isSettled = false; !isSettled; ) {
    for (const [{ path, candidates }, i] of tried) put(object, path, candidates[i]);
    result = judge(object);
    // After a fault of one of these codes, CEL rules are not evaluated.
    const misfits = (result.ok ? [] : result.issues).filter(
      ({ code }) => code === 'type' || code === 'format' || code === 'enum',
    );
    const faulted = new Map(misfits.map((issue) => [JSON.stringify(issue.path), issue]));
    const unfit = [...tried].filter(
      ([{ path, candidates }, i]) => i + 1 < candidates.length && faulted.has(JSON.stringify(path)),
    );
    for (const [placeholder, i] of unfit) {
      const { code, expected = '' } = faulted.get(JSON.stringify(placeholder.path))!;
      const allowed = code === 'enum' ? (expected.match(/"[^"]*"/g) ?? []).map((one) => one.slice(1, -1)) : [];
      if (allowed.length > 0) {
        placeholder.candidates[i + 1] = allowed[0];
        choices.set(placeholder, allowed);
      }
      tried.set(placeholder, i + 1);
    }
    isSettled = unfit.length === 0;
  }
  const unknown = [
    ...places,
    ...(role
      ? [
          ['metadata', 'name'],
          ['metadata', 'namespace'],
        ]
      : []),
  ];
  const isKustomized = ({ path, code }: Issue): boolean => {
    const keys = path.filter((key) => typeof key === 'string');
    // A key that is unknown stays so whatever is put there, and kustomize merges some lists that a server replaces.
    return (
      (code !== 'unknown-field' && unknown.some((place) => dependsOn(keys, code, place))) ||
      (!!role && code === 'required')
    );
  };
  const isOpen = (issue: Issue): boolean =>
    isKustomized(issue) ||
    (issue.code !== 'unknown-field' &&
      !issue.inKey &&
      placeholders.some(({ path }) => dependsOn(issue.path, issue.code, path)));
  const all = result!.ok ? [] : result!.issues;
  const suspects = all.filter((issue) => !isOpen(issue));
  const curable = curedByAnotherValue(suspects, object, judge, placeholders, choices);
  const issues = suspects.filter((issue) => !curable.has(issue));
  const unchecked = (steps: PathKey[], cause: string): Issue =>
    toIssue({ steps, code: 'unchecked', message: `${cause}, so it is not checked` });
  const warnings = [
    ...result!.warnings.filter((warning) => !isOpen(warning) && !(role && warning.code === 'data-loss')),
    ...placeholders.map(({ path, cause }) => unchecked(path, cause)),
    ...(role ? [] : all.filter(isKustomized)).map(({ path }) => unchecked(path, 'is changed by kustomize')),
  ];
  return issues.length > 0 ? { ok: false, issues, warnings } : { ok: true, value: object, warnings };
}

/**
 * The faults of relation that are gone once some placeholder has another value: another of its `choices`, or a text that
 * stands at a faulty place, as when a mount names a volume whose own name is a variable.
 */
function curedByAnotherValue(
  issues: Issue[],
  object: Fields,
  judge: Judge,
  placeholders: Placeholder[],
  choices: Map<Placeholder, string[]>,
): Set<Issue> {
  const related = issues.filter(({ code }) => OF_RELATIONS.includes(code));
  const texts = new Set(related.flatMap(({ path }) => textsIn(valueAt(object, path))));
  const trials = placeholders.flatMap((one) =>
    [...(choices.get(one) ?? texts)].map((value) => [one.path, value] as const),
  );
  const cured = new Set<Issue>();
  for (const [path, value] of trials.slice(0, MOST_TRIALS)) {
    if (cured.size === related.length) break;
    const other = deepCopy(object);
    put(other, path, value);
    const result = judge(other);
    const faults = result.ok ? [] : result.issues;
    // A value that is wrong in itself hides the faults around it.
    if (faults.some((fault) => !OF_RELATIONS.includes(fault.code) && startsWith(fault.path, path))) continue;
    for (const issue of related) if (!faults.some(({ field }) => field === issue.field)) cured.add(issue);
  }
  return cured;
}

const valueAt = (root: unknown, path: PathKey[]): unknown =>
  path.reduce((value, key) => (value as Fields | undefined)?.[key], root);
const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : typeof value === 'object' ? Object.values(value ?? {}).flatMap(textsIn) : [];

/** A `null` removes a field, as a directive does. */
function withoutDirectives<T>(patch: T): T {
  const isBare = (item: unknown): boolean => isObject(item) && '$patch' in item && Object.keys(item).length === 1;
  if (Array.isArray(patch)) return patch.filter((item) => !isBare(item)).map(withoutDirectives) as T;
  if (!isObject(patch)) return patch;
  const fields = Object.entries(patch).filter(([key, value]) => !DIRECTIVE.test(key) && value !== null);
  return Object.fromEntries(fields.map(([key, value]) => [key, withoutDirectives(value)])) as T;
}

/** Adds to each issue that `--sources` would not report why that is. */
export function withCauses(
  issues: Issue[],
  source: Fields,
  unrendered: Result<unknown>,
  role: Role | undefined,
): Issue[] {
  const remaining = new Set((unrendered.ok ? [] : unrendered.issues).map(({ field }) => field));
  const { placeholders } = placeholdersIn(source);
  return issues.map((issue) => {
    if (remaining.has(issue.field)) return issue;
    const placeholder = placeholders.find(({ path }) => dependsOn(issue.path, issue.code, path));
    const cause =
      issue.path[0] === 'sops'
        ? 'the file is encrypted by SOPS'
        : placeholder
          ? `the value ${placeholder.cause}`
          : role
            ? 'the file is a kustomize patch'
            : issue.inKey
              ? 'the key has a variable'
              : 'kustomize changes this';
    return { ...issue, message: `${issue.message} (${cause}; add --sources)` };
  });
}
