import type { Choice } from '../../checks/choices.js';
import { percentage } from '../../formats/names.js';
import { percentageOfWhole } from '../../formats/shares.js';
import type { Correction } from '../../model/correction.js';
import * as rollouts from './rollouts.js';

const evidence = 'dry-run create on 1.17, 1.21, 1.22, 1.29 and 1.34';

const onlyRollingUpdatesAreTuned: Choice = { unless: { type: ['RollingUpdate'] }, has: { rollingUpdate: false } };

export const deploymentRollouts: Correction = {
  reason: 'A rollout must be able to replace a pod, and to do so before its deadline.',
  evidence,
  definitions: {
    '{apps,extensions}/*.DeploymentSpec': {
      fields: { progressDeadlineSeconds: { min: 1 }, revisionHistoryLimit: { min: 0 } },
      invariants: [rollouts.givenDeadlineOutlastsMinReady],
    },
    'apps/*.DeploymentSpec': { rules: [rollouts.defaultDeadlineOutlastsMinReady] },
    '{apps,extensions}/*.DeploymentStrategy': {
      fields: { type: { enum: ['Recreate', 'RollingUpdate'], default: 'RollingUpdate' } },
      choices: [onlyRollingUpdatesAreTuned],
    },
    '{apps,extensions}/*.RollingUpdateDeployment': {
      fields: { maxSurge: { min: 0, format: percentage }, maxUnavailable: { min: 0, format: percentageOfWhole } },
      invariants: [rollouts.rolloutCanProceed],
    },
  },
};

export const daemonSetRollouts: Correction = {
  reason: 'A DaemonSet replaces a pod by starting a second one or by stopping the first, never both.',
  evidence,
  definitions: {
    '{apps,extensions}/*.DaemonSetSpec': { fields: { revisionHistoryLimit: { min: 0, default: 10 } } },
    '{apps,extensions}/*.DaemonSetUpdateStrategy': {
      fields: { type: { enum: ['OnDelete', 'RollingUpdate'] } },
      invariants: [rollouts.unusedRolloutGoesUnchecked],
    },
    '{apps,extensions}/*.RollingUpdateDaemonSet': {
      fields: {
        maxSurge: { min: 0, format: percentageOfWhole },
        maxUnavailable: { min: 0, format: percentageOfWhole },
      },
    },
    'apps/*.DaemonSetUpdateStrategy': { rules: [rollouts.daemonRolloutCanProceed] },
    'extensions/v1beta1.DaemonSetUpdateStrategy': { rules: [rollouts.chosenDaemonRolloutCanProceed] },
    'apps/v1.RollingUpdateDaemonSet': {
      fields: { maxSurge: { gate: 'DaemonSetUpdateSurge' } },
      alone: [rollouts.surgesOrDisrupts],
    },
  },
};

export const statefulSetRollouts: Correction = {
  reason: 'Only a rolling update has a partition.',
  evidence,
  definitions: {
    'apps/*.StatefulSetUpdateStrategy': {
      fields: { type: { enum: ['OnDelete', 'RollingUpdate'] } },
      choices: [onlyRollingUpdatesAreTuned],
    },
    'apps/v1.StatefulSetUpdateStrategy': {
      fields: {
        type: [
          { enum: ['OnDelete', 'Recreate', 'RollingUpdate'] },
          { oneOf: ['OnDelete', 'RollingUpdate'], without: 'StatefulSetRecreateStrategy' },
        ],
      },
    },
    'apps/*.RollingUpdateStatefulSetStrategy': {
      fields: { partition: { min: 0, default: 0 }, maxUnavailable: { min: 1, format: percentageOfWhole } },
    },
  },
};

export const rolloutDefaults: Correction = {
  reason: 'Each version has defaults of its own, and every reply has them.',
  evidence,
  definitions: {
    'apps/*.DeploymentSpec': { fields: { progressDeadlineSeconds: { default: rollouts.DEFAULT_PROGRESS_DEADLINE } } },
    'apps/{v1,v1beta2}.DeploymentSpec': { fields: { revisionHistoryLimit: { default: 10 } } },
    'apps/v1beta1.DeploymentSpec': { fields: { revisionHistoryLimit: { default: 2 } } },
    'extensions/v1beta1.DeploymentSpec': {
      fields: {
        progressDeadlineSeconds: { default: rollouts.UNLIMITED },
        revisionHistoryLimit: { default: rollouts.UNLIMITED },
      },
    },
    'apps/*.RollingUpdateDeployment': { fields: { maxSurge: { default: '25%' }, maxUnavailable: { default: '25%' } } },
    'extensions/v1beta1.RollingUpdateDeployment': {
      fields: { maxSurge: { default: 1 }, maxUnavailable: { default: 1 } },
    },
    '{apps,extensions}/*.RollingUpdateDaemonSet': { fields: { maxUnavailable: { default: 1 } } },
    'apps/{v1,v1beta2}.{DaemonSet,StatefulSet}UpdateStrategy': { fields: { type: { default: 'RollingUpdate' } } },
    '{apps,extensions}/v1beta1.{DaemonSet,StatefulSet}UpdateStrategy': { fields: { type: { default: 'OnDelete' } } },
  },
};

export const retiredRolloutFields: Correction = {
  reason: 'Two fields of the oldest versions live on in annotations, which the server parses.',
  evidence,
  definitions: {
    '{apps,extensions}/v1beta1.DeploymentSpec': {
      fields: {
        rollbackTo: { deprecated: 'apply the template of the earlier revision, as `kubectl rollout undo` does' },
      },
    },
    '{apps,extensions}/v1beta1.RollbackConfig': { fields: { revision: { min: 0 } } },
    'apps/{v1,v1beta2}.Deployment': { invariants: [rollouts.rollbackAnnotationIsRevision] },
    'apps/{v1,v1beta2}.DaemonSet': { invariants: [rollouts.generationAnnotationIsNumber] },
  },
};
