/**
 * The rules that are about fields which most objects lack. A compiled check skips such a rule until the run has met one
 * of its fields, so a rule that comes to be about one more needs it here too. Only the build reads this, and it fails on a
 * field that does not exist.
 */
import type { AnyRule } from '../model/schema.js';
import { readinessHasNoGracePeriod } from './container/handlers.js';
import { administratorCanEscalate } from './container/security-contexts.js';
import { finalizersHaveDomain } from './meta/metadata.js';
import { podAnnotationsAreWellFormed } from './pod/annotations.js';
import { podFieldsAgree } from './pod/pod-spec.js';
import { templateProfilesMatchAnnotations, templateSpecIsSound } from './pod/pods.js';
import { hostIpsHavePorts, specMeansWhatItSays } from './pod/warnings.js';
import { droppedImagesGoUnchecked, volumeIsUsable } from './volume/volumes.js';
import { rollbackAnnotationIsRevision } from './workload/rollouts.js';
import { replicasShareDisksReadOnly, templateMountsKnownVolumes } from './workload/workloads.js';

const of = (type: string, ...fields: string[]): string[] => fields.map((field) => `${type}.${field}`);

export const TRIGGERS: ReadonlyMap<AnyRule, readonly string[]> = new Map<AnyRule, string[]>([
  [finalizersHaveDomain, of('ObjectMeta', 'finalizers')],
  [podAnnotationsAreWellFormed, of('ObjectMeta', 'annotations')],
  [rollbackAnnotationIsRevision, of('ObjectMeta', 'annotations')],
  [templateProfilesMatchAnnotations, of('ObjectMeta', 'annotations')],
  [administratorCanEscalate, of('Capabilities', 'add')],
  [readinessHasNoGracePeriod, of('Probe', 'terminationGracePeriodSeconds')],
  [hostIpsHavePorts, of('ContainerPort', 'hostIP')],
  [volumeIsUsable, of('Volume', 'iscsi', 'ephemeral')],
  [droppedImagesGoUnchecked, of('Volume', 'image')],
  [replicasShareDisksReadOnly, of('Volume', 'gcePersistentDisk')],
  [specMeansWhatItSays, of('PodSpec', 'nodeSelector', 'imagePullSecrets', 'terminationGracePeriodSeconds')],
  [
    podFieldsAgree,
    [...of('PodSpec', 'initContainers', 'os', 'serviceAccount'), ...of('PodSecurityContext', 'sysctls')],
  ],
  [
    templateMountsKnownVolumes,
    [...of('Container', 'volumeMounts', 'volumeDevices'), ...of('EnvVarSource', 'fileKeyRef')],
  ],
  [
    templateSpecIsSound,
    [
      ...of('PodSpec', 'hostNetwork', 'overhead', 'resources', 'serviceAccount', 'topologySpreadConstraints'),
      ...of('Container', 'lifecycle', 'resizePolicy', 'restartPolicy', 'restartPolicyRules', 'volumeDevices'),
      ...of('ContainerPort', 'hostPort'),
      ...of('ResourceRequirements', 'claims'),
      ...of('SecurityContext', 'procMount'),
      ...of('VolumeMount', 'mountPropagation'),
      ...of('WindowsSecurityContextOptions', 'hostProcess'),
    ],
  ],
]);
