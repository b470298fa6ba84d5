/** What a delete does to an object. It marks it, and the object goes once nothing holds it back. */
import type { PropagationPolicy } from './request.js';
import type { Resource } from './resource.js';
import type { Stored } from './store.js';
import type { Write } from './write.js';

/** The finalizers by which the garbage collector learns what to do with the dependents. */
export const GC_FINALIZERS = { Orphan: 'orphan', Foreground: 'foregroundDeletion' } as const;

/** The policy that an object's finalizers ask for. */
export function propagationPolicyOf({ metadata }: Stored): 'Orphan' | 'Foreground' | undefined {
  return (['Orphan', 'Foreground'] as const).find((policy) => metadata.finalizers?.includes(GC_FINALIZERS[policy]));
}

export function prepareForDelete({ object, resource, request, context, run }: Write): void {
  const { metadata } = object;
  const { strategy } = resource;
  const granted = metadata.deletionGracePeriodSeconds;
  // While a grace period runs, a delete can only shorten it.
  if (granted && (request.gracePeriodSeconds ?? granted) >= granted) return;
  const policy = request.propagationPolicy ?? propagationPolicyOf(object) ?? strategy.defaultPropagationPolicy;
  if (!request.propagationPolicy && policy && !propagationPolicyOf(object) && resource.version === 'v1') {
    const message = `a deleted ${resource.kind} leaves its Pods behind; to delete them too, give a propagationPolicy`;
    run.warn([], 'suspicious', message);
  }
  // Events have no dependents.
  if (resource.isCustom || resource.kind !== 'Event') setGcFinalizer(metadata, policy);
  if (strategy.prepareForDelete) return strategy.prepareForDelete(object, request.gracePeriodSeconds, context);
  if (!metadata.deletionTimestamp && metadata.generation) metadata.generation++;
  metadata.deletionTimestamp ??= context.now;
  metadata.deletionGracePeriodSeconds = 0;
}

function setGcFinalizer(metadata: Stored['metadata'], policy: PropagationPolicy = 'Background'): void {
  const wanted: string | undefined = policy === 'Background' ? undefined : GC_FINALIZERS[policy];
  const unwanted: string[] = Object.values(GC_FINALIZERS).filter((name) => name !== wanted);
  const finalizers = (metadata.finalizers ?? []).filter((name) => !unwanted.includes(name));
  if (wanted && !finalizers.includes(wanted)) finalizers.push(wanted);
  if (finalizers.length > 0) metadata.finalizers = finalizers;
  else delete metadata.finalizers;
}

/** Whether a deleted object has no grace period and no finalizer left. */
export function isFinalized(object: Stored, { strategy }: Resource): boolean {
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers } = object.metadata;
  return (
    !!deletionTimestamp &&
    !deletionGracePeriodSeconds &&
    !finalizers?.length &&
    !strategy.specFinalizers?.(object)?.length
  );
}
