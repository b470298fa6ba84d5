/** Says what is wrong with an `apiVersion` and `kind` that name no known kind, and what may be meant. */

import { type Finding, suggesting } from './findings.js';
import { groupOf, type KindFacts } from './kind-facts.js';
import type { Fields } from './values.js';
import { closest, didYouMean, either, show, typeOf } from './wording.js';

type Fault = Omit<Finding, 'stage'>;

export function unknownKind(identity: Fields, kinds: KindFacts[], minor: number): Fault[] {
  const { apiVersion, kind } = identity;
  const served = kinds.filter(({ since = 0, removed = Infinity }) => minor >= since && minor < removed);
  const namesakes = served.filter((facts) => facts.kind === kind);
  const stable = namesakes.filter(({ optIn }) => !optIn);
  const homes = (stable.length > 0 ? stable : namesakes).map((facts) => facts.apiVersion);
  if (typeof apiVersion !== 'string' || typeof kind !== 'string' || !apiVersion || !kind) {
    return (['apiVersion', 'kind'] as const).flatMap((name): Fault[] => {
      const given = identity[name];
      if (given != null && typeof given !== 'string')
        return [
          { steps: [name], code: 'type', message: `must be a string, not ${typeOf(given)}`, expected: 'a string' },
        ];
      const hint = name === 'apiVersion' && homes.length > 0 ? `: ${either(homes, show)}` : '';
      if (given) return [];
      const typo = closest(
        name,
        Object.keys(identity).filter((key) => key !== name),
      );
      return [
        typo
          ? {
              steps: [typo],
              code: 'unknown-field',
              message: `is not a known field${didYouMean(name)}`,
              suggestion: name,
            }
          : { steps: [name], code: 'required', message: `is required${hint}` },
      ];
    });
  }
  const siblings = kinds.filter((facts) => facts.apiVersion === apiVersion).map((facts) => facts.kind);
  const misspelt = closest(kind, siblings);
  // A group with a domain that we do not know belongs to a CRD, even if its kind has a built-in namesake.
  const foreign =
    groupOf(apiVersion).includes('.') && !kinds.some((facts) => groupOf(facts.apiVersion) === groupOf(apiVersion));
  // The Kubernetes projects' own CRDs are in groups that differ from built-in ones by just that `x-`.
  const home = closest(apiVersion, apiVersion.includes('.x-k8s.io/') ? [] : homes) ?? (foreign ? undefined : homes[0]);
  const unknown = (field: string, suggestion?: string, advice = didYouMean(suggestion)): Fault[] => {
    const message = `${show(kind)} is not a known kind of ${show(apiVersion)}${advice}`;
    return [{ steps: [field], code: 'unknown-kind', message, ...suggesting(suggestion) }];
  };
  if (home !== undefined) return unknown('apiVersion', home);
  if (foreign) return unknown('kind', undefined, '; if it is a custom resource, supply its CRD');
  const everywhere = served.map((facts) => facts.kind);
  return unknown('kind', misspelt ?? closest(kind, everywhere));
}
