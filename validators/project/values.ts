/** Reads values whose structure has not been checked. */
import type { PathKey } from '../core/issue.js';
import { type Fields, own } from '../core/values.js';

export const valueAt = (root: unknown, path: readonly PathKey[]): unknown =>
  path.reduce(
    (value, key) => (typeof value === 'object' && value ? own(value as Fields, String(key)) : undefined),
    root,
  );

/** Each with its path, which starts with `at`. */
export function scalarsIn(value: unknown, at: PathKey[] = []): [PathKey[], unknown][] {
  if (typeof value !== 'object' || value === null) return value === undefined ? [] : [[at, value]];
  const members: [PathKey, unknown][] = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([key, member]) => scalarsIn(member, [...at, key]));
}
