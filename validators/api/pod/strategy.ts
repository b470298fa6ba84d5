import type {
  PodAffinityTerm,
  Pod as PodInput,
  PodSpec,
  PodTemplate,
  TopologySpreadConstraint,
} from 'kubeshape/input/core/v1';
import type * as output from 'kubeshape/output/core/v1';
import type { Server } from '../../core/target.js';
import { nanos, type Quantity } from '../../go/quantity.js';
import type { Editable, Occasion, Strategies } from '../../model/strategy.js';
import { containersOf, podDefaults, specDefaults } from './defaults.js';
import { statusFitsPod } from './status.js';
import { fixedAnnotationsStay, specStays } from './transitions.js';

type PodStatus = Editable<output.PodStatus>;

type Pod = PodInput & { status: PodStatus };
type Labels = Record<string, string>;

const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';

function create(pod: Pod, occasion: Occasion): void {
  const { spec, metadata } = pod;
  pod.status = { phase: 'Pending', qosClass: qosClassOf(spec) };
  if (spec.schedulingGates) {
    const message = 'Scheduling is blocked due to non-empty scheduling gates';
    const since = { lastProbeTime: null, lastTransitionTime: occasion.minor >= 31 ? occasion.now : null };
    pod.status.conditions = [{ type: 'PodScheduled', status: 'False', reason: 'SchedulingGated', message, ...since }];
  }
  for (const side of [spec.affinity?.podAffinity, spec.affinity?.podAntiAffinity]) {
    const preferred = side?.preferredDuringSchedulingIgnoredDuringExecution?.map((one) => one.podAffinityTerm);
    for (const term of [...(side?.requiredDuringSchedulingIgnoredDuringExecution ?? []), ...(preferred ?? [])]) {
      selectByLabelKeys(term, metadata.labels);
    }
  }
  if (occasion.enabled('MatchLabelKeysInPodTopologySpreadSelectorMerge')) {
    for (const constraint of spec.topologySpreadConstraints ?? []) selectByLabelKeys(constraint, metadata.labels);
  }
  if (occasion.enabled('AppArmorFields') && spec.os?.name !== 'windows') alignAppArmor(pod, occasion);
}

function qosClassOf(spec: PodSpec): PodStatus['qosClass'] {
  const hasOwn = spec.resources && (spec.resources.requests ?? spec.resources.limits);
  const amount = (quantity: Quantity = 0): bigint => nanos(quantity);
  const pairs = (hasOwn ? [spec] : containersOf(spec)).flatMap(({ resources: { requests, limits } = {} }) =>
    ['cpu', 'memory'].map((name) => [amount(requests?.[name]), amount(limits?.[name])] as const),
  );
  if (pairs.every(([request, limit]) => !request && !limit)) return 'BestEffort';
  return pairs.every(([request, limit]) => limit && request === limit) ? 'Guaranteed' : 'Burstable';
}

/** The keys become requirements on the values that the Pod has at birth. */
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
function remove({ metadata, spec, status }: Pod, grace = spec.terminationGracePeriodSeconds ?? 0): void {
  const isRunning = spec.nodeName && status.phase !== 'Failed' && status.phase !== 'Succeeded';
  const period = Math.min(isRunning ? (grace < 0 ? 1 : grace) : 0, metadata.deletionGracePeriodSeconds || Infinity);
  const end = Date.parse(metadata.deletionTimestamp!) + (period - (metadata.deletionGracePeriodSeconds ?? 0)) * 1000;
  metadata.deletionTimestamp = new Date(end).toISOString().replace('.000', '');
  metadata.deletionGracePeriodSeconds = period;
}

export const PODS: Strategies = {
  'core/v1.PodStatus': {
    // Where the two disagree, the older field counts.
    defaults(status: PodStatus, { minor }) {
      const ip = status.podIP ?? status.podIPs?.[0]?.ip;
      if (ip === undefined || minor < 16) return;
      if (status.podIPs?.[0]?.ip !== ip) status.podIPs = [{ ip }];
      if (ip) status.podIP = ip;
    },
  },
  'core/v1.PodSpec': { defaults: specDefaults },
  'core/v1.Pod': {
    defaults: podDefaults,
    create,
    delete: remove,
    updateStatus(pod: Pod, old: Pod) {
      pod.status.qosClass ??= old.status.qosClass;
    },
    transitions: [specStays, fixedAnnotationsStay],
    statusTransitions: [fixedAnnotationsStay, statusFitsPod],
    counted: ({ spec }: Pod, { minor }) => (minor >= 33 ? spec : undefined),
    beyondStatus: ['spec', 'metadata.ownerReferences', 'metadata.deletionTimestamp'],
  },
  'core/v1.PodTemplate': { counted: ({ template }: PodTemplate) => template },
};
