/** What the check of an object is made of. */

import { suggesting } from '../core/findings.js';
import { holds, type When } from '../core/limits.js';
import { keyOf, type Rule, type Step, type Where } from '../core/report.js';
import type { Check, Run } from '../core/run.js';
import { isOpen, isRest } from '../core/unknown.js';
import { deepCopy, edit, type Fields, isObject } from '../core/values.js';
import { didYouMean } from '../core/wording.js';
import type { Choice } from './choices.js';
import { notAnObject } from './scalars.js';

/** Puts in the cleaned value of the field in hand, where that is not the given one. */
export function changed(run: Run, original: Fields, current: Fields, value: unknown): Fields {
  if (value === undefined) run.changes++;
  return edit(original, current, run.steps[run.depth - 1] as string, value);
}

/** In a patch a `null` or `""` is no absent value, yet the Patch types have no room for it. */
export function warnOfClearing(run: Run, where: Where, given: null | ''): void {
  const message = `is ${JSON.stringify(given)}, which clears the live value, and no Patch type can hold that; send your own object`;
  run.warn(where, 'data-loss', message);
}

/** As `changed`, for a patch. */
export function changedInPatch(run: Run, original: Fields, current: Fields, value: unknown): Fields {
  const key = run.steps[run.depth - 1] as string;
  const given = original[key];
  if (run.judging && (given === null || given === '') && key !== 'status' && key !== 'creationTimestamp')
    warnOfClearing(run, [], given);
  return changed(run, original, current, value);
}

/** The check of a field that an object does not have. `known` are those that it has. */
export function unknownField(known: readonly string[]): Check {
  return function (value) {
    if (value === undefined || this.purpose === 'convert' || (isRest(value) && this.meetsUnknown(value))) return value;
    const meant = this.suggest(String(keyOf(this.steps[this.depth - 1]!)), known);
    if (this.tolerant) this.warn([], 'ignored', `is not a known field, and the server drops it${didYouMean(meant)}`);
    else this.report('decode', [], 'unknown-field', `is not a known field${didYouMean(meant)}`, suggesting(meant));
    return undefined;
  };
}

/** Go's zero value, as the JSON that decodes to it. */
export type Zero = '' | '0' | 0 | false | readonly [] | Readonly<Fields> | null;

/** Checks a zero value in place of an absent one. One that only stands in for a faulty value is not judged. */
export function visitZero(run: Run, step: Step, check: Check, zero: Zero, standIn: boolean): unknown {
  run.changes++;
  return run.visit(step, deepCopy(zero), standIn ? (value) => run.leniently('overlook', check, value) : check);
}

/**
 * A field that must not stay absent. With a span it is required in those releases and optional in the type;
 * with `true` it is always required; with `false` the server reads its absence as `zero`.
 */
export type Expected = readonly [name: string, zero?: Zero, required?: boolean | When];

type Checked = readonly [name: string, check: Check, zero?: Zero, required?: boolean | When];

export const withChecks = ({ expected = [], fields }: Table): Checked[] =>
  expected.map(([name, ...rest]) => [name, fields[name]!, ...rest]);

/**
 * Reports the required fields that are absent, and fills them in so that rules can rely on their types. Where the
 * server would let it pass and nothing can be filled in, only dropping the whole object keeps the type true.
 */
export function complete(
  run: Run,
  original: Fields,
  current: Fields,
  expected: readonly Checked[],
): Fields | undefined {
  if (run.unknowns > 0 && isOpen(original)) return current;
  const lenient = run.leniency === 'warn';
  for (const [name, check, zero = '', required = true] of expected) {
    if (Object.hasOwn(current, name) && current[name] !== undefined) continue;
    const given = Object.hasOwn(original, name) ? original[name] : undefined;
    // Any other value was dropped for a fault that has been reported.
    const absent = given === undefined || given === null || (given === '' && zero === null);
    if (typeof required === 'object') {
      if (absent && run.judging && holds(required, run)) run.report('field', name, 'required', 'is required');
      continue;
    }
    if (required ? absent : run.purpose === 'guard') run.report('field', name, 'required', 'is required');
    const noZero = lenient ? undefined : '';
    const filled =
      zero === null ? noZero : visitZero(run, name, check, zero, (required || !absent) && !(lenient && isObject(zero)));
    if (filled === undefined && lenient) return undefined;
    current = edit(original, current, name, filled);
  }
  return current;
}

/** All that the check of an object does. */
export interface Plan {
  fields: Record<string, Check>;
  expected: Expected[];
  /** For the fields that are not listed. With `false` they are refused, and without it passed over. */
  other?: Check | false | undefined;
  rules: Rule<unknown>[];
  /** The choice that a rule enforces. */
  choices?: Map<unknown, Choice>;
  /** For each rule, the bit of the run's `marks` without which it has nothing to say. */
  marks?: (number | undefined)[];
  isPatch?: boolean;
}

/** A plan without what is empty. */
export type Table = Pick<Plan, 'fields'> & Partial<Plan>;

/** Follows a plan without generated code. compile/keyword.ts has ajv write the same steps, with the common case inlined. */
export function objectOf(table: Table): Check {
  const { fields, other, rules = [], isPatch } = table;
  const expected = withChecks(table);
  const change = isPatch ? changedInPatch : changed;
  const unlisted = other === false ? unknownField(Object.keys(fields)) : other;
  return function (object) {
    if (!isObject(object)) return notAnObject(this, object);
    let clean = object;
    const depth = this.depth++;
    for (const key in object) {
      const check = Object.hasOwn(fields, key) ? fields[key] : unlisted;
      if (!check) continue;
      const value = object[key];
      this.steps[depth] = key;
      const result = check.call(this, value);
      if (result !== value) clean = change(this, object, clean, result);
    }
    this.depth = depth;
    return finish(this, object, clean, expected, rules);
  };
}

/** What follows the checks of an object's fields: those that are absent are seen to, and then every rule runs. */
export function finish(
  run: Run,
  original: Fields,
  current: Fields,
  expected: readonly Checked[],
  rules: readonly Rule<unknown>[],
): Fields | undefined {
  const clean = complete(run, original, current, expected);
  if (clean && run.judging) for (const rule of rules) run.apply(rule, clean);
  return clean;
}

/** A check that is made when a value first reaches it. */
export function lazily(make: () => Check): Check {
  let check: Check | undefined;
  return function (value) {
    return (check ??= make()).call(this, value);
  };
}

export const tabled = (table: () => Table): Check => lazily(() => objectOf(table()));

/**
 * The rules of a type from which a user has taken fields, or made them optional. They run only on a value that has the
 * fields that they count on, and what they then miss is no fault.
 */
export function asFarAsItGoes(rules: Rule<never>[], needed: readonly string[]): Rule<Fields> {
  return (value, at) => {
    if (!needed.every((name) => value[name] !== undefined)) return;
    const run = at as Run;
    const known = run.faults.length;
    for (const rule of rules) run.apply(rule, value as never);
    for (const fault of run.faults.splice(known))
      if (fault.code !== 'required' && fault.code !== 'not-found') run.faults.push(fault);
  };
}

/** Checks the default of a field that is absent, until it has passed once. */
export function defaultHolds(name: string, fallback: unknown, check: Check): Rule<Fields> {
  let hasPassed = false;
  return (object, at) => {
    if (hasPassed || object[name] !== undefined) return;
    const run = at as Run;
    const known = run.faults.length;
    run.visit(name, fallback, check);
    hasPassed = run.faults.length === known;
  };
}
