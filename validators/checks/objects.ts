/** What the compiled check of an object calls on. */

import { suggesting } from '../core/findings.js';
import { holds, type When } from '../core/limits.js';
import type { Step } from '../core/report.js';
import type { Check, Run } from '../core/run.js';
import { edit, type Fields, isObject } from '../core/values.js';
import { didYouMean } from '../core/wording.js';

/** Puts in the cleaned value of the field in hand, where that is not the given one. */
export function changed(run: Run, original: Fields, current: Fields, value: unknown): Fields {
  if (value === undefined) run.changes++;
  return edit(original, current, run.steps[run.depth - 1] as string, value);
}

/** As `changed`. In a patch a `null` is no absent field, yet the Patch types have no room for it. */
export function changedInPatch(run: Run, original: Fields, current: Fields, value: unknown): Fields {
  const key = run.steps[run.depth - 1] as string;
  if (run.judging && original[key] === null && key !== 'status' && key !== 'creationTimestamp') {
    run.warn([], 'data-loss', 'is null, which clears the live field; `value` leaves it out, so send your own object');
  }
  return changed(run, original, current, value);
}

/**
 * The fields that a compiled check declares are the only strings in its code. Reading them there spares a bundle a
 * second list of every name, which would be 6% of it; where the engine hides the code, only a suggestion is lost.
 */
function* fieldsOf(check: Check): Generator<string> {
  for (const [, , name] of String(check).matchAll(/(["'`])((?:\\.|[^\\])*?)\1/g)) yield name!;
}

export function unknownField(run: Run, value: unknown, owner: Check): unknown {
  if (value === undefined || run.purpose === 'convert') return value;
  const meant = run.suggest(run.steps[run.depth - 1] as string, fieldsOf(owner));
  if (run.tolerant) run.warn([], 'ignored', `is not a known field, and the server drops it${didYouMean(meant)}`);
  else run.report('decode', [], 'unknown-field', `is not a known field${didYouMean(meant)}`, suggesting(meant));
  return undefined;
}

/** Go's zero value, as the JSON that decodes to it. */
export type Zero = '' | '0' | 0 | false | readonly [] | Readonly<Fields> | null;

/** Checks a zero value in place of an absent one. One that only stands in for a faulty value is not judged. */
export function visitZero(run: Run, step: Step, check: Check, zero: Zero, standIn: boolean): unknown {
  run.changes++;
  const fresh = Array.isArray(zero) ? [] : zero && typeof zero === 'object' ? {} : zero;
  return run.visit(step, fresh, standIn ? (value) => run.leniently('overlook', check, value) : check);
}

/**
 * A field that must not stay absent. With a span it is required in those releases and optional in the type;
 * with `true` it is always required; with `false` the server reads its absence as `zero`.
 */
export type Expected = readonly [name: string, check: Check, zero?: Zero, required?: boolean | When];

/**
 * Reports the required fields that are absent, and fills them in so that rules can rely on their types. Where the
 * server would let it pass and nothing can be filled in, only dropping the whole object keeps the type true.
 */
export function complete(
  run: Run,
  original: Fields,
  current: Fields,
  expected: readonly Expected[],
): Fields | undefined {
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
