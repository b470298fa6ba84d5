/** The limits of a field while a feature gate is off, and while it is on. */

import type { GateName } from '../../core/gates.js';
import type { Limits } from '../../core/limits.js';

export function byGate(gate: GateName, off: Limits, on: Limits): Limits[] {
  return [
    { ...off, without: gate },
    { ...on, with: gate },
  ];
}
