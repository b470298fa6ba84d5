import type { Cel } from '../cel/index.js';
import type { Rule } from '../core/report.js';
import type { Check } from '../core/run.js';
import type { CustomKind } from '../model/crd.js';
import { valueRule } from './value-rule.js';

/**
 * A custom kind's structure check, then all else that its schema asks, which is prepared on first use.
 * Only a schema with CEL rules needs `cel`.
 */
export function withCustomRules(
  structure: Check,
  custom: Pick<CustomKind, 'schema' | 'hasStatus' | 'scale'>,
  shape: 'input' | 'patch',
  cel?: () => Cel,
): Check {
  let rule: Rule<unknown> | undefined;
  return function (given) {
    const value = structure.call(this, given);
    if (this.judging && value !== undefined) (rule ??= valueRule(custom, shape, cel!))(value, this);
    return value;
  };
}
