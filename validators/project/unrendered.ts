/** Judges a source as it stands: everything but the places that are filled in when it is rendered. */

import { allowedBy, toIssue } from '../core/findings.js';
import type { Issue, IssueCode, PathKey, Result } from '../core/issue.js';
import { deepCopy, type Fields, isObject, startsWith } from '../core/values.js';
import { type Placeholder, placeholdersIn, put } from './placeholders.js';

type Place = string[];
type Role = string;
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
/** After a fault of one of these codes, CEL rules are not evaluated. */
const MISFITS: readonly IssueCode[] = ['type', 'format', 'enum'];
const IDENTITY: Place[] = [
  ['metadata', 'name'],
  ['metadata', 'namespace'],
];
const MOST_TRIALS = 500;
const DIRECTIVE = /^\$(?:patch|retainKeys|setElementOrder\/.*|deleteFromPrimitiveList\/.*)$/;

const issuesOf = (result: Result<unknown>): Issue[] => (result.ok ? [] : result.issues);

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
  const { result, choices } = judgeWithStandIns(object, placeholders, judge);
  const unknown = role ? [...places, ...IDENTITY] : places;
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
  const all = issuesOf(result);
  const suspects = all.filter((issue) => !isOpen(issue));
  const curable = curedByAnotherValue(suspects, object, judge, placeholders, choices);
  const issues = suspects.filter((issue) => !curable.has(issue));
  const unchecked = (steps: PathKey[], cause: string): Issue =>
    toIssue({ steps, code: 'unchecked', message: `${cause}, so it is not checked` });
  const warnings = [
    ...result.warnings.filter((warning) => !isOpen(warning) && !(role && warning.code === 'data-loss')),
    ...placeholders.map(({ path, cause }) => unchecked(path, cause)),
    ...(role ? [] : all.filter(isKustomized)).map(({ path }) => unchecked(path, 'is changed by kustomize')),
  ];
  return issues.length > 0 ? { ok: false, issues, warnings } : { ok: true, value: object, warnings };
}

/** Puts in each placeholder's place the first of its candidates that fits. `choices` are the values of those that are enums. */
function judgeWithStandIns(
  object: Fields,
  placeholders: Placeholder[],
  judge: Judge,
): { result: Result<unknown>; choices: Map<Placeholder, readonly unknown[]> } {
  const choices = new Map<Placeholder, readonly unknown[]>();
  const tried = new Map(placeholders.map((placeholder) => [placeholder, 0]));
  for (;;) {
    for (const [{ path, candidates }, i] of tried) put(object, path, candidates[i]);
    const result = judge(object);
    const misfits = issuesOf(result).filter(({ code }) => MISFITS.includes(code));
    const faulted = new Map(misfits.map((issue) => [JSON.stringify(issue.path), issue]));
    const unfit = [...tried].filter(
      ([{ path, candidates }, i]) => i + 1 < candidates.length && faulted.has(JSON.stringify(path)),
    );
    if (unfit.length === 0) return { result, choices };
    for (const [placeholder, i] of unfit) {
      const allowed = allowedBy(faulted.get(JSON.stringify(placeholder.path))!);
      if (allowed.length > 0) {
        placeholder.candidates[i + 1] = allowed[0];
        choices.set(placeholder, allowed);
      }
      tried.set(placeholder, i + 1);
    }
  }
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
  choices: Map<Placeholder, readonly unknown[]>,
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
    const faults = issuesOf(judge(other));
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

/** Adds to each issue that `--sources` would not report why that is. `unrendered` is its verdict, if it is worth having. */
export function withCauses(
  issues: Issue[],
  source: Fields,
  unrendered: Result<unknown> | undefined,
  role: Role | undefined,
): Issue[] {
  const remaining = new Set(unrendered && issuesOf(unrendered).map(({ field }) => field));
  const { placeholders } = placeholdersIn(source);
  function explanationOf({ path, code, inKey }: Issue): string {
    if (path[0] === 'sops') return 'the file is encrypted by SOPS';
    const placeholder = placeholders.find((one) => dependsOn(path, code, one.path));
    if (placeholder) return `the value ${placeholder.cause}`;
    if (role) return 'the file is a kustomize patch';
    return inKey ? 'the key has a variable' : 'kustomize changes this';
  }
  return issues.map((issue) =>
    remaining.has(issue.field)
      ? issue
      : { ...issue, message: `${issue.message} (${explanationOf(issue)}; add --sources)` },
  );
}
