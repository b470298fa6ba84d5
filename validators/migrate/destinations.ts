/** Where the objects of a version that is on its way out should go. */
import { itemTypeOf } from '../api/conversions.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { KINDS } from '../generated/kinds.js';

export type Facts = (typeof KINDS)[number];

export const factsOf = ({ apiVersion, kind }: TypeMeta): Facts | undefined =>
  KINDS.find((known) => known.kind === kind && known.apiVersion === apiVersion);

/** The facts of a kind, or of a list's items, if its version has been removed or is to be. */
export function retiring(type: TypeMeta): Facts | undefined {
  const facts = factsOf(type) && factsOf(itemTypeOf(type));
  return facts?.removed === undefined ? undefined : facts;
}

/** Every version has fewer releases than this before it. */
const NEVER = 1000;

/** Of two versions that end together, the older is deprecated first. */
const lifeOf = ({ removed = NEVER, deprecated = removed }: Facts): number => removed * NEVER + deprecated;

/** Of the versions that the release serves, the one that will last longest, if it outlasts the given one. */
export function destinationOf(facts: Facts, minor: number): string | undefined {
  const served = facts.aliases
    .map((apiVersion) => factsOf({ apiVersion, kind: facts.kind })!)
    .filter(({ since = 0, removed = NEVER }) => since <= minor && minor < removed)
    // autoscaling/v1 will never be removed, but has less room than the versions that came after it.
    .filter(({ removed, successor }) => removed !== undefined || successor === undefined);
  const best = [facts, ...served].reduce((one, other) => (lifeOf(other) > lifeOf(one) ? other : one));
  return best === facts ? undefined : best.apiVersion;
}

/** Whether an object of this version needs attention for a release: it has a better version, or is no longer served. */
export function isOutdated(type: TypeMeta, minor: number): boolean {
  const facts = retiring(type);
  return !!facts && (minor >= facts.removed! || destinationOf(facts, minor) !== undefined);
}

const DEVICE_REQUESTS = 'a DeviceClass, and the requests of a ResourceClaim';
const SCHEDULER = 'the scheduler, which now allocates devices itself';

/** What does the job of each kind that has no successor. */
export const REPLACEMENTS: Readonly<Record<string, string>> = {
  AuditSink: "the API server's audit webhook (--audit-webhook-config-file)",
  ClusterCIDR: 'the CRD of the node-ipam-controller project',
  DeploymentRollback: '"kubectl rollout undo"',
  EphemeralContainers: 'the ephemeralcontainers subresource of a Pod, which "kubectl debug" writes',
  PodPreset: 'a MutatingAdmissionPolicy or a mutating webhook',
  PodScheduling: SCHEDULER,
  PodSchedulingContext: SCHEDULER,
  PodSecurityPolicy: 'Pod Security Admission: label each namespace with pod-security.kubernetes.io/enforce',
  ResourceClaimParameters: DEVICE_REQUESTS,
  ResourceClass: DEVICE_REQUESTS,
  ResourceClassParameters: DEVICE_REQUESTS,
  Scale: 'the Scale of autoscaling/v1',
};
