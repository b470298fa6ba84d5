import type { PodDisruptionBudgetSpec } from 'kubeshape/input/policy/v1';
import type { Report } from '../../core/report.js';
import { atMostOneOf } from '../meta/unions.js';

export function budgetHasOneBound(spec: PodDisruptionBudgetSpec, at: Report): void {
  atMostOneOf(spec, ['minAvailable', 'maxUnavailable'], at);
}
