/** The truth table of an object's rules. Each row that keeps to them becomes one member of a union. */
import type { State } from '../../../validators/checks/choices.js';
import type { Definition, Field, Literal } from '../../../validators/model/schema.js';

/** What a field holds: nothing (`null`), a value that can be listed, or any other value. */
export type Value = Literal | null | typeof OTHER;
export const OTHER = Symbol('any other value');

/** For each field, values that no rule tells apart. */
export type Row = ReadonlyMap<string, readonly Value[]>;

export interface Condition {
  /** What it asks of single fields. */
  tests: (readonly [name: string, state: State])[];
  /** `undefined` where the row lacks a field, or a type cannot tell. */
  holds: (row: Row) => boolean | undefined;
}

/** Beyond this a union slows the compiler. */
const MOST_ROWS = 96;

export const UNKNOWN: Condition = { tests: [], holds: () => undefined };

const isIn = (state: State, value: Value): boolean =>
  typeof state === 'boolean' ? state === (value !== null) : value !== OTHER && state.includes(value);

/** That a field is in a state. */
export function is({ properties }: Definition, name: string, state: State): Condition {
  // One release need not have all the fields that a choice names.
  if (!Object.hasOwn(properties, name)) return { tests: [], holds: () => isIn(state, null) };
  return { tests: [[name, state]], holds: (row) => (row.has(name) ? isIn(state, row.get(name)![0]!) : undefined) };
}

/** That from `least` to `most` of some conditions hold. */
export function count(least: number, most: number, conditions: Condition[]): Condition {
  return {
    tests: conditions.flatMap(({ tests }) => tests),
    holds(row) {
      const answers = conditions.map(({ holds }) => holds(row));
      const surely = answers.filter(Boolean).length;
      const possibly = answers.filter((answer) => answer !== false).length;
      if (surely > most || possibly < least) return false;
      return (surely >= least && possibly <= most) || undefined;
    },
  };
}

export const and = (...conditions: Condition[]): Condition => count(conditions.length, Infinity, conditions);
export const or = (...conditions: Condition[]): Condition => count(1, Infinity, conditions);
export const not = (condition: Condition): Condition => count(0, 0, [condition]);

/** The values that a field can have when it is set, where they can be listed. */
export function valuesOf({ enum: values, open, type, zeroIsUnset }: Field): readonly Literal[] | undefined {
  if (type === 'boolean' && !values) return zeroIsUnset ? [true] : [true, false];
  return open ? undefined : values;
}

/** Sorts all that a field can hold by the states that it is in. */
function classesOf(field: Field, states: State[]): Value[][] {
  const named = states.flatMap((state) => (typeof state === 'boolean' ? [] : state.filter((value) => value !== null)));
  const values: readonly Value[] = valuesOf(field) ?? [...new Set(named), OTHER];
  const classes = new Map<string, Value[]>();
  for (const value of field.presence === 'optional' ? [...values, null] : values) {
    const answers = String(states.map((state) => isIn(state, value)));
    classes.set(answers, [...(classes.get(answers) ?? []), value]);
  }
  return [...classes.values()];
}

/** The rows of which a condition may hold, or `undefined` if they are too many. */
export function rowsOf({ properties }: Definition, { tests, holds }: Condition): Row[] | undefined {
  let rows: Row[] = [new Map()];
  for (const name of new Set(tests.map(([name]) => name))) {
    const states = tests.filter(([other]) => other === name).map(([, state]) => state);
    const classes = classesOf(properties[name]!, states);
    rows = rows
      .flatMap((row) => classes.map((values): Row => new Map(row).set(name, values)))
      .filter((row) => holds(row) !== false);
    if (rows.length > MOST_ROWS) return undefined;
  }
  return rows;
}
