/** Where `--cluster` leaves open something that a verdict may turn on, there are two states that the cluster may be in. */
import {
  type ApplyMethod,
  asObject,
  type Change,
  fullestManifest,
  lastApplied,
  type Manifest,
  managersOf,
  type Update,
  type Verdict,
  withWarnings,
} from '../../appliers/index.js';
import type { Issue } from '../../core/issue.js';
import { startsWith } from '../../core/values.js';
import type { Earlier } from './earlier.js';

interface States {
  likely: Update;
  /** `doubt` is said of a field that is refused in the first state alone. */
  other?: { update: Update; doubt: string };
}

/** Refuses only what is refused in both states. What is refused in the likelier one alone is unchecked. */
export function judgeInPossibleStates(
  change: Change,
  earlier: Earlier,
  method: ApplyMethod,
  judge: (update: Update) => Verdict,
): Verdict {
  const { likely, other } = possibleStates(change, earlier, method);
  const verdict = judge(likely);
  if (verdict.ok || !other) return verdict;
  const alternative = judge(other.update);
  if (alternative.ok) {
    const doubtOf = ({ path, field }: Issue): Issue => ({ path, field, code: 'unchecked', message: other.doubt });
    return withWarnings(alternative, verdict.issues.map(doubtOf));
  }
  const issues = alternative.issues.filter(({ path }) => verdict.issues.some((issue) => startsWith(path, issue.path)));
  return issues.length > 0 ? { ...alternative, issues } : verdict;
}

function possibleStates(change: Change, { stored, isLive, previous }: Earlier, method: ApplyMethod): States {
  const update = { ...change, stored, previous };
  if (!isLive && stored.kind === 'PersistentVolumeClaim' && stored.apiVersion === 'v1') {
    const doubt = 'can change only once the claim is bound, which an old manifest does not show; a dump does';
    return { likely: update, other: { update: { ...update, stored: bound(stored, change.manifest) }, doubt } };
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

/** A claim that names no class gets the cluster's default one, whose name we do not know. */
function bound(claim: Manifest, manifest: Manifest): Manifest {
  const spec = asObject(claim['spec']);
  const storageClassName = spec['storageClassName'] ?? asObject(manifest['spec'])['storageClassName'] ?? 'default';
  const status = { phase: 'Bound', capacity: asObject(spec['resources'])['requests'] };
  return { ...claim, spec: { ...spec, storageClassName }, status };
}
