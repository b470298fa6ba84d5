/** The columns of namespaces, nodes, events and devices, and of access and admission. */
import type {
  MutatingWebhookConfiguration,
  ValidatingAdmissionPolicy,
  ValidatingWebhookConfiguration,
} from 'kubeshape/output/admissionregistration/v1';
import type { CertificateSigningRequest } from 'kubeshape/output/certificates/v1';
import type { Lease } from 'kubeshape/output/coordination/v1';
import type { Event, Namespace, Node, ResourceQuota, ServiceAccount } from 'kubeshape/output/core/v1';
import type { RuntimeClass } from 'kubeshape/output/node/v1';
import type { ClusterRoleBinding, RoleBinding } from 'kubeshape/output/rbac/v1';
import type { DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice } from 'kubeshape/output/resource/v1';
import type { PriorityClass } from 'kubeshape/output/scheduling/v1';
import { Age, type Columns, conditionOf, duration, flag, integer, Name, NONE, since, UNSET, wide } from './columns.js';

const ROLE_LABEL = 'node-role.kubernetes.io/';

function nodeStatus(node: Node): string {
  const ready = conditionOf(node, 'Ready');
  return (
    (ready ? (ready === 'True' ? 'Ready' : 'NotReady') : 'Unknown') +
    (node.spec.unschedulable ? ',SchedulingDisabled' : '')
  );
}

const nodeRoles = ({ metadata }: Node): string =>
  Object.keys(metadata.labels ?? {})
    .flatMap((label) => (label.startsWith(ROLE_LABEL) ? label.slice(ROLE_LABEL.length) : []))
    .sort()
    .join() || NONE;

const nodeAddress =
  (wanted: string) =>
  ({ status }: Node): string =>
    status.addresses?.find(({ type }) => type === wanted)?.address ?? NONE;

const firstSeen = (event: Event): string => since(event.firstTimestamp ?? event.eventTime);

const quotas =
  (areLimits: boolean) =>
  ({ status: { hard = {}, used } }: ResourceQuota): string =>
    Object.keys(hard)
      .filter((name) => name.startsWith('limits.') === areLimits)
      .sort()
      .map((name) => `${name}: ${used?.[name] ?? 0}/${hard[name]}`)
      .join(', ');

type Binding = RoleBinding | ClusterRoleBinding;

const subjects =
  (wanted: string) =>
  (binding: Binding): string =>
    (binding.subjects ?? [])
      .filter(({ kind }) => kind === wanted)
      .map(({ name, namespace = '' }) => (wanted === 'ServiceAccount' ? `${namespace}/${name}` : name))
      .join(', ');

const BINDING: Columns<Binding> = {
  Name,
  Role: ({ roleRef }) => `${roleRef.kind}/${roleRef.name}`,
  Age,
  Users: wide(subjects('User')),
  Groups: wide(subjects('Group')),
  ServiceAccounts: wide(subjects('ServiceAccount')),
};

const WEBHOOKS: Columns<MutatingWebhookConfiguration | ValidatingWebhookConfiguration> = {
  Name,
  Webhooks: integer(({ webhooks }) => webhooks?.length),
  Age,
};

function signingCondition(request: CertificateSigningRequest): string {
  const decision = ['Denied', 'Approved'].find((type) => conditionOf(request, type)) ?? 'Pending';
  return [decision, conditionOf(request, 'Failed') && 'Failed', request.status.certificate && 'Issued']
    .filter(Boolean)
    .join();
}

function claimState({ metadata, status }: ResourceClaim): string {
  const states = [
    metadata.deletionTimestamp && 'deleted',
    status.allocation && 'allocated',
    status.reservedFor && 'reserved',
  ];
  return states.filter(Boolean).join() || 'pending';
}

