/** What a write to the status subresource is held to. The types of a status are released, so none of this narrows one. */

import { OLDEST } from '../../core/target.js';
import { dnsLabel, dnsSubdomain, qualifiedName } from '../../formats/names.js';
import { claimResourceName } from '../../formats/resource-names.js';
import { driverName } from '../../formats/volumes.js';
import type { Correction, DefinitionCorrection, FieldCorrection } from '../../model/correction.js';
import { fieldReference } from '../admission/formats.js';
import { failureIsTrue } from '../certificate/certificates.js';
import { certificateChain } from '../certificate/formats.js';
import { acceptedNamesAreWellFormed } from '../crd/crds.js';
import { interfaceAddress, poolName } from '../device/formats.js';
import { statusAgreesWithItself, uncountedPodsDiffer } from '../job/status.js';
import { addressesAreOnePerFamily } from '../pod/status.js';
import { quotaResourceName } from '../quota/formats.js';
import { usedCountsAreWhole } from '../quota/quotas.js';
import { IP } from '../service/address-limits.js';
import { ingressAddress } from '../service/formats.js';
import { countsAreWithinBounds, countsAreWithinStatedBounds } from '../workload/status.js';
import { onlyWith } from './choices.js';
import { conditionsAreDated, conditionsAreTyped, conditionsAreWellFormed, TRUTHS } from './conditions.js';

const evidence = 'writes to /status on 1.29 and 1.34';

const counts = (...names: string[]): Record<string, FieldCorrection> =>
  Object.fromEntries(names.map((name) => [name, { min: 0 }]));
const UNCHECKED: FieldCorrection = { unchecked: { since: OLDEST } };
const GIVEN: FieldCorrection = { nonEmpty: true };
const STANDARD_CONDITIONS: DefinitionCorrection = {
  fields: { conditions: { unique: 'type' } },
  invariants: [conditionsAreWellFormed],
  rules: [conditionsAreDated],
};
const BOUNDED = { invariants: [countsAreWithinStatedBounds], rules: [countsAreWithinBounds] };
const REPLICAS = ['replicas', 'readyReplicas', 'availableReplicas', 'observedGeneration'];
const ID = { min: 0, max: 2 ** 31 - 1 };

export const workloadStatuses: Correction = {
  reason: 'No count is negative, and no part is larger than its whole.',
  evidence,
  definitions: {
    '{apps,extensions}/*.DeploymentStatus': {
      fields: counts(...REPLICAS, 'updatedReplicas', 'unavailableReplicas', 'terminatingReplicas', 'collisionCount'),
      ...BOUNDED,
    },
    '{apps,core,extensions}/*.{ReplicaSet,ReplicationController}Status': {
      fields: counts(...REPLICAS, 'fullyLabeledReplicas', 'terminatingReplicas'),
      ...BOUNDED,
    },
    'apps/*.StatefulSetStatus': {
      fields: counts(...REPLICAS, 'currentReplicas', 'updatedReplicas', 'collisionCount'),
      ...BOUNDED,
    },
    '{apps,extensions}/*.DaemonSetStatus': {
      fields: {
        ...counts('currentNumberScheduled', 'desiredNumberScheduled', 'updatedNumberScheduled', 'numberMisscheduled'),
        ...counts('numberReady', 'numberAvailable', 'numberUnavailable', 'observedGeneration', 'collisionCount'),
      },
    },
    'batch/v1.JobStatus': {
      fields: counts('active', 'succeeded', 'failed', 'ready', 'terminating'),
      invariants: [statusAgreesWithItself],
    },
    'batch/v1.UncountedTerminatedPods': {
      fields: { succeeded: { items: GIVEN }, failed: { items: GIVEN } },
      invariants: [uncountedPodsDiffer],
    },
    'autoscaling/*.HorizontalPodAutoscalerStatus': {
      fields: { ...counts('currentReplicas', 'desiredReplicas'), currentMetrics: UNCHECKED },
    },
    'policy/v1.PodDisruptionBudgetStatus': {
      fields: counts('disruptionsAllowed', 'currentHealthy', 'desiredHealthy', 'expectedPods'),
    },
    'policy/*.PodDisruptionBudgetStatus': STANDARD_CONDITIONS,
  },
};

export const podStatuses: Correction = {
  reason: "Of a Pod's status the server checks addresses and names, and takes any phase.",
  evidence,
  definitions: {
    'core/v1.PodStatus': {
      fields: {
        phase: UNCHECKED,
        podIP: IP,
        nominatedNodeName: { format: dnsSubdomain },
        ...counts('observedGeneration'),
        resourceClaimStatuses: { unique: 'name' },
      },
      invariants: [addressesAreOnePerFamily],
    },
    'core/v1.{Pod,Host}IP': { fields: { ip: [...IP, GIVEN] } },
    'core/v1.PodCondition': { fields: { type: { ...GIVEN, format: qualifiedName }, ...counts('observedGeneration') } },
    'core/v1.PodResourceClaimStatus': { fields: { resourceClaimName: { format: dnsSubdomain } } },
    'core/v1.ContainerStatus': { fields: { resources: UNCHECKED, stopSignal: UNCHECKED, volumeMounts: UNCHECKED } },
    'core/v1.LinuxContainerUser': { fields: { uid: ID, gid: ID, supplementalGroups: { items: ID } } },
  },
};

