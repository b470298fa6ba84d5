import type { Choice } from '../../checks/choices.js';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../formats/names.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { templateHasOneDataSource } from '../volume/claims.js';
import * as sets from './stateful-sets.js';
import * as workloads from './workloads.js';

const evidence = 'dry-run create on 1.17, 1.18, 1.20 to 1.25 and 1.29 to 1.34';

export const workloadNames: Correction = {
  reason: 'Workloads are named like most objects, and their finalizers need a domain.',
  evidence,
  definitions: {
    '{apps,extensions}/*.{ControllerRevision,DaemonSet,Deployment,ReplicaSet,StatefulSet}': {
      name: dnsSubdomain,
      rules: [finalizersHaveDomain],
    },
    'core/v1.ReplicationController': { name: dnsSubdomain, rules: [finalizersHaveDomain] },
  },
};

const podsRunUntilReplaced: Choice = {
  in: ['template', 'spec'],
  has: { restartPolicy: ['Always'], activeDeadlineSeconds: false },
  advice: 'pods that end belong in a Job',
};

export const podControllers: Correction = {
  reason: 'A controller must select the pods of its own template, and those pods must be meant to keep running.',
  evidence,
  definitions: {
    '{apps,extensions}/*.{DaemonSet,Deployment,ReplicaSet,StatefulSet}Spec': {
      fields: { template: { required: true }, minReadySeconds: { min: 0 } },
      invariants: [workloads.selectorIsNotEmpty, workloads.statedLabelsAreSelected],
      choices: [podsRunUntilReplaced],
      rules: [workloads.selectorMatchesTemplate],
    },
    'apps/{v1,v1beta2}.{DaemonSet,Deployment,ReplicaSet,StatefulSet}Spec': { fields: { selector: { required: true } } },
    '{apps,extensions}/*.{Deployment,ReplicaSet,StatefulSet}Spec': {
      fields: { replicas: { min: 0, default: 1 } },
      invariants: [workloads.selectorValuesAreLabelValues],
    },
    '{apps,extensions}/*.{Deployment,ReplicaSet}Spec': {
      rules: [workloads.templateMountsKnownVolumes, workloads.replicasShareDisksReadOnly],
    },
    '{apps,extensions}/*.DaemonSetSpec': {
      rules: [workloads.templateMountsKnownVolumes, workloads.podsShareDisksReadOnly],
    },
    'core/v1.ReplicationControllerSpec': {
      fields: {
        template: { required: true },
        selector: { keys: qualifiedName, items: { format: labelValue } },
        minReadySeconds: { min: 0 },
        replicas: { min: 0, default: 1 },
      },
      choices: [podsRunUntilReplaced],
      invariants: [workloads.statedLabelsHaveSet],
      rules: [
        workloads.labelSetMatchesTemplate,
        workloads.templateMountsKnownVolumes,
        workloads.replicasShareDisksReadOnly,
      ],
    },
  },
};

export const defaultedSelectors: Correction = {
  reason: "The oldest versions make a missing selector of the template's labels, so every reply has one.",
  evidence,
  definitions: {
    '{apps,extensions}/v1beta1.{DaemonSet,Deployment,ReplicaSet,StatefulSet}Spec': {
      fields: { selector: { written: true } },
    },
    'core/v1.ReplicationControllerSpec': { fields: { selector: { written: true } } },
  },
};

export const statefulSets: Correction = {
  reason: 'A StatefulSet names its pods and their claims, but older servers leave most of its templates unchecked.',
  evidence: `${evidence}; 1.27 for the name, which no server at hand confirms`,
  definitions: {
    'apps/*.StatefulSet': { rules: [sets.nameSuitsHostnames] },
    'apps/*.StatefulSetSpec': {
      fields: {
        serviceName: { required: false, format: dnsLabel, since: 33 },
        podManagementPolicy: { enum: ['OrderedReady', 'Parallel'], default: 'OrderedReady' },
        revisionHistoryLimit: { default: 10 },
        template: { unchecked: { before: sets.TEMPLATES_CHECKED } },
        volumeClaimTemplates: { unchecked: { before: sets.TEMPLATES_CHECKED } },
        minReadySeconds: { gate: 'StatefulSetMinReadySeconds' },
        ordinals: { gate: 'StatefulSetStartOrdinal' },
        persistentVolumeClaimRetentionPolicy: { gate: 'StatefulSetAutoDeletePVC' },
      },
      invariants: [sets.replacedFieldsDoNotCount],
      rules: [sets.uncheckedTemplateIsSound, sets.templateFindsItsVolumes],
    },
    'apps/v1.StatefulSetOrdinals': { fields: { start: { min: 0 } } },
    'apps/v1.StatefulSetPersistentVolumeClaimRetentionPolicy': {
      fields: {
        whenDeleted: { enum: ['Delete', 'Retain'], default: 'Retain' },
        whenScaled: { enum: ['Delete', 'Retain'], default: 'Retain' },
      },
    },
    'core/v1.NestedPersistentVolumeClaim': {
      fields: { status: { unchecked: true } },
      rules: [sets.claimIsNamedLikeVolume, templateHasOneDataSource],
    },
  },
};

export const controllerRevisions: Correction = {
  reason: 'A revision is nothing without its data.',
  evidence,
  definitions: {
    'apps/*.ControllerRevision': {
      fields: { data: { required: true }, revision: { min: 0 } },
      rules: [sets.revisionHoldsObject],
    },
  },
};

export const terminatingReplicas: Correction = {
  reason: 'Upstream does not tag the field with its feature gate.',
  evidence: 'pkg/features of 1.35',
  definitions: {
    'apps/v1.{Deployment,ReplicaSet}Status': {
      fields: {
        terminatingReplicas: { gate: 'DeploymentReplicaSetTerminatingReplicas' },
      },
    },
  },
};

const known = (...values: string[]): FieldCorrection => ({ enum: values, open: true });

export const workloadConditions: Correction = {
  reason: 'Upstream lists no values for conditions. These are what its controllers write; others may add their own.',
  evidence: 'the constants of k8s.io/api 1.36',
  definitions: {
    '{apps,autoscaling,batch,extensions,meta}/*.*Condition': { fields: { status: known('False', 'True', 'Unknown') } },
    '{apps,extensions}/*.DeploymentCondition': {
      fields: { type: known('Available', 'Progressing', 'ReplicaFailure') },
    },
    '{apps,extensions}/*.ReplicaSetCondition': { fields: { type: known('ReplicaFailure') } },
    'autoscaling/*.HorizontalPodAutoscalerCondition': {
      fields: { type: known('AbleToScale', 'ScaledToZero', 'ScalingActive', 'ScalingLimited') },
    },
    'batch/v1.JobCondition': {
      fields: { type: known('Complete', 'Failed', 'FailureTarget', 'SuccessCriteriaMet', 'Suspended') },
    },
  },
};