export const CLUSTER = {
  Namespace: { Name, Status: ({ status }) => status.phase ?? '', Age } satisfies Columns<Namespace>,
  ServiceAccount: { Name, Secrets: ({ secrets }) => secrets?.length ?? 0, Age } satisfies Columns<ServiceAccount>,
  Node: {
    Name,
    Status: nodeStatus,
    Roles: nodeRoles,
    Age,
    Version: ({ status }) => status.nodeInfo?.kubeletVersion ?? '',
    'Internal-IP': wide(nodeAddress('InternalIP')),
    'External-IP': wide(nodeAddress('ExternalIP')),
    'OS-Image': wide(({ status }) => status.nodeInfo?.osImage || '<unknown>'),
    'Kernel-Version': wide(({ status }) => status.nodeInfo?.kernelVersion || '<unknown>'),
    'Container-Runtime': wide(({ status }) => status.nodeInfo?.containerRuntimeVersion || '<unknown>'),
  } satisfies Columns<Node>,
  Event: {
    'Last Seen': (event) =>
      since(event.series?.lastObservedTime ?? event.lastTimestamp ?? event.firstTimestamp ?? event.eventTime),
    Type: ({ type }) => type ?? '',
    Reason: ({ reason }) => reason ?? '',
    Object: ({ involvedObject: { kind = '', name } }) => kind.toLowerCase() + (name ? `/${name}` : ''),
    Subobject: wide(({ involvedObject }) => involvedObject.fieldPath ?? ''),
    Source: wide(({ source, reportingComponent, reportingInstance }) =>
      [source?.component ?? reportingComponent, source?.host ?? reportingInstance].filter(Boolean).join(', '),
    ),
    Message: ({ message }) => message?.trim() ?? '',
    'First Seen': wide(firstSeen),
    Count: wide((event) => event.series?.count ?? event.count ?? 1),
    Name: { ...Name, priority: 1 },
  } satisfies Columns<Event>,
  ResourceQuota: { Name, Request: quotas(false), Limit: quotas(true), Age } satisfies Columns<ResourceQuota>,
  Lease: { Name, Holder: ({ spec }) => spec.holderIdentity ?? '', Age } satisfies Columns<Lease>,
  RoleBinding: BINDING,
  ClusterRoleBinding: BINDING,
  MutatingWebhookConfiguration: WEBHOOKS,
  ValidatingWebhookConfiguration: WEBHOOKS,
  ValidatingAdmissionPolicy: {
    Name,
    Validations: integer(({ spec }) => spec.validations?.length),
    ParamKind: ({ spec: { paramKind } }) => (paramKind ? `${paramKind.apiVersion}/${paramKind.kind}` : UNSET),
    Age,
  } satisfies Columns<ValidatingAdmissionPolicy>,
  CertificateSigningRequest: {
    Name,
    Age,
    SignerName: ({ spec }) => spec.signerName ?? NONE,
    Requestor: ({ spec }) => spec.username ?? '',
    RequestedDuration: ({ spec }) => (spec.expirationSeconds ? duration(spec.expirationSeconds * 1000) : NONE),
    Condition: signingCondition,
  } satisfies Columns<CertificateSigningRequest>,
  PriorityClass: {
    Name,
    Value: integer(({ value }) => value),
    'Global-Default': flag(({ globalDefault }) => globalDefault),
    Age,
    PreemptionPolicy: ({ preemptionPolicy }) => preemptionPolicy ?? '',
  } satisfies Columns<PriorityClass>,
  RuntimeClass: { Name, Handler: ({ handler }) => handler, Age } satisfies Columns<RuntimeClass>,
  DeviceClass: { Name, Age } satisfies Columns<DeviceClass>,
  ResourceClaim: { Name, State: claimState, Age } satisfies Columns<ResourceClaim>,
  ResourceClaimTemplate: { Name, Age } satisfies Columns<ResourceClaimTemplate>,
  ResourceSlice: {
    Name,
    Node: ({ spec }) => spec.nodeName ?? '',
    Driver: ({ spec }) => spec.driver,
    Pool: ({ spec }) => spec.pool.name,
    Age,
  } satisfies Columns<ResourceSlice>,
};
