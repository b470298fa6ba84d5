/** How a pod and its containers refer to resource claims. */
import type { ResourceClaim } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { PodContext } from '../container/containers.js';

export function claimsAreKnownAndDistinct(claims: ResourceClaim[], at: Report, pod: PodContext): void {
  const known = (pod.claims ??= new Set(pod.spec.resourceClaims?.map(({ name }) => name)));
  const requestsOf = new Map<string, Set<string>>();
  claims.forEach(({ name, request = '' }, i) => {
    const used = requestsOf.get(name) ?? new Set();
    if (!known.has(name)) at.notFound([i, 'name'], 'entry of resourceClaims', name, known);
    // Without a request, the whole claim is used.
    else if (used.has('') || (request ? used.has(request) : used.size > 0)) at.duplicate(i, name);
    requestsOf.set(name, used.add(request));
  });
}
