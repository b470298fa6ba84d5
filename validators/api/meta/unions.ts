import type { Report } from '../../core/report.js';
import { either } from '../../core/wording.js';

/** Go cannot tell an empty string from an absent one. */
const isSet = (value: unknown): boolean => value !== undefined && value !== '';

/** Refuses every member that is set after the first, and returns the first. */
export function atMostOneOf<T, K extends keyof T & string>(value: T, members: readonly K[], at: Report): K | undefined {
  let first: K | undefined;
  for (const member of members) {
    if (!isSet(value[member])) continue;
    if (first === undefined) first = member;
    else at.forbidden(member, `cannot be set together with ${first}`);
  }
  return first;
}

export function exactlyOneOf<T, K extends keyof T & string>(
  value: T,
  members: readonly K[],
  at: Report,
): K | undefined {
  const member = atMostOneOf(value, members, at);
  if (member === undefined) at.refuse([], 'required', `needs one of ${either(members)}`);
  return member;
}
