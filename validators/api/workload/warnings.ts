/** What a workload may have, though its controller will struggle with it. */

import type { StatefulSetSpec } from 'kubeshape/input/apps/v1';
import type { JobSpec } from 'kubeshape/input/batch/v1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import type { Report } from '../../core/report.js';

interface Named {
  metadata?: ObjectMeta;
}

export function nameMakesHostnames({ metadata: { name = '', generateName = '' } = {} }: Named, at: Report): void {
  const isUnfit = name ? name.length > 63 || name.includes('.') : generateName.includes('.');
  if (isUnfit && at.minor >= 27) {
    at.warn(
      ['metadata', name ? 'name' : 'generateName'],
      'suspicious',
      'goes into hostnames, which have no dots and at most 63 characters',
    );
  }
}

/** A label's value has at most 63 characters, of which a dash and a hash take up to 11. */
const LONGEST_STATEFUL_NAME = 52;

export function nameFitsRevisionLabel({ metadata }: Named, at: Report): void {
  if ((metadata?.name?.length ?? 0) <= LONGEST_STATEFUL_NAME) return;
  const message = `is over ${LONGEST_STATEFUL_NAME} characters long, so the label controller-revision-hash is too long, and no pod can be created`;
  at.warn(['metadata', 'name'], 'fails-later', message);
}

export function historyIsBounded({ revisionHistoryLimit = 0 }: Partial<StatefulSetSpec>, at: Report): void {
  if (revisionHistoryLimit < 0) at.warn('revisionHistoryLimit', 'suspicious', 'is negative, so every revision is kept');
}

export function indexesCanBeTracked(
  { completionMode, completions = 0, parallelism = 0 }: Partial<JobSpec>,
  at: Report,
): void {
  if (completionMode === 'Indexed' && completions > 100_000 && parallelism > 10_000) {
    at.warn(
      'completions',
      'suspicious',
      'is over 100000 with a parallelism over 10000, so the status may grow too large to store',
    );
  }
}
