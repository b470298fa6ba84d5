/** The controllers that have no deadline, and so never fail. */
import { numberAt, textAt, valueAt } from './fields.js';
import { conditionIf, countOf, explained, replicasOf, unobserved } from './status.js';
import { progressing, type Readiness, ready } from './verdict.js';

export function statefulSetReadiness(live: unknown): Readiness {
  const wanted = replicasOf(live);
  const partition = numberAt(live, 'spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0;
  const pending =
    unobserved(live) ?? shortfall(countOf(live, 'readyReplicas'), wanted, 'ready') ?? surplus(live, wanted);
  if (pending) return pending;
  if (waitsForDeletion(live)) return ready('every pod is ready');
  if (valueAt(live, 'spec', 'updateStrategy', 'rollingUpdate') !== undefined) {
    const done = partition > 0 ? `the rollout is complete down to ordinal ${partition}` : 'the rollout is complete';
    return shortfall(countOf(live, 'updatedReplicas'), wanted - partition, 'updated') ?? ready(done);
  }
  const revision = textAt(live, 'status', 'updateRevision');
  if (revision === textAt(live, 'status', 'currentRevision')) return ready('the rollout is complete');
  return progressing(
    `${countOf(live, 'updatedReplicas')} of ${wanted} pods are updated, and the rollout is not complete`,
  );
}

export function daemonSetReadiness(live: unknown): Readiness {
  const wanted = countOf(live, 'desiredNumberScheduled');
  return (
    unobserved(live) ??
    (waitsForDeletion(live) ? undefined : shortfall(countOf(live, 'updatedNumberScheduled'), wanted, 'updated')) ??
    shortfall(countOf(live, 'numberAvailable'), wanted, 'available') ??
    ready('every node that should have a pod has an available one')
  );
}

export function replicaSetReadiness(live: unknown): Readiness {
  const wanted = replicasOf(live);
  const failure = conditionIf(live, 'ReplicaFailure', 'True');
  return (
    unobserved(live) ??
    shortfall(countOf(live, 'availableReplicas'), wanted, 'available', failure) ??
    surplus(live, wanted) ??
    ready('every pod is available')
  );
}

/** Such a controller updates no pod by itself, so there is no rollout to wait for. */
function waitsForDeletion(live: unknown): boolean {
  return textAt(live, 'spec', 'updateStrategy', 'type') === 'OnDelete';
}

function shortfall(count: number, wanted: number, quality: string, cause?: unknown): Readiness | undefined {
  return count < wanted ? progressing(explained(`${count} of ${wanted} pods are ${quality}`, cause)) : undefined;
}

function surplus(live: unknown, wanted: number): Readiness | undefined {
  const present = countOf(live, 'replicas');
  return present > wanted ? progressing(`it is scaling down from ${present} to ${wanted}`) : undefined;
}
