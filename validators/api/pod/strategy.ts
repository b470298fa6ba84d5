import type { PodAffinityTerm, Pod as PodInput, PodTemplate, TopologySpreadConstraint } from 'kubeshape/input/core/v1';
import type * as output from 'kubeshape/output/core/v1';
import type { Server } from '../../core/target.js';
import type { Editable, RequestContext, Strategies } from '../../model/strategy.js';
import { containersOf, podDefaults, specDefaults } from './defaults.js';
import { qosClassOf } from './qos.js';
import { statusFitsPod } from './status.js';
import { EPHEMERAL_CONTAINERS, RESIZE } from './subresources.js';
import { fixedAnnotationsStay, specStays } from './transitions.js';

type PodStatus = Editable<output.PodStatus>;

type Pod = PodInput & { status: PodStatus };
type Labels = Record<string, string>;

const LAST_TIME = Date.UTC(9999, 11, 31);
const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';

function prepareForCreate(pod: Pod, context: RequestContext): void {
  const { spec, metadata } = pod;
  pod.status = { phase: 'Pending', qosClass: qosClassOf(spec) };
  if (spec.schedulingGates) {
    const message = 'Scheduling is blocked due to non-empty scheduling gates';
    const since = { lastProbeTime: null, lastTransitionTime: context.minor >= 31 ? context.now : null };
    pod.status.conditions = [{ type: 'PodScheduled', status: 'False', reason: 'SchedulingGated', message, ...since }];
  }
  for (const side of [spec.affinity?.podAffinity, spec.affinity?.podAntiAffinity]) {
    const preferred = side?.preferredDuringSchedulingIgnoredDuringExecution?.map((one) => one.podAffinityTerm);
    for (const term of [...(side?.requiredDuringSchedulingIgnoredDuringExecution ?? []), ...(preferred ?? [])]) {
      selectByLabelKeys(term, metadata.labels);
    }
  }
  if (context.enabled('MatchLabelKeysInPodTopologySpreadSelectorMerge')) {
    for (const constraint of spec.topologySpreadConstraints ?? []) selectByLabelKeys(constraint, metadata.labels);
  }
  if (context.enabled('AppArmorFields') && spec.os?.name !== 'windows') alignAppArmor(pod, context);
}

/** The keys become requirements on the values that the Pod's labels have when it is created. */
function selectByLabelKeys(term: PodAffinityTerm | TopologySpreadConstraint, labels: Labels = {}): void {
  const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = term as PodAffinityTerm;
  for (const [keys, operator] of [
    [matchLabelKeys, 'In'],
    [mismatchLabelKeys, 'NotIn'],
  ] as const) {
    for (const key of keys.filter((one) => Object.hasOwn(labels, one))) {
      if (labelSelector) (labelSelector.matchExpressions ??= []).push({ key, operator, values: [labels[key]!] });
    }
  }
}

/** A profile is copied from the annotation to the field, and for older nodes the other way too. */
function alignAppArmor({ metadata, spec }: Pod, { minor }: Server): void {
  const ofPod = spec.securityContext?.appArmorProfile;
  for (const container of containersOf(spec)) {
    const annotated = metadata.annotations?.[APP_ARMOR + container.name];
    const own = container.securityContext?.appArmorProfile;
    const { type, localhostProfile } = own ?? ofPod ?? {};
    const stated =
      type &&
      { Unconfined: 'unconfined', RuntimeDefault: 'runtime/default', Localhost: `localhost/${localhostProfile}` }[type];
    if (annotated === undefined) {
      if (stated && minor < 34) (metadata.annotations ??= {})[APP_ARMOR + container.name] = stated;
    } else if (!own && annotated && annotated !== stated) {
      (container.securityContext ??= {}).appArmorProfile = annotated.startsWith('localhost/')
        ? { type: 'Localhost', localhostProfile: annotated.slice('localhost/'.length) }
        : { type: annotated === 'unconfined' ? 'Unconfined' : 'RuntimeDefault' };
    }
  }
}

/** Only a Pod that a kubelet runs is given time to stop. */
function prepareForDelete({ metadata, spec, status }: Pod, asked: number | undefined, { now }: RequestContext): void {
  const { deletionTimestamp, deletionGracePeriodSeconds: granted = 0 } = metadata;
  const isRunning = spec.nodeName && status.phase !== 'Failed' && status.phase !== 'Succeeded';
  const wanted = asked ?? spec.terminationGracePeriodSeconds ?? 0;
  const hasTime = deletionTimestamp ? granted > 0 : isRunning;
  const period = hasTime ? (wanted < 0 ? 1 : wanted) : 0;
  const end = Date.parse(deletionTimestamp ?? now) + (period - granted) * 1000;
  if (!deletionTimestamp && metadata.generation) metadata.generation++;
  metadata.deletionTimestamp = new Date(Math.min(end, LAST_TIME)).toISOString().replace('.000', '');
  metadata.deletionGracePeriodSeconds = period;
}

export const PODS: Strategies = {
  'core/v1.PodStatus': {
    // Where the two disagree, the older field counts.
    setDefaults(status: PodStatus, { minor }) {
      const ip = status.podIP ?? status.podIPs?.[0]?.ip;
      if (ip === undefined || minor < 16) return;
      if (status.podIPs?.[0]?.ip !== ip) status.podIPs = [{ ip }];
      if (ip) status.podIP = ip;
    },
  },
  'core/v1.PodSpec': { setDefaults: specDefaults },
  'core/v1.Pod': {
    setDefaults: podDefaults,
    prepareForCreate,
    prepareForDelete,
    validateUpdate: [specStays, fixedAnnotationsStay],
    generationFields: ({ spec }: Pod, { minor }) => (minor >= 33 ? spec : undefined),
    subresources: {
      ephemeralcontainers: EPHEMERAL_CONTAINERS,
      resize: RESIZE,
      status: {
        resetFields: ['spec', 'metadata.ownerReferences', 'metadata.deletionTimestamp'],
        prepareForUpdate(pod: Pod, old: Pod) {
          pod.status.qosClass ??= old.status.qosClass;
        },
        validateUpdate: [fixedAnnotationsStay, statusFitsPod],
      },
    },
  },
  'core/v1.PodTemplate': { generationFields: ({ template }: PodTemplate) => template },
};
