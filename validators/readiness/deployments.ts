import { listAt, numberAt, textAt, valueAt } from './fields.js';
import { neighbours } from './kinds.js';
import { conditionIf, conditionOf, countOf, explained, generationOf, replicasOf, unobserved } from './status.js';
import { failed, progressing, type Readiness, ready } from './verdict.js';

const REVISION = 'deployment.kubernetes.io/revision';
/** The default of extensions/v1beta1. With it the controller keeps no Progressing condition. */
const NO_DEADLINE = 0x7fffffff;
const COUNTS = ['replicas', 'updatedReplicas', 'availableReplicas', 'unavailableReplicas'];

export function deploymentReadiness(live: unknown, related: readonly unknown[] | undefined): Readiness {
  const stale = unobserved(live);
  if (stale) return stale;
  const progress = conditionOf(live, 'Progressing');
  if (progress?.reason === 'ProgressDeadlineExceeded') {
    return failed(explained('the rollout passed its progress deadline', progress));
  }
  const lack = lackingReplicas(live) ?? lackingCondition(live) ?? (related && lackingReplicaSet(live, related));
  if (lack === undefined) return ready('the rollout is complete');
  const summary = isPaused(live) ? `the rollout is paused, and ${lack}` : lack;
  return progressing(
    explained(summary, conditionIf(live, 'ReplicaFailure', 'True') ?? conditionIf(live, 'Progressing', 'False')),
  );
}

const isPaused = (live: unknown): boolean => valueAt(live, 'spec', 'paused') === true;

function lackingReplicas(live: unknown): string | undefined {
  // A first generation has nothing to replace, so its conditions decide where the status gives no counts.
  if (generationOf(live) <= 1 && COUNTS.every((field) => numberAt(live, 'status', field) === undefined))
    return undefined;
  const wanted = replicasOf(live);
  const updated = countOf(live, 'updatedReplicas');
  const old = countOf(live, 'replicas') - updated;
  const available = countOf(live, 'availableReplicas');
  if (updated < wanted) return `${updated} of ${wanted} replicas are updated`;
  if (old > 0) return `${old} of the old replicas ${old === 1 ? 'has' : 'have'} yet to stop`;
  if (updated > wanted) return `it is scaling down from ${updated} to ${wanted}`;
  return available < updated ? `${available} of ${updated} updated replicas are available` : undefined;
}

function lackingCondition(live: unknown): string | undefined {
  if (!conditionIf(live, 'Available', 'True')) return 'it is not yet available';
  const reportsProgress = !isPaused(live) && numberAt(live, 'spec', 'progressDeadlineSeconds') !== NO_DEADLINE;
  if (generationOf(live) <= 1 || !reportsProgress) return undefined;
  const isDone = conditionIf(live, 'Progressing', 'True')?.reason === 'NewReplicaSetAvailable';
  return isDone ? undefined : 'its new ReplicaSet is not yet available';
}

function lackingReplicaSet(live: unknown, related: readonly unknown[]): string | undefined {
  const revision = revisionOf(live);
  if (revision === undefined) return 'it has no revision yet';
  const isCurrent = (set: unknown): boolean => revisionOf(set) === revision && !belongsElsewhere(set, live);
  return neighbours(live, related, 'ReplicaSet').some(isCurrent)
    ? undefined
    : `no ReplicaSet of its own carries revision ${revision}`;
}

const revisionOf = (object: unknown): string | undefined => textAt(object, 'metadata', 'annotations', REVISION);

/** Every Deployment counts its revisions from 1, so the number alone does not say whose a ReplicaSet is. */
function belongsElsewhere(set: unknown, deployment: unknown): boolean {
  const owners = listAt(set, 'metadata', 'ownerReferences');
  const key = textAt(deployment, 'metadata', 'uid') ? 'uid' : 'name';
  return owners.length > 0 && !owners.some((owner) => textAt(owner, key) === textAt(deployment, 'metadata', key));
}