const RESIZE_STATES = [
  'ControllerResizeInProgress',
  'ControllerResizeInfeasible',
  'NodeResizeInProgress',
  'NodeResizeInfeasible',
  'NodeResizePending',
];
const AMOUNTS: FieldCorrection = { keys: quotaResourceName, items: { min: 0 } };

export const coreStatuses: Correction = {
  reason: 'Addresses and resources are well-formed. The other enums of a status are only documented.',
  evidence,
  definitions: {
    '{core,extensions,networking}/*.{Ingress,}LoadBalancerIngress': {
      fields: { ip: IP, hostname: { format: ingressAddress }, ports: UNCHECKED },
    },
    'core/v1.LoadBalancerIngress': {
      fields: { ipMode: { oneOf: ['Proxy', 'VIP'] } },
      choices: [onlyWith('ip', 'ipMode')],
    },
    'core/v1.ResourceQuotaStatus': { fields: { hard: AMOUNTS, used: AMOUNTS }, invariants: [usedCountsAreWhole] },
    'core/v1.PersistentVolumeStatus': { fields: { phase: UNCHECKED } },
    'core/v1.PersistentVolumeClaimStatus': {
      fields: {
        phase: UNCHECKED,
        accessModes: UNCHECKED,
        modifyVolumeStatus: UNCHECKED,
        capacity: { items: { min: 0 } },
        allocatedResources: { keys: claimResourceName, items: { min: 0 } },
        allocatedResourceStatuses: { keys: claimResourceName, items: { oneOf: RESIZE_STATES, ...GIVEN } },
      },
    },
  },
};

export const extensionStatuses: Correction = {
  reason: 'Each of these kinds checks its conditions in a way of its own.',
  evidence,
  definitions: {
    'flowcontrol/*.{FlowSchema,PriorityLevelConfiguration}Status': {
      fields: { conditions: { unique: 'type' } },
      rules: [conditionsAreTyped],
    },
    'apiregistration/*.APIServiceCondition': { fields: { status: { ...GIVEN, oneOf: TRUTHS } } },
    'certificates/v1.CertificateSigningRequestStatus': {
      fields: { conditions: { unique: 'type' }, certificate: { format: certificateChain } },
    },
    'certificates/v1.CertificateSigningRequestCondition': {
      fields: { type: GIVEN, status: { ...GIVEN, oneOf: TRUTHS } },
      invariants: [failureIsTrue],
    },
    'admissionregistration/*.ValidatingAdmissionPolicyStatus': STANDARD_CONDITIONS,
    'admissionregistration/*.ExpressionWarning': {
      fields: { fieldRef: { ...GIVEN, format: fieldReference }, warning: GIVEN },
    },
    'apiextensions/*.CustomResourceDefinitionStatus': {
      fields: { acceptedNames: UNCHECKED },
      invariants: [acceptedNamesAreWellFormed],
    },
  },
};

const DEVICE = {
  driver: { ...GIVEN, format: driverName },
  pool: { ...GIVEN, format: poolName },
  device: { ...GIVEN, format: dnsLabel },
};
const CURRENT = 'resource/v1{,beta1,beta2}';

export const claimStatuses: Correction = {
  reason: 'An allocation names real devices, and its lists are bounded.',
  evidence,
  definitions: {
    [`${CURRENT}.ResourceClaimStatus`]: { fields: { reservedFor: { maxItems: 256, unique: 'uid' } } },
    [`${CURRENT}.ResourceClaimConsumerReference`]: { fields: { resource: GIVEN, name: GIVEN, uid: GIVEN } },
    [`${CURRENT}.DeviceAllocationResult`]: { fields: { results: { maxItems: 32 }, config: { maxItems: 64 } } },
    [`${CURRENT}.DeviceRequestAllocationResult`]: { fields: { ...DEVICE, request: GIVEN, tolerations: UNCHECKED } },
    [`${CURRENT}.DeviceAllocationConfiguration`]: {
      fields: { requests: { maxItems: 32, unique: true } },
      choices: [{ has: { opaque: true } }],
    },
    [`${CURRENT}.AllocatedDeviceStatus`]: {
      ...STANDARD_CONDITIONS,
      fields: { ...DEVICE, conditions: { unique: 'type', maxItems: 8 } },
    },
    [`${CURRENT}.NetworkDeviceData`]: {
      fields: {
        interfaceName: { maxLength: 256 },
        hardwareAddress: { maxLength: 128 },
        ips: { maxItems: 16, unique: true, items: { format: interfaceAddress } },
      },
    },
  },
};
