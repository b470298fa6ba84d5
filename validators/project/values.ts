/** Reads values whose structure has not been checked. */
import type { PathKey } from '../core/issue.js';

/** Each with its path, which starts with `at`. */
export function scalarsIn(value: unknown, at: PathKey[] = []): [PathKey[], unknown][] {
  if (typeof value !== 'object' || value === null) return value === undefined ? [] : [[at, value]];
  const members: [PathKey, unknown][] = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([key, member]) => scalarsIn(member, [...at, key]));
}
