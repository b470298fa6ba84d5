import type { Overhead, Scheduling } from 'kubeshape/input/node/v1';
import type { Report } from '../../core/report.js';
import { overheadIsWellFormed } from '../container/compute-resources.js';

export function overheadIsComplete({ podFixed }: Overhead, at: Report): void {
  at.in('podFixed', podFixed, overheadIsWellFormed);
}

/** `tolerationSeconds` does not tell two tolerations apart. */
export function tolerationsAreDistinct({ tolerations }: Scheduling, at: Report): void {
  const seen = new Set<string>();
  tolerations?.forEach((toleration, i) => {
    const { key = '', operator = '', value = '', effect = '' } = toleration;
    const identity = JSON.stringify([key, operator, value, effect]);
    if (seen.has(identity)) at.duplicate(['tolerations', i], toleration);
    seen.add(identity);
  });
}
