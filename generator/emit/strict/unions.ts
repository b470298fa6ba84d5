/** Turns the rows of a truth table into the members of a union. */
import { isDeepStrictEqual as isSame } from 'node:util';
import type { Field } from '../../../validators/model/schema.js';
import { OTHER, type Row, type Value, valuesOf } from './table.js';

/** What a type says of one field: that it is absent, present or either, or that it has one of some values. */
export type Term = 'absent' | 'present' | 'optional' | readonly Value[];
export type Terms = ReadonlyMap<string, Term>;

export interface Union {
  /** What holds of every member. */
  always: Terms;
  members: Terms[];
  /** The fields, such as `type`, by whose values the members differ. */
  tags: string[];
  /** Where fields exclude one another, the member that has them all. See `Merged` in helpers.d.ts. */
  merged: Terms | undefined;
}

export function unionOf(fields: Record<string, Field>, rows: Row[]): Union {
  const termOf = (name: string, values: readonly Value[]): Term => {
    if (isSame(values, [null])) return 'absent';
    return isSame(values, valuesOf(fields[name]!) ?? [OTHER]) ? 'present' : values;
  };
  const table = rows.map((row): Terms => new Map([...row].map(([name, values]) => [name, termOf(name, values)])));
  const names = [...table[0]!.keys()];
  const tags = names.filter((name) => {
    const sets = table.map((row) => row.get(name)).filter(Array.isArray);
    return sets.some((values) => !isSame(values, sets[0]) || (values.includes(null) && sets.length < table.length));
  });
  const joinable = [...tags.slice(1), ...names.filter((name) => !tags.includes(name))];
  const all = tags.length > 0 ? joinable.reduceRight(joinedOn, table) : withoutCovered(table);

  const always = new Map([...all[0]!].filter(([name, term]) => all.every((row) => isSame(row.get(name), term))));
  const members = all.map((row) => new Map([...row].filter(([name]) => !always.has(name))));
  const whenSet = (name: string): Term => members.map((row) => row.get(name)!).find((term) => term !== 'absent')!;
  const whole: Terms = new Map([...members[0]!.keys()].map((name) => [name, whenSet(name)]));
  return {
    always,
    members,
    tags,
    merged: tags.length > 0 || members.some((row) => isSame(row, whole)) ? undefined : whole,
  };
}

const changed = (row: Terms, name: string, term: Term): Terms => new Map(row).set(name, term);

/** A field that can always be left out becomes optional, so the row that has it covers the row that lacks it. */
function withoutCovered(table: Terms[]): Terms[] {
  const keyOf = (row: Terms): string => JSON.stringify([...row.values()]);
  const keys = new Set(table.map(keyOf));
  const has = (row: Terms): boolean => keys.has(keyOf(row));
  const spare = [...table[0]!.keys()].filter((name) => table.every((row) => has(changed(row, name, 'absent'))));
  return table
    .filter((row) => !spare.some((name) => row.get(name) === 'absent' && has(changed(row, name, 'present'))))
    .map(
      (row) =>
        new Map([...row].map(([name, term]) => [name, spare.includes(name) && term === 'present' ? 'optional' : term])),
    );
}

/**
 * Joins the rows that differ in one field alone. The compiler takes a tag that is chosen at run time only if each of
 * its values leads to as few members as possible.
 */
function joinedOn(table: Terms[], name: string): Terms[] {
  const joined: Terms[] = [];
  for (const row of table) {
    const twin = joined.findIndex((other) => isSame(changed(other, name, row.get(name)!), row));
    if (twin < 0) joined.push(row);
    else joined[twin] = changed(row, name, either(joined[twin]!.get(name)!, row.get(name)!));
  }
  return joined;
}

function either(a: Term, b: Term): Term {
  if (typeof a === 'string' && typeof b === 'string') return 'optional';
  return [a, b].flatMap((term): readonly Value[] =>
    typeof term !== 'string' ? term : term === 'absent' ? [null] : [OTHER],
  );
}

/** The tag whose value in this member forbids a field in every member. */
export function tagAgainst({ members, tags }: Union, member: Terms, field: string): string | undefined {
  return tags.find((tag) =>
    members.every((other) => !isSame(other.get(tag), member.get(tag)) || other.get(field) === 'absent'),
  );
}
