import type { CustomKind } from '../../model/crd.js';
import type { Cel } from '../cel/index.js';
import { ruled } from '../checks/fields.js';
import type { Rule } from '../run/report.js';
import type { Check } from '../run/run.js';
import { valueRule } from './value-rule.js';

/** A custom kind's structure check, then all else that its schema asks, which is prepared on first use. */
export function withCustomRules(
  structure: Check,
  custom: Pick<CustomKind, 'schema' | 'hasStatus' | 'scale'>,
  shape: 'input' | 'patch',
  cel?: Cel,
): Check {
  let rule: Rule<unknown> | undefined;
  return ruled(structure, (value, at) => (rule ??= valueRule(custom, shape, () => cel!))(value, at));
}
