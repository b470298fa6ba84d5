import type { Job as JobInput } from 'kubeshape/input/batch/v1';
import type { PodTemplateSpec } from 'kubeshape/input/core/v1';
import type { JobStatus } from 'kubeshape/output/batch/v1';
import type { Report } from '../../core/report.js';
import type { Server } from '../../core/target.js';
import type { RequestContext, Strategies } from '../../model/strategy.js';
import { changedWrongly, GENERATION_OF_SPEC, unchanged } from '../meta/updates.js';
import { statusFollowsCourse } from './status.js';

type Job = JobInput & { status: JobStatus };

/** A CronJob's template gets none of these. */
function setDefaults({ metadata, spec }: Job, server: Server): void {
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1;
  // The two are then one map, so what is generated for the template reaches the Job.
  if (spec.template.metadata?.labels) metadata.labels ??= spec.template.metadata.labels;
  if (server.enabled('IndexedJob')) spec.completionMode ??= 'NonIndexed';
  if (server.enabled('SuspendJob')) spec.suspend ??= false;
  if (server.enabled('JobPodReplacementPolicy'))
    spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
  if (server.minor >= 29) spec.manualSelector ??= false;
}

function generateSelector({ metadata, spec }: Job, { minor }: RequestContext): void {
  if (spec.manualSelector) return;
  const labels = ((spec.template.metadata ??= {}).labels ??= {});
  const prefix = minor >= 27 ? 'batch.kubernetes.io/' : '';
  for (const start of new Set(['', prefix])) {
    labels[`${start}job-name`] ??= metadata.name!;
    labels[`${start}controller-uid`] ??= metadata.uid!;
  }
  ((spec.selector ??= {}).matchLabels ??= {})[`${prefix}controller-uid`] ??= metadata.uid!;
}

/** The template is immutable, but for the scheduling directives and the resources of a suspended Job. */
function templateStays({ spec }: Job, old: Job, at: Report): void {
  const isIdle =
    !old.status.startTime || (at.enabled('MutableSchedulingDirectivesForSuspendedJobs') && !old.status.active);
  const isMovable = old.spec.suspend && isIdle && at.enabled('JobMutableNodeSchedulingDirectives');
  const isResizable = old.spec.suspend && !old.status.active && at.enabled('MutablePodResourcesForSuspendedJobs');
  const fixedPart = ({ metadata, spec: pod }: PodTemplateSpec): unknown => {
    const sized = (list: typeof pod.initContainers): unknown => list?.map((one) => ({ ...one, resources: 0 }));
    const placing = {
      nodeSelector: 0,
      tolerations: 0,
      schedulingGates: 0,
      affinity: { ...pod.affinity, nodeAffinity: 0 },
    };
    return {
      metadata: isMovable ? { ...metadata, labels: 0, annotations: 0 } : metadata,
      spec: {
        ...pod,
        ...(isMovable && placing),
        ...(isResizable && { containers: sized(pod.containers), initContainers: sized(pod.initContainers) }),
      },
    };
  };
  unchanged(['spec', 'template'], fixedPart(spec.template), fixedPart(old.spec.template), at);
}

function completionsStay({ spec }: Job, { spec: old }: Job, at: Report): void {
  if (spec.completionMode !== 'Indexed' || !at.enabled('ElasticIndexedJob')) {
    unchanged(['spec', 'completions'], spec.completions, old.completions, at);
  } else if (spec.completions !== old.completions && spec.completions !== spec.parallelism) {
    changedWrongly(['spec', 'completions'], 'can be changed only to equal `parallelism`', old.completions, at);
  }
}

export const JOBS: Strategies = {
  'batch/*.{Cron,}Job': GENERATION_OF_SPEC,
  'batch/v1.Job': {
    setDefaults,
    prepareForCreate: generateSelector,
    validateUpdate: [templateStays, completionsStay],
    defaultPropagationPolicy: 'Orphan',
    subresources: { status: { validateUpdate: [statusFollowsCourse] } },
  },
  'batch/{v1beta1,v2alpha1}.CronJob': { defaultPropagationPolicy: 'Orphan' },
};
