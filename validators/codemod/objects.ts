/** What is to change in the objects of a document, each by itself. */
import { convertDraft } from '../api/conversions.js';
import type { Draft } from '../api/meta/draft.js';
import { newPlaceOf } from '../api/moves.js';
import type { Issue, PathKey, Result } from '../core/issue.js';
import { type Options, targetOf } from '../core/target.js';
import { type Fields, isObject } from '../core/values.js';
import { validate } from '../index.js';
import { factsOf, retiring } from '../migrate/destinations.js';
import { migrationOf, objectsIn, typeMetaOf } from '../migrate/migration.js';
import { issuesIn, resultOf } from '../project/results.js';
import { hasVariable, isEncrypted, withUnknowns } from '../project/unknowns.js';
import { moveReferences, staleReferences } from './references.js';
import { draftOf, failure, issueAt, type Revision } from './revision.js';

export interface ObjectSettings {
  options: Options;
  /** kustomize changes the object, so what it lacks or has wrong may not be so in the end. */
  isEdited?: (object: unknown) => boolean;
  /** The places of the defaults that are not to be written out, since kustomize fills them in. */
  omitted?: (object: unknown) => PathKey[][];
}

/** With letters of its own, as in `http-${ZONE}`, a text is sure to stay a text. */
export const isPlaceholder = (value: unknown): boolean =>
  typeof value === 'string' && hasVariable(value) && !/[a-z]/i.test(value.replace(/\$\{.*\}/s, ''));

/** The verdict on an object that may have variables. */
export function judgeSource(object: unknown, options: Options): Result<unknown> {
  const result = validate(isObject(object) ? withUnknowns(object) : object, options);
  return resultOf(
    object,
    issuesIn(result),
    result.warnings.filter(({ code }) => code !== 'unchecked'),
  );
}

export function reviseObjects(document: unknown, settings: ObjectSettings): Revision[] {
  return objectsIn(draftOf(document)).flatMap((object) => revisionsOf(object, settings));
}

function revisionsOf(original: Draft, settings: ObjectSettings): Revision[] {
  const [path, before, type] = [original.origin('')!, original.get(), typeMetaOf(original)];
  if (isEncrypted(type.apiVersion) || isEncrypted(type.kind)) {
    const warning = issueAt(['apiVersion'], 'unchecked', 'is encrypted by SOPS, so it may be of a removed version');
    return [{ status: 'unchecked', path, before: undefined, issues: [], warnings: [warning] }];
  }
  if (!type.apiVersion || !type.kind) return [];
  const { minor } = targetOf(settings.options);
  const isEdited = !!settings.isEdited?.(before);
  const judge = (object: unknown): Result<unknown> => {
    const result = judgeSource(object, settings.options);
    const stands = ({ code, field }: Issue): boolean => !isEdited || code === 'unknown-field' || field === 'apiVersion';
    return resultOf(object, issuesIn(result).filter(stands), result.warnings);
  };
  const isRetiring = !!retiring(type);
  const { draft, issues, warnings } = isRetiring
    ? converted(before, settings.options, judge)
    : { draft: draftOf(before), issues: leftoversIn(original, judge), warnings: [] };
  const stale = failure(path, before, staleReferences(before, minor));
  if (issues.length > 0) return [...failure(path, before, issues), ...stale];
  for (const place of settings.omitted?.(before) ?? []) draft.remove(place);
  moveReferences(draft, minor);
  if (draft.get() !== before) return [{ status: 'migrated', path, before, draft, issues, warnings }, ...stale];
  return isRetiring ? [{ status: 'waiting', path, before, issues, warnings }, ...stale] : stale;
}

type Judge = (object: unknown) => Result<unknown>;

function converted(
  before: unknown,
  options: Options,
  judge: Judge,
): { draft: Draft; issues: Issue[]; warnings: Issue[] } {
  const { draft, remarks, verdict } = migrationOf(before, options, { isPlaceholder, judge });
  // The faults of an object that stays in a version that is still served are for `validate` to tell.
  const traced = (found: Issue[] = []): Issue[] =>
    found
      .filter(({ field }) => draft.get() !== before || field === 'apiVersion')
      .map((issue) => ({ ...issue, path: draft.origin(issue.path) ?? issue.path }));
  return {
    draft,
    issues: [...remarks.issues, ...traced(verdict && issuesIn(verdict))],
    warnings: [...remarks.warnings, ...traced(verdict?.warnings)],
  };
}

/**
 * The faults of an object that has only been given a new `apiVersion`: those that a conversion from an older version
 * would mend. Which version that was is not known, and neither then are the defaults to keep.
 */
function leftoversIn(object: Draft, judge: Judge): Issue[] {
  const { apiVersion, kind } = typeMetaOf(object);
  const older = factsOf({ apiVersion, kind })?.aliases.filter((alias) => retiring({ apiVersion: alias, kind })) ?? [];
  const issues = older.length > 0 ? issuesIn(judge(object.get())) : [];
  if (issues.length === 0 || issues.some(({ field }) => field === 'apiVersion')) return [];
  const remaining = older.map((alias) => {
    const draft = draftOf(object.get() as Fields);
    convertDraft(draft, { apiVersion: alias, kind }, apiVersion);
    return { draft, fields: new Set(issuesIn(judge(draft.get())).map(({ field }) => field)) };
  });
  const isMended = ({ field, path, code }: Issue): boolean =>
    remaining.some(
      ({ draft, fields }) => !fields.has(field) && (code === 'unknown-field' ? !draft.has(path) : draft.has(path)),
    );
  return issues.filter(isMended).map((issue) => {
    const place = issue.code === 'unknown-field' && newPlaceOf(apiVersion, kind, issue.path);
    const fault = place ? `is a field of an older version, and is now ${place}` : issue.message;
    return { ...issue, message: `${fault}; the object is half migrated, so put its old apiVersion back and run again` };
  });
}
