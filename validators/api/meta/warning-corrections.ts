/** What the server stores with a warning, and what it stores though it is nearly sure to fail later. */

import { usualCidr, usualIp } from '../../formats/addresses.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { secretsAreNotEnforced, tlsPairIsPem } from '../config/config.js';
import * as labels from '../node/labels.js';
import * as pods from '../pod/warnings.js';
import { quotaRequestsFitLimits } from '../quota/quotas.js';
import * as services from '../service/warnings.js';
import * as volumes from '../volume/warnings.js';
import * as workloads from '../workload/warnings.js';

const evidence = 'the Warning headers of 1.34';
const REPEATS: FieldCorrection = { warnsOfRepeats: true };

export const repeatedKeys: Correction = {
  reason: 'No rule refuses a repeated key in these lists, yet server-side apply cannot merge one.',
  evidence: 'dry-run create and apply on 1.34',
  definitions: {
    'meta/v1.ObjectMeta': { fields: { finalizers: REPEATS, ownerReferences: REPEATS } },
    'core/v1.Container': { fields: { env: REPEATS, ports: REPEATS } },
    'core/v1.PodSpec': { fields: { hostAliases: REPEATS, imagePullSecrets: REPEATS } },
    'core/v1.ServiceAccount': { fields: { secrets: REPEATS } },
    'admissionregistration/v1beta1.{Mutating,Validating}WebhookConfiguration': { fields: { webhooks: REPEATS } },
  },
};

export const podWarnings: Correction = {
  reason: 'These are accepted, and do not do what they seem to.',
  evidence,
  definitions: {
    'core/v1.PodSpec': { invariants: [pods.specMeansWhatItSays, pods.hostIpsHavePorts, pods.containersShareNoPort] },
    'core/v1.{PodAffinityTerm,TopologySpreadConstraint}': { rules: [pods.termSelectsPods] },
    'core/v1.{Volume,}ResourceRequirements': { invariants: [pods.bytesAreWhole] },
    'core/v1.{ConfigMap,DownwardAPI,Secret}VolumeSource': { invariants: [volumes.itemsDoNotOverlap] },
    'core/v1.ProjectedVolumeSource': { invariants: [volumes.projectionsDoNotOverlap] },
    'core/v1.PreferredSchedulingTerm': { invariants: [labels.preferenceHasLabelValues] },
  },
};

export const retiredNodeLabels: Correction = {
  reason: 'Nodes no longer have these labels, or soon will not.',
  evidence,
  definitions: {
    'core/v1.{NodeSelectorRequirement,TopologySelectorLabelRequirement}': { invariants: [labels.keyIsCurrent] },
    'core/v1.{PodAffinityTerm,TopologySpreadConstraint}': { invariants: [labels.topologyKeyIsCurrent] },
    'node/*.Scheduling': { invariants: [labels.nodeSelectorIsCurrent] },
    'storage/*.CSIStorageCapacity': { invariants: [labels.topologyIsCurrent] },
  },
};

const ADDRESS = { advised: usualIp, since: 33 };
const RANGE = { advised: usualCidr, since: 33 };

export const ambiguousAddresses: Correction = {
  reason: 'Programs disagree on what some ways of writing an address mean.',
  evidence,
  definitions: {
    'core/v1.{EndpointAddress,HostAlias,HostIP,PodIP}': { fields: { ip: ADDRESS } },
    '{core,networking}/v1.{Ingress,}LoadBalancerIngress': { fields: { ip: ADDRESS } },
    'core/v1.PodDNSConfig': { fields: { nameservers: { items: ADDRESS } } },
    'core/v1.NodeSpec': { fields: { podCIDR: RANGE, podCIDRs: { items: RANGE } } },
    'core/v1.ServiceSpec': {
      fields: {
        clusterIP: ADDRESS,
        clusterIPs: { items: ADDRESS },
        externalIPs: { items: ADDRESS },
        loadBalancerIP: ADDRESS,
        loadBalancerSourceRanges: { items: RANGE },
      },
    },
    'discovery/v1.Endpoint': { fields: { addresses: { items: ADDRESS } } },
    'networking/v1.IPBlock': { fields: { cidr: RANGE, except: { items: RANGE } } },
  },
};

export const kindWarnings: Correction = {
  reason: 'Each of these kinds has a warning or two of its own.',
  evidence,
  definitions: {
    '{apps/v1.{Deployment,ReplicaSet},batch/v1.{Cron,}Job,core/v1.{Pod,ReplicationController}}': {
      invariants: [workloads.nameMakesHostnames],
    },
    'apps/*.StatefulSet': { invariants: [workloads.nameFitsRevisionLabel] },
    'apps/v1.StatefulSetSpec': { invariants: [workloads.historyIsBounded] },
    'batch/v1.JobSpec': { invariants: [workloads.indexesCanBeTracked] },
    'core/v1.PersistentVolumeSpec': { invariants: [volumes.capacityIsWhole] },
    'core/v1.ResourceQuotaSpec': { invariants: [quotaRequestsFitLimits] },
    'core/v1.Secret': { rules: [tlsPairIsPem] },
    'core/v1.ServiceAccount': { invariants: [secretsAreNotEnforced] },
    'core/v1.ServiceSpec': { invariants: [services.nodePortsAreInUsualRange] },
    'discovery/v1.EndpointSlice': { invariants: [services.addressTypeIsCurrent] },
  },
};
