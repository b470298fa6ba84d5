import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';

export const LEASES: Conversion[] = [
  {
    kinds: ['LeaseCandidate'],
    from: ['coordination.k8s.io/v1alpha1'],
    to: versionsOf('coordination.k8s.io', 'v1alpha2', 'v1beta1'),
    convert: (candidate) => candidate.each('spec').forEach(chooseStrategy),
  },
];

function chooseStrategy(spec: Draft): void {
  const first = spec.get(['preferredStrategies', 0]);
  if (first === undefined) return;
  spec.keep('strategy', first, 'preferredStrategies');
  spec.drop(['preferredStrategies', 1], 'a candidate now has one strategy');
  spec.remove('preferredStrategies');
}
