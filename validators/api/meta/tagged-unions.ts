import type { Report } from '../../core/report.js';

/** For each value of the field `tag`, `members` names the member that must be set, if any. No other may be. */
export function memberFollows<T>(
  value: T,
  tag: keyof T & string,
  members: Readonly<Record<string, (keyof T & string) | null>>,
  at: Report,
): void {
  const chosen = String(value[tag]);
  // A tag that is missing or unknown has been reported, and says nothing about the members.
  if (!Object.hasOwn(members, chosen)) return;
  for (const name in members) {
    const member = members[name];
    if (!member || (name === chosen) === (value[member] !== undefined)) continue;
    if (name === chosen) at.required(member, `when ${tag} is ${name}`);
    else at.forbidden(member, `can be set only when ${tag} is ${name}`);
  }
}
