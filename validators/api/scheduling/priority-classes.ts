import type { PriorityClass } from 'kubeshape/input/scheduling/v1';
import type { Report } from '../../core/report.js';

const HIGHEST_PRIORITY = 1_000_000_000;
const BUILT_IN: Record<string, number> = {
  'system-cluster-critical': 2_000_000_000,
  'system-node-critical': 2_000_001_000,
};

export function systemPrioritiesAreReserved({ metadata, value, globalDefault }: PriorityClass, at: Report): void {
  const field = metadata?.name ? 'name' : 'generateName';
  const name = metadata?.[field] ?? '';
  const fixed = field === 'name' ? BUILT_IN[name] : undefined;
  if (!name.startsWith('system-')) {
    at.range('value', value ?? 0, -Infinity, HIGHEST_PRIORITY);
  } else if (fixed === undefined) {
    at.forbidden(['metadata', field], 'cannot start with "system-", which is reserved');
  } else if ((value ?? fixed) !== fixed || globalDefault) {
    at.invalid(['metadata', field], `is that of a built-in class, which has the value ${fixed} and is not the default`);
  }
}
