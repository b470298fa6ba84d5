/** The type of a migrated object. */
import type { Manifest } from 'kubeshape';
import type { OLDEST } from '../core/target.js';

/** For each kind, the version that its old ones end in, and the first release that serves it. A test holds this to the catalog. */
export const SUCCESSORS = {
  APIService: ['apiregistration.k8s.io/v1', 14],
  CSIDriver: ['storage.k8s.io/v1', 18],
  CSINode: ['storage.k8s.io/v1', 17],
  CSIStorageCapacity: ['storage.k8s.io/v1', 24],
  CertificateSigningRequest: ['certificates.k8s.io/v1', 19],
  ClusterRole: ['rbac.authorization.k8s.io/v1', 14],
  ClusterRoleBinding: ['rbac.authorization.k8s.io/v1', 14],
  ClusterTrustBundle: ['certificates.k8s.io/v1', 37],
  ControllerRevision: ['apps/v1', 14],
  CronJob: ['batch/v1', 21],
  CustomResourceDefinition: ['apiextensions.k8s.io/v1', 16],
  DaemonSet: ['apps/v1', 14],
  Deployment: ['apps/v1', 14],
  DeviceClass: ['resource.k8s.io/v1', 34],
  DeviceTaintRule: ['resource.k8s.io/v1', 37],
  EndpointSlice: ['discovery.k8s.io/v1', 21],
  Event: ['events.k8s.io/v1', 19],
  Eviction: ['policy/v1', 22],
  FlowSchema: ['flowcontrol.apiserver.k8s.io/v1', 29],
  HorizontalPodAutoscaler: ['autoscaling/v2', 23],
  IPAddress: ['networking.k8s.io/v1', 33],
  Ingress: ['networking.k8s.io/v1', 19],
  IngressClass: ['networking.k8s.io/v1', 19],
  Lease: ['coordination.k8s.io/v1', 14],
  LeaseCandidate: ['coordination.k8s.io/v1beta1', 33],
  LocalSubjectAccessReview: ['authorization.k8s.io/v1', 14],
  MutatingAdmissionPolicy: ['admissionregistration.k8s.io/v1', 36],
  MutatingAdmissionPolicyBinding: ['admissionregistration.k8s.io/v1', 36],
  MutatingWebhookConfiguration: ['admissionregistration.k8s.io/v1', 16],
  NetworkPolicy: ['networking.k8s.io/v1', 14],
  PodCertificateRequest: ['certificates.k8s.io/v1', 37],
  PodDisruptionBudget: ['policy/v1', 21],
  PodGroup: ['scheduling.k8s.io/v1beta1', 37],
  PriorityClass: ['scheduling.k8s.io/v1', 14],
  PriorityLevelConfiguration: ['flowcontrol.apiserver.k8s.io/v1', 29],
  ReplicaSet: ['apps/v1', 14],
  ResourceClaim: ['resource.k8s.io/v1', 34],
  ResourceClaimTemplate: ['resource.k8s.io/v1', 34],
  ResourceSlice: ['resource.k8s.io/v1', 34],
  Role: ['rbac.authorization.k8s.io/v1', 14],
  RoleBinding: ['rbac.authorization.k8s.io/v1', 14],
  RuntimeClass: ['node.k8s.io/v1', 20],
  SelfSubjectAccessReview: ['authorization.k8s.io/v1', 14],
  SelfSubjectReview: ['authentication.k8s.io/v1', 28],
  SelfSubjectRulesReview: ['authorization.k8s.io/v1', 14],
  ServiceCIDR: ['networking.k8s.io/v1', 33],
  StatefulSet: ['apps/v1', 14],
  StorageClass: ['storage.k8s.io/v1', 14],
  StorageVersionMigration: ['storagemigration.k8s.io/v1', 37],
  SubjectAccessReview: ['authorization.k8s.io/v1', 14],
  TokenReview: ['authentication.k8s.io/v1', 14],
  ValidatingAdmissionPolicy: ['admissionregistration.k8s.io/v1', 30],
  ValidatingAdmissionPolicyBinding: ['admissionregistration.k8s.io/v1', 30],
  ValidatingWebhookConfiguration: ['admissionregistration.k8s.io/v1', 16],
  VolumeAttachment: ['storage.k8s.io/v1', 14],
  VolumeAttributesClass: ['storage.k8s.io/v1', 34],
  Workload: ['scheduling.k8s.io/v1beta1', 37],
} as const;

type Successors = typeof SUCCESSORS;

type Below<N, Found extends number[] = []> = Found['length'] extends N
  ? Found[number]
  : Below<N, [...Found, Found['length']]>;

/** Whether a release, as it is written, is known not to be older than a minor version. Naming none means the newest. */
type Reaches<Release, Minor> = Release extends undefined
  ? true
  : Release extends `${'v' | ''}1.${infer Tens}${infer Ones}${string}`
    ? `${Tens}${Ones}` extends `${Exclude<Below<100>, Below<Minor>>}`
      ? true
      : false
    : false;

type ItemKind<Kind> = Kind extends `${infer Item}List` ? Item : Kind;

/** `string`, for any version of the kind, where the release may be too old for the successor. */
type Destination<Version, Kind, Release> = Version extends `${string}${'alpha' | 'beta'}${string}`
  ? Kind extends keyof Successors
    ? false extends (Successors[Kind][1] extends typeof OLDEST ? true : Reaches<Release, Successors[Kind][1]>)
      ? string
      : Successors[Kind][0]
    : string
  : Version;

/** What `migrate` makes of a `T` for a release: its successor, itself if it needs none, and any kind if `T` does not say. */
export type Migrated<T, Release = undefined> = T extends { apiVersion: infer Version; kind: infer Kind }
  ? Kind extends 'List'
    ? { apiVersion: 'v1'; kind: 'List'; items: Manifest[] }
    : Extract<Manifest, { apiVersion: Destination<Version, ItemKind<Kind>, Release>; kind: Kind }>
  : Manifest;
