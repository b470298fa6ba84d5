import type { OwnDescriptions } from './index.js';

/** The fields that Kubernetes had dropped, or all but dropped, before the pinned packages were made. */
export const REMOVED_FIELDS: OwnDescriptions = {
  'admissionregistration/v1beta1.Webhook': {
    admissionReviewVersions: 'The versions of AdmissionReview that the webhook reads, best first.',
    failurePolicy: 'Whether a request goes on when the webhook cannot be called.',
    name: 'A name with a domain, such as `images.example.com`.',
    sideEffects: 'Whether a call changes anything else, which decides if dry runs may call it.',
    timeoutSeconds: 'How long the server waits for an answer.',
  },
  'auditregistration/v1alpha1.*': {
    burst: 'The most events that are sent at once.',
    caBundle: "The certificates that the webhook's own is checked against, as PEM in base64.",
    clientConfig: 'How to reach the webhook.',
    level: 'How much of each request is recorded.',
    name: 'The name of the Service.',
    namespace: 'The namespace of the Service.',
    path: 'The URL path that events are sent to.',
    policy: 'Which events the sink gets.',
    port: 'The port of the Service.',
    qps: 'The most batches that are sent in a second.',
    service: 'The Service of a webhook inside the cluster.',
    spec: 'Which audit events are sent, and where.',
    stages: 'The stages of a request at which an event is made.',
    throttle: 'Limits on how fast events are sent.',
    url: 'The address of a webhook outside the cluster.',
    webhook: 'Where the events are sent.',
  },
  'coordination/v1alpha1.LeaseCandidateSpec': { preferredStrategies: 'The ways to choose a leader, best first.' },
  'core/v1.EphemeralVolumeSource': { readOnly: 'Whether the volume is mounted read-only.' },
  '{core,events}/*.EventSeries': { state: 'Whether the series is still going on.' },
  'core/v1.PersistentVolumeClaimStatus': { resizeStatus: 'How an expansion of the volume stands.' },
  'core/v1.ServiceSpec': {
    ipFamily: 'Whether the cluster IP is of IPv4 or of IPv6.',
    topologyKeys: 'Node labels by which traffic is kept near its client, best first.',
  },
  'meta/v1.ObjectMeta': {
    clusterName: 'The cluster that the object belongs to. The server ignores it.',
    initializers: 'The controllers that must act before the object is shown to others.',
  },
  'meta/v1.Initializer{,s}': {
    name: 'The controller that initializes the object.',
    pending: 'The initializers that have yet to act, in order.',
  },
  'meta/v1.ManagedFieldsEntry': { fields: 'The fields that the manager owns. `fieldsV1` has taken its place.' },
  'networking/v1alpha1.ClusterCIDR{,Spec}': {
    ipv4: 'A block of IPv4 addresses, as a CIDR.',
    ipv6: 'A block of IPv6 addresses, as a CIDR.',
    perNodeHostBits: "The size of each node's share, in bits: 8 gives it 256 addresses.",
    spec: 'The pod addresses that some nodes share out.',
  },
  'networking/v1alpha1.ParentReference': { uid: 'The UID of the object that has the address.' },
  'node/v1alpha1.RuntimeClass{,Spec}': {
    runtimeHandler: "The configuration of the node's container runtime that runs these pods, such as `runc`.",
    spec: 'How pods of this class are run.',
  },
  'resource/v1alpha1.AllocationResult': {
    resourceHandle: 'What the driver noted about the allocation, for its own use.',
  },
  'resource/v1alpha1.PodScheduling{,Spec}': {
    potentialNodes: 'The nodes on which the pod might run.',
    selectedNode: "The node for which the pod's claims are to be allocated.",
    spec: "Where the pod's resources are needed.",
    status: 'Which nodes do not suit which claim.',
  },
  'resource/v1alpha3.{AllocationResult,ResourceClaimSpec}': {
    controller: 'The driver that allocates the claim, where the scheduler does not.',
  },
  'resource/v1alpha3.DeviceTaintSelector': { deviceClassName: 'Selects only the devices of this class.' },
  'settings/v1alpha1.PodPreset': { spec: 'Which pods are changed, and what they get.' },
};
