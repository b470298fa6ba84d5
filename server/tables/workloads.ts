/** The columns of Pods and of what runs them. */
import type { ControllerRevision, DaemonSet, Deployment, ReplicaSet, StatefulSet } from 'kubeshape/output/apps/v1';
import type { Scale } from 'kubeshape/output/autoscaling/v1';
import type { HorizontalPodAutoscaler, MetricValueStatus } from 'kubeshape/output/autoscaling/v2';
import type { CronJob, Job } from 'kubeshape/output/batch/v1';
import type {
  ContainerStatus,
  Pod,
  PodTemplate,
  PodTemplateSpec,
  ReplicationController,
} from 'kubeshape/output/core/v1';
import type { PodDisruptionBudget } from 'kubeshape/output/policy/v1';
import {
  Age,
  type Columns,
  conditionOf,
  duration,
  integer,
  labels,
  Name,
  NONE,
  selector,
  since,
  wide,
} from './columns.js';

type Template = Pick<PodTemplateSpec, 'spec'> | null | undefined;

const containers = (template: Template, field: 'name' | 'image'): string =>
  template?.spec?.containers?.map((container) => container[field]).join() ?? '';

const OF_TEMPLATE: Columns<{ spec: { template?: Template } }> = {
  Containers: wide(({ spec }) => containers(spec.template, 'name')),
  Images: wide(({ spec }) => containers(spec.template, 'image')),
};

const REPLICAS: Columns<ReplicaSet | ReplicationController> = {
  Name,
  Desired: integer(({ spec }) => spec.replicas),
  Current: integer(({ status }) => status.replicas),
  Ready: integer(({ status }) => status.readyReplicas),
  Age,
  ...OF_TEMPLATE,
};

const readyOfWanted = ({ spec, status }: Deployment | StatefulSet): string =>
  `${status.readyReplicas ?? 0}/${spec.replicas}`;

/** Why a container does not run. */
function reasonOf({ state }: ContainerStatus): string | undefined {
  const ended = state?.terminated;
  if (!ended) return state?.waiting?.reason;
  return ended.reason ?? (ended.signal ? `Signal:${ended.signal}` : `ExitCode:${ended.exitCode}`);
}

const sidecarsOf = ({ spec }: Pod): string[] =>
  (spec.initContainers ?? []).flatMap(({ name, restartPolicy }) => (restartPolicy === 'Always' ? name : []));

/** Those of the containers that run for as long as the Pod does. */
function lastingStatuses(pod: Pod): ContainerStatus[] {
  const { initContainerStatuses = [], containerStatuses = [] } = pod.status;
  return [...initContainerStatuses.filter(({ name }) => sidecarsOf(pod).includes(name)), ...containerStatuses];
}

function podStatus(pod: Pod): string {
  const { metadata, spec, status } = pod;
  if (metadata.deletionTimestamp && status.phase !== 'Succeeded' && status.phase !== 'Failed') return 'Terminating';
  const inits = status.initContainerStatuses ?? [];
  const unfinished = inits.findIndex(
    ({ name, state, started }) => state?.terminated?.exitCode !== 0 && !(started && sidecarsOf(pod).includes(name)),
  );
  if (unfinished >= 0) {
    const reason = reasonOf(inits[unfinished]!);
    return `Init:${reason && reason !== 'PodInitializing' ? reason : `${unfinished}/${spec.initContainers?.length}`}`;
  }
  const isGated = status.conditions?.some(({ reason }) => reason === 'SchedulingGated');
  const reason = status.containerStatuses?.map(reasonOf).find(Boolean);
  return reason ?? (isGated ? 'SchedulingGated' : (status.reason ?? status.phase ?? ''));
}

function readinessGates(pod: Pod): string {
  const gates = pod.spec.readinessGates ?? [];
  const open = gates.filter(({ conditionType }) => conditionOf(pod, conditionType) === 'True');
  return gates.length > 0 ? `${open.length}/${gates.length}` : NONE;
}

function jobStatus(job: Job): string {
  const holding = (...types: string[]): string | undefined => types.find((type) => conditionOf(job, type) === 'True');
  const ongoing = job.metadata.deletionTimestamp
    ? 'Terminating'
    : holding('Suspended', 'FailureTarget', 'SuccessCriteriaMet');
  return holding('Complete', 'Failed') ?? ongoing ?? 'Running';
}

/** Each metric as its current value over its target. */
function autoscalerTargets({ spec, status }: HorizontalPodAutoscaler): string {
  const text = (value: MetricValueStatus | undefined): string =>
    value?.averageUtilization === undefined
      ? (value?.averageValue ?? value?.value ?? '<unknown>')
      : `${value.averageUtilization}%`;
  const targets = (spec.metrics ?? []).map((metric, i) => {
    const source = (['resource', 'containerResource', 'pods', 'object', 'external'] as const).find(
      (name) => metric[name],
    )!;
    const { target } = metric[source]!;
    const name = (metric.resource ?? metric.containerResource)?.name;
    const average = (metric.object ?? metric.external) && target.averageValue ? ' (avg)' : '';
    return `${name ? `${name}: ` : ''}${text(status.currentMetrics?.[i]?.[source]?.current)}/${text(target)}${average}`;
  });
  return (targets.slice(0, 2).join(', ') || NONE) + (targets.length > 2 ? ` + ${targets.length - 2} more...` : '');
}

