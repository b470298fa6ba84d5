import type { OwnDescriptions } from './index.js';

const CONDITION = {
  lastTransitionTime: 'Since when this has been so.',
  message: 'The trouble, for people.',
  reason: 'The cause, in one CamelCase word.',
  status: 'What kind of trouble it is.',
};

const OVERHEAD = {
  perContainer: 'The amount that is added for each container that uses the claim.',
  perPod: 'The amount that is added once for a pod that uses the claim.',
};

const INTENT = 'Whether the requester wants the eviction, or has withdrawn.';
const PRIORITY = 'A responder with a higher number has its turn earlier.';

/** The fields of the newest release, which the pinned packages do not have yet. */
export const NEWEST_FIELDS: OwnDescriptions = {
  'authentication/v1.TokenRequestSpec': {
    attestations: 'Claims that the server is asked to vouch for in the token, by well-known keys.',
  },
  'autoscaling/v2.HorizontalPodAutoscalerCondition': {
    observedGeneration: 'The generation of the autoscaler that this condition is about.',
  },
  'batch/v1.JobSpec': { scheduling: "How the Job's pods are scheduled as a group." },
  'batch/v1.JobSchedulingConfiguration': {
    disruptionMode: 'Whether the pods can be disrupted one by one, or only all at once.',
    resourceClaims: 'Claims that the pods can share.',
    schedulingConstraints: 'Where the group may be placed, such as within one topology domain.',
    schedulingPolicy: 'Whether the pods are scheduled one by one, or as a gang.',
  },

  'core/v1.{ConfigMap,DownwardAPI,Projected,Secret}VolumeSource': {
    defaultUser: 'The UID that owns each file that has no `user` of its own.',
  },
  'core/v1.{ClusterTrustBundleProjection,DownwardAPIVolumeFile,KeyToPath,PodCertificateProjection,ServiceAccountTokenProjection}':
    { user: "The UID that owns the file, in place of the volume's `defaultUser`." },
  'core/v1.EmptyDirVolumeSource': { mode: 'The permissions of the directory, such as `0o755`.' },
  'core/v1.VolumeMount': { bindMountOptions: 'Further options of the mount: `noexec`, `nodev` or `nosuid`.' },
  'core/v1.GRPCAction': { mode: 'Whether the probe connects in plain text or by TLS. It checks no certificate.' },
  'core/v1.HTTPGetAction': { protocol: 'The version of HTTP that the probe speaks. Without it, that is 1.1.' },
  'core/v1.PodSpec': { evictionResponders: 'Who is to help when the pod is evicted.' },
  'core/v1.EvictionResponder': { name: 'The responder, such as `example.com/drainer`.', priority: PRIORITY },
  'core/v1.NodeSpec': { podPreemptionPolicy: 'When pods on this node may be preempted.' },
  'core/v1.NodePodPreemptionPolicy': {
    disableResizePreemption: 'Those who have asked that no pod here be preempted so that another can be resized.',
  },
  'core/v1.NodeSystemInfo': { runningInUserNamespace: 'True of a node that itself runs inside a user namespace.' },
  'core/v1.NodeAllocatableResourceClaimStatus': {
    mapping: "The node's resources that the claim's devices stand for.",
    overhead: "The node's resources that the claim's devices cost besides.",
  },
  'core/v1.NodeAllocatable{Mapped,Overhead}Resources': {
    name: "One of the node's resources, such as `cpu`.",
    quantity: 'How much of it the claim has in all.',
    ...OVERHEAD,
  },
  'core/v1.PersistentVolumeClaimStatus': {
    healthStatus: "What the driver's controller last said of the volume's health.",
  },
  'core/v1.PodStatus': { volumeHealth: "What the kubelet knows of each volume's health." },
  'core/v1.{PodVolumeHealth,VolumeHealthCondition,VolumeHealthStatus}': {
    healthConditions: 'What the CSI driver finds wrong with the volume.',
    name: "The name of the volume in the pod's spec.",
    ...CONDITION,
  },
  'storage/v1.CSINode': { status: "What the node's CSI drivers report." },
  'storage/v1.CSINodeStatus': { storageHealth: 'What each CSI driver on the node says of its storage.' },
  'storage/v1.{StorageHealth,StorageHealthCondition}': {
    accessMode: 'The one access mode that suffers, if not all do.',
    healthConditions: 'What the driver finds wrong with its storage.',
    name: 'The CSI driver that reports.',
    volumeMode: 'The one volume mode that suffers, if not both do.',
    ...CONDITION,
  },

  'lifecycle/*.Eviction*': {
    intent: INTENT,
    name: 'The name of the pod.',
    observedGeneration: 'The generation that the controller last saw.',
    pod: 'The pod to evict.',
    requester: 'Who asks for the eviction, such as `example.com/drainer`.',
    requesters: 'Who has asked for the eviction. It is called off once all have withdrawn.',
    responders: 'How far each responder has come.',
    spec: 'What is to be evicted.',
    status: 'How the eviction stands.',
    target: 'The object to evict.',
    targetResponders: 'Who is to help with the eviction, one after another.',
    uid: 'The UID of the pod.',
  },
  'lifecycle/*.Requester': { intent: INTENT, name: 'Who asked, such as `example.com/drainer`.' },
  'lifecycle/*.{ResponderStatus,TargetResponder}': {
    completionTime: 'When the responder stopped its work.',
    expectedCompletionTime: 'When the responder expects to be done.',
    heartbeatTime: 'When the responder last said that it is at work.',
    message: 'How the work stands, for people.',
    name: 'The responder, such as `example.com/drainer`.',
    priority: PRIORITY,
    startTime: "When the responder's turn began.",
    state: 'Where the controller has put the responder in its life cycle.',
  },

  'resource/*.{Basic,}Device': {
    nodeAllocatableResources: "What the device takes of the node's resources, by their names.",
  },
  'resource/*.NodeAllocatable{Mapping,Overhead,Resource}': {
    capacityKey: 'The capacity of the device by whose consumption the amount goes.',
    capacityMultiplier: 'The amount for each unit that is consumed of `capacityKey`.',
    deviceMultiplier: 'The amount for each device that is allocated.',
    mapping: 'For a device that is itself this resource, how much of it an allocation is.',
    overhead: 'For any other device, how much of this resource its use costs.',
    ...OVERHEAD,
  },
  'resource/*.DeviceCounterConsumption': {
    compatibilityGroups:
      'Devices that draw on this counter set are allocated together only if all have a group in common.',
  },
  'resource/*.{DeviceRequest,DeviceSubRequest,ExactDeviceRequest}': {
    derivedAttributes: 'Attributes that CEL computes for each candidate device, for constraints to compare.',
  },
  'resource/*.DeviceDerivedAttribute': {
    expression: 'CEL that computes the attribute from `device`.',
    name: 'What a constraint calls the attribute, such as `example.com/numaNode`.',
  },
  'resource/*.{DeviceRequestAllocationResult,ResourceSliceSpec}': {
    partitionTypeAttribute: 'The attribute that says which type of partition a device is.',
    skipNodeOperations:
      'Calls to the driver on the node that the kubelet can leave out, such as `NodeUnprepareResources`.',
  },
  'resource/*.ResourcePoolStatusRequestSpec': {
    defaultPartitionTypeAttribute: 'The attribute to group partitions by where their slice names none.',
  },
  'resource/*.PoolStatus': {
    partitionSummary: 'How many partitions of each type can still be allocated.',
    shareableSummary: 'How much is left of the devices that claims can share.',
  },
  'resource/*.PartitionTypeStatus': {
    allocatable: 'How many more such partitions the shared counters allow.',
    attribute: 'The attribute that gives the type.',
    total: 'How many such partitions the pool has.',
    type: 'The value of that attribute.',
  },
  'resource/*.Shareable{Capacity,Summary}Status': {
    available: 'How much is left.',
    capacity: 'The amounts of each capacity over the whole pool.',
    consumed: 'How much is allocated.',
    fullyAvailableDevices: 'How many shareable devices are unused.',
    name: 'The capacity that is counted.',
    partiallyAvailableDevices: 'How many shareable devices are in use and have room left.',
    total: "How much the pool's shareable devices have together.",
  },

  'scheduling/*.{Composite,WorkloadPodGroup,}DisruptionMode': {
    all: "The group's members can only be disrupted all at once.",
    single: "The group's members can be disrupted one by one.",
  },
  'scheduling/*.{Composite,Workload}PodGroupSchedulingPolicy': {
    basic: "The group's members are scheduled one by one.",
    gang: 'No member is scheduled until enough of them can be.',
  },
  'scheduling/*.{Composite,WorkloadPodGroup}GangSchedulingPolicy': {
    minCount: 'The fewest pods with which the gang is scheduled.',
    minGroupCount: 'The fewest child groups with which the gang is scheduled.',
  },
  'scheduling/*.CompositePodGroup{,Spec,Template}': {
    disruptionMode: 'Whether the child groups can be disrupted one by one, or only all at once.',
    name: 'Tells this template from the others of the Workload.',
    priority: 'The priority of the group, as a number.',
    priorityClassName: 'The PriorityClass of the group.',
    schedulingConstraints: 'Where the group may be placed, such as within one topology domain.',
    schedulingPolicy: 'Whether the child groups are scheduled one by one, or as a gang.',
    spec: 'How this group of groups is to be scheduled.',
    status: 'How its scheduling stands.',
  },
  'scheduling/*.{{Composite,}PodGroup{Spec,Template},WorkloadSpec}': {
    compositePodGroupTemplates: 'The templates of the groups in it that hold other groups.',
    parentCompositePodGroupName: 'The CompositePodGroup in this namespace that holds this group, if any does.',
    preemptionPolicy: 'Whether the group may preempt those of lower priority.',
    workloadRef: "The Workload's template that this group was made from.",
  },
  'scheduling/*.WorkloadReference': {
    templateName: 'The template within the Workload.',
    workloadName: 'The Workload that has the template.',
  },
  'scheduling/*.WorkloadPodGroupResourceClaim': {
    name: 'Tells this claim from the others of the group.',
    resourceClaimName: 'A ResourceClaim in this namespace.',
    resourceClaimTemplateName: 'A ResourceClaimTemplate in this namespace, to make the claim from.',
  },
};
