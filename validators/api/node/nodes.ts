import type { Node, NodeSpec, NodeStatus } from 'kubeshape/input/core/v1';
import { conforms } from '../../core/format.js';
import { entry, type Report } from '../../core/report.js';
import { isObject } from '../../core/values.js';
import { cidrOn } from '../../formats/addresses.js';
import { labelValue, qualifiedName } from '../../formats/names.js';
import { countsAreWhole } from '../quota/quotas.js';
import { hasOnePerFamily } from '../service/ip-families.js';

const TAINTS = 'scheduler.alpha.kubernetes.io/taints';
const AVOIDED_PODS = 'scheduler.alpha.kubernetes.io/preferAvoidPods';

/** A `podCIDR` that is not the first of `podCIDRs` replaces them all. */
export function podRangesDifferInFamily({ podCIDR, podCIDRs }: NodeSpec, at: Report): void {
  if (!podCIDRs || (podCIDR && podCIDR !== podCIDRs[0])) return;
  const kept = at.enabled('IPv6DualStack') ? podCIDRs : podCIDRs.slice(0, 1);
  kept.forEach((range, i) => (i > 0 || !podCIDR) && at.format(['podCIDRs', i], range, cidrOn(at)));
  at.in('podCIDRs', kept, hasOnePerFamily);
}

export function taintsAreDistinct({ taints }: NodeSpec, at: Report): void {
  const seen = new Set<string>();
  taints?.forEach(({ key, effect }, i) => {
    const identity = `${key}:${effect}`;
    if (key && effect && seen.has(identity)) at.duplicate(['taints', i], identity);
    seen.add(identity);
  });
}

export function capacityCountsAreWhole({ capacity, allocatable }: NodeStatus, at: Report): void {
  at.in('capacity', capacity, countsAreWhole);
  at.in('allocatable', allocatable, countsAreWhole);
}

export function declaredFeaturesAreSorted({ declaredFeatures }: NodeStatus, at: Report): void {
  declaredFeatures?.forEach((feature, i) => {
    if (feature < (declaredFeatures[i - 1] ?? '')) at.invalid(['declaredFeatures', i], 'must be in alphabetical order');
  });
}

/** Two annotations from before there were fields for such things are still parsed. */
export function schedulerAnnotationsAreWellFormed({ metadata }: Node, at: Report): void {
  const check = (key: string, holds: (json: unknown) => boolean, expected: string): void => {
    const text = metadata?.annotations?.[key];
    if (!text || holds(parsed(text))) return;
    at.refuse(['metadata', 'annotations', entry(key)], 'format', `must be JSON: ${expected}`);
  };
  check(TAINTS, areTaints, 'a list of distinct taints, each with a key and an effect');
  check(
    AVOIDED_PODS,
    avoidsControllers,
    'an object whose preferAvoidPods each have a controller as their podSignature',
  );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Go's decoder matches field names in any case. */
function member(json: unknown, name: string): unknown {
  return isObject(json)
    ? Object.entries(json).findLast(([key]) => key.toLowerCase() === name.toLowerCase())?.[1]
    : null;
}

function areTaints(json: unknown): boolean {
  if (!Array.isArray(json)) return json === null;
  const seen = new Set<string>();
  return json.every((taint) => {
    const [key, value, effect] = ['key', 'value', 'effect'].map((name) => member(taint, name) ?? '');
    if (typeof key !== 'string' || typeof value !== 'string' || typeof effect !== 'string') return false;
    const isNew = seen.size < seen.add(`${key}:${effect}`).size;
    const isEffect = /^(?:NoExecute|(?:Prefer)?NoSchedule)$/.test(effect);
    return isNew && isEffect && conforms(key, qualifiedName) && conforms(value, labelValue);
  });
}

function avoidsControllers(json: unknown): boolean {
  if (!isObject(json)) return json === null;
  const entries = member(json, 'preferAvoidPods') ?? [];
  const isController = (avoided: unknown): boolean =>
    ['podSignature', 'podController', 'controller'].reduce(member, avoided) === true;
  return Array.isArray(entries) && entries.every(isController);
}
