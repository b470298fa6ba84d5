/** `kubeshape/readiness`: whether a live object has become what it was asked to be. */
import { claimReadiness } from './claims.js';
import { apiServiceReadiness, conventionalReadiness, declaredReadiness, definitionReadiness } from './custom.js';
import { deploymentReadiness } from './deployments.js';
import { valueAt } from './fields.js';
import { type KnownKind, kindOf } from './kinds.js';
import { ingressReadiness, serviceReadiness } from './network.js';
import { jobReadiness, podReadiness } from './pods.js';
import { type Readiness, terminating, unknown } from './verdict.js';
import { daemonSetReadiness, replicaSetReadiness, statefulSetReadiness } from './workloads.js';

export type { Readiness, ReadinessState } from './verdict.js';

type Judge = (live: unknown, related: readonly unknown[] | undefined) => Readiness;

const JUDGES: Partial<Record<KnownKind, Judge>> = {
  APIService: apiServiceReadiness,
  CustomResourceDefinition: definitionReadiness,
  DaemonSet: daemonSetReadiness,
  Deployment: deploymentReadiness,
  Ingress: ingressReadiness,
  Job: jobReadiness,
  PersistentVolumeClaim: claimReadiness,
  Pod: podReadiness,
  ReplicaSet: replicaSetReadiness,
  ReplicationController: replicaSetReadiness,
  Service: serviceReadiness,
  StatefulSet: statefulSetReadiness,
};

/**
 * Says whether an object that was read from a server is ready, and if not, whether waiting can help. It never throws.
 *
 * @param live The object, in any version of its kind. An item of a list needs no `apiVersion` or `kind`.
 * @param related Live objects that it depends on: ReplicaSets for a Deployment; Services, and Endpoints or
 * EndpointSlices, for an Ingress or a Service. Left out, they are not considered. Given, it is taken to be complete:
 * what is not in it does not exist, so an empty or partial array can keep an object from being ready.
 */
export function readiness(live: unknown, related?: readonly unknown[]): Readiness {
  try {
    return judge(live, related ?? undefined);
  } catch {
    // Only a getter or a proxy can throw.
    return unknown('it could not be read');
  }
}

function judge(live: unknown, related: readonly unknown[] | undefined): Readiness {
  if (typeof live !== 'object' || live === null || Array.isArray(live)) return unknown('it is not an object');
  if (related !== undefined && !Array.isArray(related))
    return unknown('the related objects must be an array, such as the items of a list');
  if (valueAt(live, 'metadata', 'deletionTimestamp')) return terminating('it is being deleted');
  const kind = kindOf(live);
  return declaredReadiness(live) ?? ((kind && JUDGES[kind]) ?? conventionalReadiness)(live, related);
}
