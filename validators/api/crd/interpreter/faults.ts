/** What the checks of a schema return. A path is built only once something is wrong, on the way back up. */
import type { IssueCode } from '../../../core/issue.js';
import type { Report, Step } from '../../../core/report.js';

export interface Fault {
  readonly steps: Step[];
  readonly code: IssueCode;
  readonly message: string;
}

/** Never an empty list. */
export type Faults = Fault[] | undefined;

/** `minor` is the target release. */
export type ValueCheck<T = unknown> = (value: T, minor: number) => Faults;

export function fault(code: IssueCode, message: string, ...steps: Step[]): Fault[] {
  return [{ steps, code, message }];
}

/** Adds `found` to `known`, as the faults of a child if a step is given. */
export function joined(known: Faults, found: Faults, step?: Step): Faults {
  if (!found) return known;
  if (step !== undefined) for (const { steps } of found) steps.unshift(step);
  if (known) for (const one of found) known.push(one);
  return known ?? found;
}

/** All the checks that are there as one, or nothing if none is. */
export function allOf<T>(candidates: (ValueCheck<T> | undefined | false)[]): ValueCheck<T> | undefined {
  const checks = candidates.filter((check) => typeof check === 'function');
  if (checks.length < 2) return checks[0];
  const [first, second] = checks as [ValueCheck<T>, ValueCheck<T>];
  if (checks.length === 2) return (value, minor) => joined(first(value, minor), second(value, minor));
  return (value, minor) => {
    let faults: Faults;
    for (let i = 0; i < checks.length; i++) faults = joined(faults, checks[i]!(value, minor));
    return faults;
  };
}

export function reportFaults(faults: Faults, at: Report): void {
  if (faults) for (const { steps, code, message } of faults) at.refuse(steps, code, message);
}
