import { leaseStrategy, namespaceFinalizer, nodeFeatureName } from '../../validators/formats/cluster-names.js';
import { configKey, dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../validators/formats/names.js';
import { containerResourceName } from '../../validators/formats/resource-names.js';
import { semanticVersion } from '../../validators/formats/versions.js';
import { candidateEmulatesNoLaterVersion } from '../../validators/rules/leases.js';
import { finalizersHaveDomain } from '../../validators/rules/metadata.js';
import { nameLabelIsTheServers } from '../../validators/rules/namespaces.js';
import * as node from '../../validators/rules/nodes.js';
import { systemPrioritiesAreReserved } from '../../validators/rules/priority-classes.js';
import { overheadIsComplete, tolerationsAreDistinct } from '../../validators/rules/runtime-classes.js';
import { CIDR } from './addresses.js';
import type { Correction } from './correction.js';

export const namespaces: Correction = {
  reason: "A namespace's name is one DNS label, and its own finalizers are named as those in metadata are.",
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'core/v1.Namespace': { name: dnsLabel, invariants: [finalizersHaveDomain, nameLabelIsTheServers] },
    'core/v1.NamespaceSpec': { fields: { finalizers: { items: { format: namespaceFinalizer } } } },
    'core/v1.NamespaceStatus': { fields: { phase: { default: 'Active' } } },
  },
};

export const nodes: Correction = {
  reason: 'A kubelet registers its Node together with a status, so the server keeps that, and checks its amounts.',
  evidence: 'dry-run create on 1.17 to 1.34; the validation source of 1.35',
  definitions: {
    'core/v1.Node': {
      name: dnsSubdomain,
      keepsStatus: true,
      invariants: [finalizersHaveDomain, node.schedulerAnnotationsAreWellFormed],
    },
    'core/v1.NodeSpec': {
      fields: {
        configSource: { since: 22, deprecated: 'the server discards it; give the kubelet a configuration file' },
        externalID: { deprecated: 'nothing reads it' },
        podCIDR: CIDR,
      },
      invariants: [node.taintsAreDistinct],
      rules: [node.podRangesDifferInFamily],
    },
    'core/v1.Taint': { fields: { key: { required: true, format: qualifiedName }, value: { format: labelValue } } },
    'core/v1.NodeStatus': {
      fields: {
        allocatable: { items: { min: 0 } },
        capacity: { items: { min: 0 } },
        declaredFeatures: { unique: true, items: { format: nodeFeatureName } },
        phase: { open: true },
      },
      invariants: [node.capacityCountsAreWhole, node.declaredFeaturesAreSorted],
    },
    'core/v1.NodeSwapStatus': { fields: { capacity: { min: 1 } } },
  },
};

export const leases: Correction = {
  reason: 'A lease lasts for some time, and a candidate for one states the versions by which it is ranked.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34; for LeaseCandidate, the validation source',
  definitions: {
    'coordination/{v1,v1beta1}.Lease': { name: dnsSubdomain },
    'coordination/{v1,v1beta1}.LeaseSpec': {
      fields: { leaseDurationSeconds: { min: 1 }, leaseTransitions: { min: 0 } },
    },
    'coordination/v1beta1.LeaseCandidate': { name: configKey },
    'coordination/v1beta1.LeaseCandidateSpec': {
      fields: {
        binaryVersion: { required: true, format: semanticVersion },
        emulationVersion: { format: semanticVersion },
        leaseName: { required: true },
        strategy: { required: true, format: leaseStrategy },
      },
      rules: [candidateEmulatesNoLaterVersion],
    },
  },
};

export const priorityClasses: Correction = {
  reason: 'The highest priorities, and the names that start with "system-", belong to Kubernetes.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'scheduling/{v1,v1beta1}.PriorityClass': {
      name: dnsSubdomain,
      fields: {
        preemptionPolicy: {
          enum: ['Never', 'PreemptLowerPriority'],
          default: 'PreemptLowerPriority',
          gate: { name: 'NonPreemptingPriority', on: 19 },
        },
      },
      invariants: [finalizersHaveDomain, systemPrioritiesAreReserved],
    },
  },
};

export const runtimeClasses: Correction = {
  reason: "A class names its handler, and its overhead and scheduling are checked as a pod's are.",
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'node/{v1,v1beta1}.RuntimeClass': {
      name: dnsSubdomain,
      fields: { handler: { required: true, format: dnsLabel }, overhead: { gate: { name: 'PodOverhead', on: 18 } } },
    },
    'node/{v1,v1beta1}.Overhead': {
      fields: { podFixed: { keys: containerResourceName, items: { min: 0 } } },
      rules: [overheadIsComplete],
    },
    'node/{v1,v1beta1}.Scheduling': {
      fields: { nodeSelector: { keys: qualifiedName, items: { format: labelValue } } },
      invariants: [tolerationsAreDistinct],
    },
  },
};
