import type {
  DaemonSet,
  DaemonSetSpec,
  Deployment,
  DeploymentStrategy,
  StatefulSetSpec,
} from 'kubeshape/input/apps/v1';
import type { ReplicationController } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { Server } from '../../core/target.js';
import type { Fields } from '../../core/values.js';
import type { Strategies } from '../../model/strategy.js';
import { GENERATION_OF_SPEC, same } from '../meta/updates.js';

type WithCollisions = { status: { collisionCount?: number } };

const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation';

/** The oldest versions take what they lack from their template's labels. */
function labelsFromTemplate(
  { metadata, spec }: ReplicationController | Deployment,
  asSelector: (labels: Fields) => Fields,
): void {
  const labels = spec.template?.metadata?.labels;
  if (!labels) return;
  spec.selector ??= asSelector({ ...labels });
  metadata.labels ??= { ...labels };
}

function defaultRollingUpdate(strategy: Pick<DeploymentStrategy, 'rollingUpdate'> & { type?: string }): void {
  if (strategy.type === 'RollingUpdate') strategy.rollingUpdate ??= {};
}

function statefulDefaults(spec: StatefulSetSpec, server: Server): void {
  const strategy = (spec.updateStrategy ??= {});
  if (!strategy.type) strategy.rollingUpdate ??= {};
  if (strategy.rollingUpdate && server.enabled('MaxUnavailableStatefulSet'))
    strategy.rollingUpdate.maxUnavailable ??= 1;
}

function claimDefaults(spec: StatefulSetSpec, server: Server): void {
  if (server.enabled('StatefulSetAutoDeletePVC')) spec.persistentVolumeClaimRetentionPolicy ??= {};
  for (const claim of server.minor >= 17 ? (spec.volumeClaimTemplates ?? []) : []) {
    Object.assign(claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim' });
  }
}

/** The count of changes to the template is a field in the oldest version, and an annotation in the others. */
function setTemplateGeneration(set: DaemonSet, old?: DaemonSet): void {
  const isField = (set.apiVersion as string) === 'extensions/v1beta1';
  const read = ({ metadata, spec }: DaemonSet): number =>
    Number(
      isField ? (spec as DaemonSetSpec & Fields)['templateGeneration'] : metadata.annotations?.[TEMPLATE_GENERATION],
    ) || 0;
  const count = old ? read(old) + Number(!same(set.spec.template, old.spec.template)) : Math.max(1, read(set));
  if (isField) Object.assign(set.spec, { templateGeneration: count });
  else (set.metadata.annotations ??= {})[TEMPLATE_GENERATION] = String(count);
}

function collisionsAreKept({ status }: WithCollisions, { status: old }: WithCollisions, at: Report): void {
  if ((status.collisionCount ?? -1) < (old.collisionCount ?? -1)) {
    at.refuse(['status', 'collisionCount'], 'immutable', `cannot fall below ${old.collisionCount}`);
  }
}

export const WORKLOADS: Strategies = {
  '{apps,extensions}/*.{DaemonSet,Deployment,StatefulSet}': {
    subresources: { status: { validateUpdate: [collisionsAreKept] } },
  },
  '{apps,extensions}/*.{Deployment,ReplicaSet,StatefulSet}': { subresources: { scale: {} } },
  '{apps,extensions}/v1beta{1,2}.{DaemonSet,Deployment,ReplicaSet,StatefulSet}': { defaultPropagationPolicy: 'Orphan' },
  '{apps,extensions}/*.{DaemonSet,ReplicaSet,StatefulSet}': GENERATION_OF_SPEC,
  '{apps,extensions}/*.Deployment': {
    // Its annotations are copied to its ReplicaSets.
    generationFields: ({ spec, metadata }: Deployment) => [spec, metadata.annotations ?? {}],
    subresources: { status: { resetFields: ['spec', 'metadata.labels'] } },
  },
  '{apps,extensions}/v1beta1.{Deployment,DaemonSet,ReplicaSet,StatefulSet}': {
    setDefaults: (workload: Deployment) => labelsFromTemplate(workload, (matchLabels) => ({ matchLabels })),
  },
  'core/v1.ReplicationController': {
    ...GENERATION_OF_SPEC,
    setDefaults: (controller: ReplicationController) => labelsFromTemplate(controller, (labels) => labels),
    defaultPropagationPolicy: 'Orphan',
    subresources: { scale: {} },
  },
  '{apps,extensions}/*.{DeploymentStrategy,DaemonSetUpdateStrategy}': { setDefaults: defaultRollingUpdate },
  '{apps,extensions}/*.RollingUpdateDaemonSet': {
    setDefaults(rolling: Fields, server) {
      if (server.enabled('DaemonSetUpdateSurge')) rolling['maxSurge'] ??= 0;
    },
  },
  '{apps,extensions}/*.DaemonSet': {
    prepareForCreate: (set: DaemonSet) => setTemplateGeneration(set),
    prepareForUpdate: setTemplateGeneration,
  },
  'apps/*.DaemonSet': {
    setDefaults({ metadata }: DaemonSet) {
      (metadata.annotations ??= {})[TEMPLATE_GENERATION] ??= '0';
    },
  },
  'apps/v1beta1.StatefulSetSpec': { setDefaults: claimDefaults },
  'apps/{v1,v1beta2}.StatefulSetSpec': {
    setDefaults(spec: StatefulSetSpec, server) {
      statefulDefaults(spec, server);
      claimDefaults(spec, server);
    },
  },
};
