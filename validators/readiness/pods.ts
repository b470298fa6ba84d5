/** The readiness of Pods and Jobs. */
import { listAt, textAt, valueAt } from './fields.js';
import { conditionIf, conditionOf, countOf, explained } from './status.js';
import { failed, progressing, type Readiness, ready } from './verdict.js';

export function podReadiness(live: unknown): Readiness {
  const phase = textAt(live, 'status', 'phase');
  if (phase === 'Succeeded') return ready('it ran to completion');
  if (phase === 'Failed') return failed(explained('it failed', valueAt(live, 'status')));
  if (conditionIf(live, 'Ready', 'True')) return ready('it is ready');
  const unscheduled = conditionIf(live, 'PodScheduled', 'False');
  if (unscheduled) return progressing(explained('it is not yet scheduled', unscheduled));
  return progressing(waitingContainer(live) ?? explained('it is not yet ready', conditionOf(live, 'Ready')));
}

function waitingContainer(live: unknown): string | undefined {
  for (const container of ['initContainerStatuses', 'containerStatuses'].flatMap((field) =>
    listAt(live, 'status', field),
  )) {
    const reason = textAt(container, 'state', 'waiting', 'reason');
    if (reason) return `container ${textAt(container, 'name')} is waiting: ${reason}`;
  }
  return undefined;
}

export function jobReadiness(live: unknown): Readiness {
  // FailureTarget comes first, while the remaining pods stop, and is never taken back.
  const failure = conditionIf(live, 'Failed', 'True') ?? conditionIf(live, 'FailureTarget', 'True');
  if (failure) return failed(explained('it failed', failure));
  if (conditionIf(live, 'Complete', 'True')) return ready('it is complete');
  if (valueAt(live, 'spec', 'suspend') === true) {
    const isSuspended = conditionIf(live, 'Suspended', 'True');
    return isSuspended ? ready('it is suspended, as its spec asks') : progressing('it is not yet suspended');
  }
  const counts = ['active', 'succeeded', 'failed'].map((field) => `${countOf(live, field)} ${field}`);
  return progressing(`it is not yet complete: ${counts.join(', ')}`);
}
