/** Gives containers the default resources of their namespace's LimitRanges, and holds Pods and claims to their bounds. */
import type {
  LimitRange,
  LimitRangeItem,
  PersistentVolumeClaim,
  Pod,
  PodSpec,
  ResourceRequirements,
} from 'kubeshape/input/core/v1';
import { peakNeeds } from '../../api/container/compute-resources.js';
import { entry, type Report, type Where } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { millis, type Quantity } from '../../go/quantity.js';
import { builtIn } from '../registry.js';
import type { Write } from '../write.js';
import { objectOf, type Plugin } from './plugin.js';

const LIMIT_RANGES = builtIn('v1', 'LimitRange');
const ANNOTATION = 'kubernetes.io/limit-ranger';
const LISTS = { containers: 'container', initContainers: 'init container' } as const;
const LIST_NAMES = ['containers', 'initContainers'] as const;

type Amounts = Record<string, Quantity>;

const rangesOf = ({ storage, namespace }: Write): LimitRange[] => storage.list<LimitRange>(LIMIT_RANGES, namespace);

const setsResourcesOfPod = ({ resource, old, request }: Write): boolean =>
  resource.kind === 'Pod' && (!old || (request.subresource === 'resize' && !old.object.metadata.deletionTimestamp));

function mutate(write: Write): void {
  if (!setsResourcesOfPod(write)) return;
  for (const range of rangesOf(write)) addDefaults(objectOf<Pod>(write), range);
}

function addDefaults({ metadata, spec }: Pod, range: LimitRange): void {
  const items = range.spec?.limits?.filter(({ type }) => type === 'Container') ?? [];
  const defaults = {
    request: Object.assign({}, ...items.map((item) => item.defaultRequest)) as Amounts,
    limit: Object.assign({}, ...items.map((item) => item.default)) as Amounts,
  };
  const notes: string[] = [];
  for (const list of LIST_NAMES) {
    for (const container of spec[list] ?? []) {
      for (const side of ['request', 'limit'] as const) {
        const given = container.resources?.[`${side}s`] ?? {};
        const added = Object.keys(defaults[side]).filter((name) => !Object.hasOwn(given, name));
        if (added.length === 0) continue;
        (container.resources ??= {})[`${side}s`] = { ...defaults[side], ...given };
        notes.push(`${added.sort().join(', ')} ${side} for ${LISTS[list]} ${container.name}`);
      }
    }
  }
  if (notes.length > 0) (metadata.annotations ??= {})[ANNOTATION] = `LimitRanger plugin set: ${notes.join('; ')}`;
}

function validate(write: Write): void {
  const { resource, old, run } = write;
  const isPod = resource.kind === 'Pod';
  if ((isPod && !setsResourcesOfPod(write)) || old?.object.metadata.deletionTimestamp) return;
  for (const { metadata, spec } of rangesOf(write)) {
    for (const item of spec?.limits ?? []) {
      const bounds = { item, source: `the LimitRange ${show(metadata?.name)}` };
      if (isPod) run.in('spec', objectOf<Pod>(write).spec, podIsWithin, bounds);
      else claimIsWithin(objectOf<PersistentVolumeClaim>(write), run, bounds);
    }
  }
}

interface Bounds {
  item: LimitRangeItem;
  /** Names the LimitRange in a message. */
  source: string;
}

function claimIsWithin({ spec }: PersistentVolumeClaim, at: Report, bounds: Bounds): void {
  const { type, min, max } = bounds.item;
  if (type !== 'PersistentVolumeClaim') return;
  for (const name in { ...min, ...max }) {
    isInRange(['spec', 'resources', 'requests', entry(name)], spec.resources.requests?.[name], name, bounds, at);
  }
}

function podIsWithin(spec: PodSpec, at: Report, bounds: Bounds): void {
  if (bounds.item.type === 'Pod')
    at.in('resources', totalsOf(spec), resourcesAreWithin, { ...bounds, source: `${bounds.source} for the whole Pod` });
  if (bounds.item.type !== 'Container') return;
  for (const list of LIST_NAMES) {
    at.each(list, spec[list], ({ resources = {} }) => at.in('resources', resources, resourcesAreWithin, bounds));
  }
}

/** What the containers need together, unless the Pod states its own. */
function totalsOf(spec: PodSpec): ResourceRequirements {
  const total = (side: 'requests' | 'limits'): Amounts => {
    const [containers, initContainers] = LIST_NAMES.map((list) =>
      (spec[list] ?? []).map((one) => ({ ...one, resources: { requests: one.resources?.[side] ?? {} } })),
    );
    const needs = peakNeeds({ containers: containers!, initContainers: initContainers! }, false);
    return {
      ...Object.fromEntries(Array.from(needs, ([name, amount]) => [name, `${amount}m`])),
      ...spec.resources?.[side],
    };
  };
  return { requests: total('requests'), limits: total('limits') };
}

function resourcesAreWithin({ requests = {}, limits = {} }: ResourceRequirements, at: Report, bounds: Bounds): void {
  const { min = {}, max = {}, maxLimitRequestRatio: ratios = {} } = bounds.item;
  for (const name in { ...min, ...max }) {
    // A minimum needs a request, and a maximum needs a limit.
    if (name in min || name in requests) isInRange(['requests', entry(name)], requests[name], name, bounds, at);
    if (name in max || name in limits) isInRange(['limits', entry(name)], limits[name], name, bounds, at);
  }
  for (const [name, ratio] of Object.entries(ratios)) {
    const [request, limit] = [millis(requests[name] ?? 0), millis(limits[name] ?? 0)];
    const why = `since ${bounds.source} bounds the ratio of limit to request`;
    if (!request || !limit) at.required([request ? 'limits' : 'requests', entry(name)], `to be above 0, ${why}`);
    else if (limit * 1000n > request * millis(ratio)) {
      at.refuse(
        ['limits', entry(name)],
        'range',
        `must be at most ${Number(millis(ratio)) / 1000} times the request, ${why}`,
      );
    }
  }
}

function isInRange(
  where: Where,
  amount: Quantity | undefined,
  name: string,
  { item, source }: Bounds,
  at: Report,
): void {
  const [min, max] = [item.min?.[name], item.max?.[name]];
  if (amount === undefined) at.required(where, `by ${source}`);
  else if (min !== undefined && millis(amount) < millis(min))
    at.refuse(where, 'range', `must be at least ${min}, as ${source} says`);
  else if (max !== undefined && millis(amount) > millis(max))
    at.refuse(where, 'range', `must be at most ${max}, as ${source} says`);
}

export const limitRanger: Plugin = {
  name: 'LimitRanger',
  kinds: ['Pod', 'PersistentVolumeClaim'],
  subresources: ['resize'],
  operations: ['CREATE', 'UPDATE'],
  mutate,
  validate,
};
