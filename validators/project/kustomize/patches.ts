/** Judges a strategic merge patch by itself, where its kustomization is not built. */
import type { Issue, Result } from '../../core/issue.js';
import { isObject } from '../../core/values.js';
import { issuesIn, type Judge, resultOf } from '../results.js';

const DIRECTIVE = /^\$(?:patch|retainKeys|setElementOrder\/.*|deleteFromPrimitiveList\/.*)$/;

const isBareDirective = (item: unknown): boolean =>
  isObject(item) && '$patch' in item && Object.keys(item).length === 1;

/** A `null` removes a field, as a directive does. */
function withoutDirectives<T>(patch: T): T {
  if (Array.isArray(patch)) return patch.filter((item) => !isBareDirective(item)).map(withoutDirectives) as T;
  if (!isObject(patch)) return patch;
  const fields = Object.entries(patch).filter(([key, value]) => !DIRECTIVE.test(key) && value !== null);
  return Object.fromEntries(fields.map(([key, value]) => [key, withoutDirectives(value)])) as T;
}

/** A patch's name and namespace may be patterns, and kustomize merges some lists that a server would replace. */
const holdsOfPatch = ({ code, field }: Issue): boolean =>
  code !== 'required' && field !== 'metadata.name' && field !== 'metadata.namespace';

/** `validate` is to take its object as a patch. */
export function judgePatch(patch: unknown, validate: Judge): Result<unknown> {
  const result = validate(withoutDirectives(patch));
  return resultOf(patch, issuesIn(result).filter(holdsOfPatch), result.warnings.filter(holdsOfPatch));
}
