/** How a pod and its containers refer to resource claims. */
import type { Container, PodResourceClaim, PodSpec } from 'kubeshape/input/core/v1';
import type { Report } from '../run/report.js';
import { eachContainer } from './containers.js';
import { exactlyOneOf } from './unions.js';

export function podClaimHasOneSource(claim: PodResourceClaim, at: Report): void {
  exactlyOneOf(claim, ['resourceClaimName', 'resourceClaimTemplateName'], at);
}

export function containersUseKnownClaims(spec: PodSpec, at: Report): void {
  if (!spec.containers.some(usesClaims) && !spec.initContainers?.some(usesClaims)) return;
  eachContainer(spec, at, usesClaimsOnce, new Set(spec.resourceClaims?.map(({ name }) => name)));
}

const usesClaims = ({ resources }: Container): boolean => resources?.claims !== undefined;

function usesClaimsOnce({ resources }: Container, at: Report, known: ReadonlySet<string>): void {
  const requestsOf = new Map<string, Set<string>>();
  resources?.claims?.forEach(({ name, request = '' }, i) => {
    const used = requestsOf.get(name) ?? new Set();
    if (!known.has(name)) at.notFound(['resources', 'claims', i, 'name'], 'entry of resourceClaims', name, known);
    // Without a request, the whole claim is used.
    else if (used.has('') || (request ? used.has(request) : used.size > 0))
      at.duplicate(['resources', 'claims', i], name);
    requestsOf.set(name, used.add(request));
  });
}
