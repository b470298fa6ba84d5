import type { CustomKind } from '../../model/crd.js';
import type { Cel } from '../cel/index.js';
import type { Rule } from '../run/report.js';

export function valueRule(
  _custom: Pick<CustomKind, 'schema' | 'hasStatus'>,
  _shape: 'input' | 'patch',
  _cel: () => Cel,
): Rule<unknown> {
  return () => {};
}
