import type { Finding } from '../core/findings.js';
import { keyOf } from '../core/report.js';
import type { Check, Run } from '../core/run.js';

interface Outcome {
  /** The path of the value, which its findings include. */
  place: string;
  clean: unknown;
  faults: Finding[];
  warnings: Finding[];
}

/**
 * Checks each list or object once in a run. Every member of a recursive union or intersection visits the same children,
 * which would otherwise take exponential time.
 */
export function memoized(check: Check): Check {
  const byRun = new WeakMap<Run, Map<unknown, Outcome>>();
  return function (value) {
    if (typeof value !== 'object' || value === null) return check.call(this, value);
    const outcomes = byRun.get(this) ?? new Map<unknown, Outcome>();
    byRun.set(this, outcomes);
    const place = JSON.stringify(this.pathTo([]).map(keyOf));
    const known = outcomes.get(value);
    if (known?.place === place) {
      for (const fault of known.faults) this.faults.push(fault);
      for (const warning of known.warnings) this.warnings.push(warning);
      return known.clean;
    }
    const [knownFaults, knownWarnings] = [this.faults.length, this.warnings.length];
    const clean = check.call(this, value);
    outcomes.set(value, {
      place,
      clean,
      faults: this.faults.slice(knownFaults),
      warnings: this.warnings.slice(knownWarnings),
    });
    return clean;
  };
}
