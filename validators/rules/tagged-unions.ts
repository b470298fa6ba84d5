import type { Report } from '../run/report.js';

/** The value of the field `tag` says which member must be set. No other may be. */
export function memberFollows<T>(
  value: T,
  tag: keyof T & string,
  members: Readonly<Record<string, keyof T & string>>,
  at: Report,
): void {
  for (const name in members) {
    const member = members[name]!;
    const isSet = value[member] !== undefined;
    if (value[tag] === name && !isSet) at.required(member, `when ${tag} is ${name}`);
    // A tag that is missing or unknown has been reported, and says nothing about the members.
    if (value[tag] && value[tag] !== name && isSet) at.forbidden(member, `can be set only when ${tag} is ${name}`);
  }
}
