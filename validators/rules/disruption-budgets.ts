import type { PodDisruptionBudgetSpec } from 'kubeshape/input/policy/v1';
import type { Report } from '../run/report.js';
import { atMostOneOf } from './unions.js';

export function budgetHasOneBound(spec: PodDisruptionBudgetSpec, at: Report): void {
  atMostOneOf(spec, ['minAvailable', 'maxUnavailable'], at);
}
