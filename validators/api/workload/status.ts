/** The counts in a workload's status. */
import type { Report } from '../../core/report.js';

type Counts = Partial<Record<string, number>>;

const OF_REPLICAS = [
  'availableReplicas',
  'currentReplicas',
  'fullyLabeledReplicas',
  'readyReplicas',
  'updatedReplicas',
];

/** A patch is held only to the bounds that it states. */
export function countsAreWithinStatedBounds(counts: Counts, at: Report): void {
  const isWithin = (name: string, bound: string): boolean => {
    if (!(counts[name]! > counts[bound]!)) return true;
    at.refuse(name, 'range', `must be at most ${bound} (${counts[bound]}), not ${counts[name]}`);
    return false;
  };
  if (OF_REPLICAS.filter((name) => !isWithin(name, 'replicas')).length === 0)
    isWithin('availableReplicas', 'readyReplicas');
}

export function countsAreWithinBounds(counts: Counts, at: Report): void {
  countsAreWithinStatedBounds({ replicas: 0, readyReplicas: 0, ...counts }, at);
}
