/** Affinity between pods, and their spread over a topology. */
import type { PodAffinityTerm, PodSpec, TopologySpreadConstraint } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';

const MERGES_KEYS = 'MatchLabelKeysInPodTopologySpreadSelectorMerge';

type Labels = Readonly<Record<string, string>>;
type KeyedSelector = Pick<PodAffinityTerm, 'labelSelector' | 'matchLabelKeys' | 'mismatchLabelKeys'>;

/**
 * The server adds to a Pod's selector each of `matchLabelKeys` that the Pod has a label for, and then refuses those
 * that the selector has twice. `added` says which it adds.
 */
function keysAreNewToSelector(term: KeyedSelector, at: Report, added: (key: string) => boolean): void {
  const { labelSelector, matchLabelKeys } = term;
  if (!labelSelector || !matchLabelKeys) return;
  const uses = new Map(Object.keys(labelSelector.matchLabels ?? {}).map((key) => [key, 1]));
  const use = (key: string): unknown => uses.set(key, (uses.get(key) ?? 0) + 1);
  labelSelector.matchExpressions?.forEach(({ key }) => use(key));
  matchLabelKeys.forEach((key, i) => {
    if (added(key)) use(key);
    if ((uses.get(key) ?? 0) > 1) at.invalid(['matchLabelKeys', i], 'cannot be a key that labelSelector already has');
  });
}

export function labelKeysFitSelector(term: KeyedSelector, at: Report): void {
  const { matchLabelKeys, mismatchLabelKeys } = term;
  if (!matchLabelKeys) return;
  keysAreNewToSelector(term, at, () => false);
  const mismatched = new Set(mismatchLabelKeys);
  matchLabelKeys.forEach((key, i) => {
    if (mismatched.has(key)) at.invalid(['matchLabelKeys', i], 'cannot also be in mismatchLabelKeys');
  });
}

export function spreadKeysAreNew(constraint: TopologySpreadConstraint, at: Report): void {
  if (!constraint.matchLabelKeys) return;
  // Until it began to add them, the server refused every key that the selector has.
  const unseen = new Set(at.enabled(MERGES_KEYS) ? [] : constraint.matchLabelKeys);
  keysAreNewToSelector(constraint, at, (key) => unseen.delete(key));
}

export function spreadConstraintsDiffer({ topologySpreadConstraints: constraints }: PodSpec, at: Report): void {
  if (!constraints) return;
  const seen = new Set<string>();
  constraints.forEach(({ topologyKey, whenUnsatisfiable }, i) => {
    const identity = `${whenUnsatisfiable} ${topologyKey}`;
    if (seen.has(identity)) {
      at.refuse(['topologySpreadConstraints', i], 'duplicate', 'repeats an earlier topologyKey and whenUnsatisfiable');
    }
    seen.add(identity);
  });
}

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export function podLabelsAreNewToSelectors(spec: PodSpec, at: Report, labels: Labels): void {
  const check = (term: KeyedSelector): void => keysAreNewToSelector(term, at, (key) => Object.hasOwn(labels, key));
  if (at.enabled(MERGES_KEYS)) at.each('topologySpreadConstraints', spec.topologySpreadConstraints, check);
  at.in('affinity', spec.affinity, (affinity) => {
    for (const side of ['podAffinity', 'podAntiAffinity'] as const) {
      at.in(side, affinity[side], (terms) => {
        at.each(REQUIRED, terms[REQUIRED], check);
        at.each(PREFERRED, terms[PREFERRED], ({ podAffinityTerm }) => at.in('podAffinityTerm', podAffinityTerm, check));
      });
    }
  });
}