export const WORKLOADS = {
  Pod: {
    Name,
    Ready: (pod) =>
      `${lastingStatuses(pod).filter(({ ready }) => ready).length}/${pod.spec.containers.length + sidecarsOf(pod).length}`,
    Status: podStatus,
    Restarts: (pod) => String(lastingStatuses(pod).reduce((sum, { restartCount }) => sum + restartCount, 0)),
    Age,
    IP: wide(({ status }) => status.podIP ?? NONE),
    Node: wide(({ spec }) => spec.nodeName ?? NONE),
    'Nominated Node': wide(({ status }) => status.nominatedNodeName ?? NONE),
    'Readiness Gates': wide(readinessGates),
  } satisfies Columns<Pod>,
  PodTemplate: {
    Name,
    Containers: ({ template }) => containers(template, 'name'),
    Images: ({ template }) => containers(template, 'image'),
    'Pod Labels': ({ template }) => labels(template.metadata?.labels),
  } satisfies Columns<PodTemplate>,
  ReplicationController: {
    ...REPLICAS,
    Selector: wide(({ spec }) => labels(spec.selector)),
  } satisfies Columns<ReplicationController>,
  ReplicaSet: { ...REPLICAS, Selector: wide(({ spec }) => selector(spec.selector)) } satisfies Columns<ReplicaSet>,
  Deployment: {
    Name,
    Ready: readyOfWanted,
    'Up-to-date': ({ status }) => status.updatedReplicas ?? 0,
    Available: ({ status }) => status.availableReplicas ?? 0,
    Age,
    ...OF_TEMPLATE,
    Selector: wide(({ spec }) => selector(spec.selector)),
  } satisfies Columns<Deployment>,
  StatefulSet: { Name, Ready: readyOfWanted, Age, ...OF_TEMPLATE } satisfies Columns<StatefulSet>,
  DaemonSet: {
    Name,
    Desired: integer(({ status }) => status.desiredNumberScheduled),
    Current: integer(({ status }) => status.currentNumberScheduled),
    Ready: integer(({ status }) => status.numberReady),
    'Up-to-date': integer(({ status }) => status.updatedNumberScheduled),
    Available: integer(({ status }) => status.numberAvailable),
    'Node Selector': ({ spec }) => labels(spec.template.spec?.nodeSelector),
    Age,
    ...OF_TEMPLATE,
    Selector: wide(({ spec }) => selector(spec.selector)),
  } satisfies Columns<DaemonSet>,
  ControllerRevision: {
    Name,
    Controller({ metadata }) {
      const owner = metadata.ownerReferences?.find(({ controller }) => controller);
      const group = owner?.apiVersion.includes('/') ? `.${owner.apiVersion.split('/')[0]}` : '';
      return owner ? `${owner.kind.toLowerCase()}${group}/${owner.name}` : NONE;
    },
    Revision: ({ revision }) => revision,
    Age,
  } satisfies Columns<ControllerRevision>,
  Job: {
    Name,
    Status: jobStatus,
    Completions: ({ spec: { completions, parallelism = 1 }, status }) =>
      `${status.succeeded ?? 0}/${completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)}`,
    Duration: ({ status: { startTime, completionTime } }) =>
      startTime ? duration((completionTime ? Date.parse(completionTime) : Date.now()) - Date.parse(startTime)) : '',
    Age,
    ...OF_TEMPLATE,
    Selector: wide(({ spec }) => selector(spec.selector)),
  } satisfies Columns<Job>,
  CronJob: {
    Name,
    Schedule: ({ spec }) => spec.schedule,
    Timezone: ({ spec }) => spec.timeZone ?? NONE,
    Suspend: { type: 'boolean', cell: ({ spec }) => (spec.suspend ? 'True' : 'False') },
    Active: integer(({ status }) => status.active?.length),
    'Last Schedule': ({ status }) => (status.lastScheduleTime ? since(status.lastScheduleTime) : NONE),
    Age,
    Containers: wide(({ spec }) => containers(spec.jobTemplate.spec?.template, 'name')),
    Images: wide(({ spec }) => containers(spec.jobTemplate.spec?.template, 'image')),
    Selector: wide(({ spec }) => selector(spec.jobTemplate.spec?.selector)),
  } satisfies Columns<CronJob>,
  HorizontalPodAutoscaler: {
    Name,
    Reference: ({ spec: { scaleTargetRef } }) => `${scaleTargetRef.kind}/${scaleTargetRef.name}`,
    Targets: autoscalerTargets,
    MinPods: ({ spec }) => String(spec.minReplicas),
    MaxPods: ({ spec }) => spec.maxReplicas,
    Replicas: ({ status }) => status.currentReplicas ?? 0,
    Age,
  } satisfies Columns<HorizontalPodAutoscaler>,
  Scale: {
    Name,
    Desired: integer(({ spec }) => spec?.replicas),
    Available: integer(({ status }) => status?.replicas),
    Age,
  } satisfies Columns<Scale>,
  PodDisruptionBudget: {
    Name,
    'Min Available': ({ spec }) => String(spec.minAvailable ?? 'N/A'),
    'Max Unavailable': ({ spec }) => String(spec.maxUnavailable ?? 'N/A'),
    'Allowed Disruptions': integer(({ status }) => status.disruptionsAllowed),
    Age,
  } satisfies Columns<PodDisruptionBudget>,
};
