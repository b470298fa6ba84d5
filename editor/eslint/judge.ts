/** Asks the validators about one manifest, and says which rule reports each issue. */
import type { Issue } from '../../validators/core/issue.js';
import { isIgnoredKind, judgePatch } from '../../validators/project/index.js';
import { type Manifest, onlyNamesKind } from './manifests.js';
import type { Surroundings } from './settings.js';

export type Sort = 'refusals' | 'warnings';

export interface Sorted {
  issue: Issue;
  sort: Sort;
}

export function judge(manifest: Manifest, { settings, kinds }: Surroundings, file: string): Sorted[] {
  const { object, role } = manifest;
  const { apiVersion, kind } = object;
  if (isIgnoredKind(object, settings)) return [];
  const { validate } = kinds.definitionFor(apiVersion, kind);
  const result =
    role === 'part'
      ? judgePatch(object, (patch) => validate(patch, { ...settings, as: 'patch' }))
      : validate(object, { ...settings, as: 'input' });
  const refusals = result.ok ? [] : result.issues;
  if (onlyNamesKind(manifest, refusals)) return [];

  const sortOf = ({ code, field, suggestion }: Issue, usual: Sort): Sort | undefined => {
    if (settings.ignoredCodes.some((one) => one.code === code && one.covers(file, '.'))) return undefined;
    // A server may well have the CRD, so its absence here is no refusal.
    if (code === 'unknown-kind' && suggestion === undefined && apiVersion.includes('.'))
      return settings.ignoresUnknownKinds ? undefined : 'warnings';
    if (role === 'unnamed' && code === 'required' && /^metadata(?:\.name)?$/.test(field)) return undefined;
    // No cleaned value is handed on, so what that would lose does not matter. Nor is it known which subresource is meant.
    return role === 'part' && (code === 'data-loss' || code === 'ignored') ? undefined : usual;
  };
  const sorted = (issues: Issue[], usual: Sort): Sorted[] =>
    issues.flatMap((issue) => {
      const sort = sortOf(issue, usual);
      return sort ? { issue, sort } : [];
    });
  return [...sorted(refusals, 'refusals'), ...sorted(result.warnings, 'warnings')];
}
