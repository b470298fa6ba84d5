/** Where `--cluster` leaves open something that a verdict may turn on, there are two states that the cluster may be in. */
import {
  type ApplyMethod,
  asObject,
  type Change,
  fullestManifest,
  lastApplied,
  managersOf,
  type Update,
} from '../appliers/index.js';
import type { Earlier } from './upgrade-earlier.js';

export interface States {
  likely: Update;
  /** `doubt` is said of a field that is refused in the first state alone. */
  other?: { update: Update; doubt: string };
}

export function possibleStates(change: Change, { stored, isLive, previous }: Earlier, method: ApplyMethod): States {
  const update = { ...change, stored, previous };
  if (!isLive && stored.kind === 'PersistentVolumeClaim' && stored.apiVersion === 'v1') {
    const { requests: capacity } = asObject(asObject(stored['spec'])['resources']);
    const doubt = 'can change only once the claim is bound, which an old manifest does not show; a dump does';
    return {
      likely: update,
      other: { update: { ...update, stored: { ...stored, status: { phase: 'Bound', capacity } } }, doubt },
    };
  }
  if (previous || method === 'client-side' || managersOf(stored).length > 0) return { likely: update };
  const annotated = lastApplied(stored);
  if (annotated) return { likely: { ...update, previous: annotated } };
  const doubt =
    'is refused if the previous manifest set what this one leaves out, which the dump does not show; ' +
    'make it with --show-managed-fields';
  return {
    likely: { ...update, previous: fullestManifest(update) },
    other: { update: { ...update, previous: change.manifest }, doubt },
  };
}
