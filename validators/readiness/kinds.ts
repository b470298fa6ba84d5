/** Tells the kind of a live object, with or without its `apiVersion` and `kind`. */
import { groupOf } from '../core/kind-facts.js';
import { textAt, valueAt } from './fields.js';

interface Known {
  groups: readonly string[];
  /** Fields that tell it from the kinds after it and all other built-in ones, the only objects that lists strip. */
  marks?: readonly string[];
}

const WORKLOAD = ['apps', 'extensions'];

const KINDS = {
  Deployment: { groups: WORKLOAD, marks: ['spec.template', 'spec.strategy'] },
  StatefulSet: { groups: WORKLOAD, marks: ['spec.template', 'spec.podManagementPolicy'] },
  DaemonSet: { groups: WORKLOAD, marks: ['spec.template', 'status.desiredNumberScheduled'] },
  ReplicaSet: { groups: WORKLOAD, marks: ['spec.template', 'spec.replicas'] },
  // Without a kind it passes for a ReplicaSet, which is judged alike.
  ReplicationController: { groups: [''] },
  Job: { groups: ['batch'], marks: ['spec.template', 'spec.backoffLimit'] },
  Pod: { groups: [''], marks: ['spec.containers'] },
  Service: { groups: [''], marks: ['spec.type', 'status.loadBalancer'] },
  Ingress: { groups: ['networking.k8s.io', 'extensions'], marks: ['status.loadBalancer'] },
  Endpoints: { groups: [''], marks: ['subsets'] },
  EndpointSlice: { groups: ['discovery.k8s.io'], marks: ['addressType'] },
  PersistentVolumeClaim: { groups: [''], marks: ['spec.accessModes', 'spec.resources'] },
  CustomResourceDefinition: { groups: ['apiextensions.k8s.io'], marks: ['spec.group', 'spec.names'] },
  APIService: { groups: ['apiregistration.k8s.io'] },
} satisfies Record<string, Known>;

export type KnownKind = keyof typeof KINDS;

/** Other groups under k8s.io, such as the Gateway API's, belong to CRDs. A group without a dot never does. */
const BUILT_IN_GROUP =
  /^[^.]*$|^(?:admissionregistration|apiextensions|apiregistration|auditregistration|authentication|authorization|certificates|coordination|discovery|events|flowcontrol\.apiserver|internal\.apiserver|lifecycle|networking|node|rbac\.authorization|resource|scheduling|settings|storage|storagemigration)\.k8s\.io$/;

function groupIn(live: unknown): string | undefined {
  const apiVersion = textAt(live, 'apiVersion');
  return apiVersion && groupOf(apiVersion);
}

export function isBuiltIn(live: unknown): boolean {
  const group = groupIn(live);
  return group !== undefined && BUILT_IN_GROUP.test(group);
}

/** Nothing for any other kind, such as a custom resource that is also called Service or Job. */
export function kindOf(live: unknown): KnownKind | undefined {
  const [group, kind] = [groupIn(live), textAt(live, 'kind')];
  const has = (path: string): boolean => valueAt(live, ...path.split('.')) !== undefined;
  return (Object.keys(KINDS) as KnownKind[]).find((name) => {
    const { groups, marks }: Known = KINDS[name];
    if (group !== undefined && !groups.includes(group)) return false;
    return kind === undefined ? marks?.every(has) : kind === name;
  });
}

/** The objects of a kind that are in the namespace of `live`. */
export function neighbours(live: unknown, related: readonly unknown[], kind: KnownKind): unknown[] {
  const namespace = textAt(live, 'metadata', 'namespace');
  return related.filter((other) => {
    const theirs = textAt(other, 'metadata', 'namespace');
    return (!namespace || !theirs || theirs === namespace) && kindOf(other) === kind;
  });
}
