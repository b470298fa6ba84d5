import { dnsSubdomain, pathSegment } from '../../formats/names.js';
import { pathWithoutBacksteps } from '../../formats/paths.js';
import { percentageOfWhole } from '../../formats/shares.js';
import { driverName } from '../../formats/volumes.js';
import type { Correction } from '../../model/correction.js';
import { atMostOne } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { runtimeClassPattern, sysctlPattern } from './formats.js';
import * as rules from './security-policies.js';

const share = { min: 0, format: percentageOfWhole };

export const disruptionBudgets: Correction = {
  reason: 'A budget has at most one bound, and may have any name that fits in a URL.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'policy/*.PodDisruptionBudget': { name: pathSegment },
    'policy/*.PodDisruptionBudgetSpec': {
      fields: {
        minAvailable: share,
        maxUnavailable: share,
        unhealthyPodEvictionPolicy: { gate: 'PDBUnhealthyPodEvictionPolicy' },
      },
      choices: [atMostOne('minAvailable', 'maxUnavailable')],
    },
  },
};

const FIRST_VOLUME_TYPES =
  `* awsElasticBlockStore azureDisk azureFile cephFS cinder configMap csi downwardAPI emptyDir fc
  flexVolume flocker gcePersistentDisk gitRepo glusterfs hostPath iscsi nfs persistentVolumeClaim photonPersistentDisk
  portworxVolume projected quobyte rbd scaleIO secret storageos vsphereVolume`.split(/\s+/);

const groupRule = { required: true, enum: ['MayRunAs', 'MustRunAs', 'RunAsAny'] };

export const securityPolicies: Correction = {
  reason: 'Each strategy of a PodSecurityPolicy names its rule, and nothing is both allowed and forbidden.',
  evidence: 'dry-run create on 1.17, 1.18 and 1.20 to 1.24',
  definitions: {
    '{policy,extensions}/v1beta1.PodSecurityPolicy': {
      name: dnsSubdomain,
      invariants: [rules.annotationsNameProfiles],
      rules: [finalizersHaveDomain],
    },
    '{policy,extensions}/v1beta1.PodSecurityPolicySpec': {
      fields: {
        allowPrivilegeEscalation: { default: true },
        allowedCSIDrivers: { gate: 'CSIInlineVolume' },
        allowedProcMountTypes: { enum: ['Default', 'Unmasked'], gate: 'ProcMountType' },
        allowedUnsafeSysctls: { items: { format: sysctlPattern } },
        forbiddenSysctls: { items: { format: sysctlPattern } },
        volumes: { enum: [...FIRST_VOLUME_TYPES, 'ephemeral'], items: { oneOf: FIRST_VOLUME_TYPES, before: 19 } },
      },
      choices: [{ if: { allowPrivilegeEscalation: [false] }, has: { defaultAllowPrivilegeEscalation: [false, null] } }],
      invariants: [rules.droppedCapabilitiesAreNotGranted, rules.sysctlListsAreDisjoint],
    },
    '{policy,extensions}/v1beta1.{FSGroup,SupplementalGroups}StrategyOptions': { fields: { rule: groupRule } },
    '{policy,extensions}/v1beta1.RunAsGroupStrategyOptions': {
      fields: { rule: groupRule },
      choices: [
        { if: { rule: ['MayRunAs', 'MustRunAs'] }, has: { ranges: true } },
        { if: { rule: ['RunAsAny'] }, has: { ranges: false } },
      ],
    },
    '{policy,extensions}/v1beta1.RunAsUserStrategyOptions': {
      fields: { rule: { enum: ['MustRunAs', 'MustRunAsNonRoot', 'RunAsAny'] } },
    },
    '{policy,extensions}/v1beta1.SELinuxStrategyOptions': { fields: { rule: { enum: ['MustRunAs', 'RunAsAny'] } } },
    '{policy,extensions}/v1beta1.IDRange': {
      fields: { min: { min: 0 }, max: { min: 0 } },
      rules: [rules.rangeIsOrdered],
    },
    '{policy,extensions}/v1beta1.AllowedHostPath': {
      fields: { pathPrefix: { required: true, format: pathWithoutBacksteps } },
    },
    '{policy,extensions}/v1beta1.AllowedFlexVolume': { fields: { driver: { required: true } } },
    '{policy,extensions}/v1beta1.AllowedCSIDriver': { fields: { name: { required: true, format: driverName } } },
    '{policy,extensions}/v1beta1.RuntimeClassStrategyOptions': {
      fields: {
        allowedRuntimeClassNames: { unique: true, items: { format: runtimeClassPattern } },
        defaultRuntimeClassName: { format: dnsSubdomain },
      },
      invariants: [rules.allowedRuntimeClassesAreClear],
      rules: [rules.defaultRuntimeClassIsAllowed],
    },
  },
};
