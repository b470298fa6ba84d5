/** Matches an object with its earlier self, though its name has a variable. */
import { toIssue } from '../core/findings.js';
import { isUnknown } from '../core/unknown.js';
import { type Fields, isObject } from '../core/values.js';
import { issuesIn, resultOf } from './results.js';
import type { UpgradeResult } from './upgrade.js';
import { identify } from './verdict.js';

const NAMES = ['name', 'namespace'] as const;

/**
 * Calls `judge` with a word in place of an unknown name or namespace, which the same written text always gives. What is
 * said of that word does not count, and neither does a policy's refusal, since the policy may have read it.
 */
export function withStandInNames(
  object: unknown,
  written: unknown,
  judge: (object: unknown) => UpgradeResult | undefined,
): UpgradeResult | undefined {
  const metadata = isObject(object) && isObject(object['metadata']) ? object['metadata'] : {};
  const unknown = NAMES.filter((key) => isUnknown(metadata[key]));
  if (unknown.length === 0) return judge(object);
  const words = unknown.map((key) => [key, wordFor(String(identify(written)[key]))]);
  const result = judge({ ...(object as Fields), metadata: { ...metadata, ...Object.fromEntries(words) } });
  if (!result) return undefined;
  const places = unknown.map((key) =>
    toIssue({ steps: ['metadata', key], code: 'unchecked', message: 'is not known, so it is not checked' }),
  );
  const issues = issuesIn(result).filter(
    ({ code, field }) => code !== 'policy' && !places.some((one) => one.field === field),
  );
  return { ...result, ...resultOf(object, issues, [...result.warnings, ...places]) };
}

const wordFor = (text: string): string =>
  `x${Array.from(text)
    .reduce((hash, letter) => (hash * 131 + letter.codePointAt(0)!) % 2 ** 44, 0)
    .toString(36)}`;
