import type { PriorityClass } from 'kubeshape/input/scheduling/v1';
import type { Report } from '../run/report.js';

const HIGHEST_PRIORITY = 1_000_000_000;

export function systemPrioritiesAreReserved({ metadata, value = 0, globalDefault }: PriorityClass, at: Report): void {
  const name = metadata?.name || metadata?.generateName;
  if (!name?.startsWith('system-')) return void at.range('value', value, -Infinity, HIGHEST_PRIORITY);
  const fixed = { 'system-cluster-critical': 2_000_000_000, 'system-node-critical': 2_000_001_000 }[
    metadata?.name ?? ''
  ];
  if (fixed === undefined) {
    at.forbidden(
      ['metadata', metadata?.name ? 'name' : 'generateName'],
      'cannot start with "system-", which is reserved',
    );
  } else if (value !== fixed || globalDefault) {
    at.invalid(
      ['metadata', 'name'],
      `is that of a built-in class, which has the value ${fixed} and is not the default`,
    );
  }
}
