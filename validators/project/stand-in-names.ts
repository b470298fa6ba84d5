/** Matches an object with its earlier self, though its name has a variable. */
import type { Issue } from '../core/issue.js';
import { isUnknown } from '../core/unknown.js';
import { isObject } from '../core/values.js';
import { issuesIn, type Judge, resultOf } from './results.js';
import type { UpgradeResult } from './upgrade/index.js';

/** The object with a word in place of an unknown name or namespace. The same written text always gives the same word. */
export function withStandInNames(object: unknown): unknown {
  if (!isObject(object) || !isObject(object['metadata'])) return object;
  const { metadata } = object;
  const words = ['name', 'namespace'].flatMap((key) => (isUnknown(metadata[key]) ? [[key, metadata[key].id]] : []));
  return words.length === 0 ? object : { ...object, metadata: { ...metadata, ...Object.fromEntries(words) } };
}

/** Of what a cluster says of an object under a stand-in name, only this cannot come from that name. */
const isCertain = ({ code }: Issue): boolean => code === 'immutable' || code === 'pod-security';

/** The cluster's verdict by `upgrade`. Where the name is unknown, the object's own faults are left to `validate`. */
export function judgeByName(
  object: unknown,
  upgrade: (object: unknown) => UpgradeResult | undefined,
  validate: Judge,
): UpgradeResult | undefined {
  const named = withStandInNames(object);
  const result = upgrade(named);
  if (!result || named === object) return result;
  const own = validate(object);
  const issues = [...issuesIn(own), ...issuesIn(result).filter(isCertain)];
  return { ...result, ...resultOf(object, issues, [...own.warnings, ...result.warnings.filter(isCertain)]) };
}
