import type {
  ExternalMetricSource,
  HorizontalPodAutoscalerSpec,
  HorizontalPodAutoscalerSpecPatch,
  MetricSpec,
  MetricTarget,
  ObjectMetricSource,
  PodsMetricSource,
  ResourceMetricSource,
} from 'kubeshape/input/autoscaling/v2';
import type * as v2beta1 from 'kubeshape/input/autoscaling/v2beta1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import { entry, type Report } from '../../core/report.js';
import { compareQuantities, type Quantity } from '../../go/quantity.js';
import { memberFollows } from '../meta/tagged-unions.js';
import { exactlyOneOf } from '../meta/unions.js';

const SOURCES = {
  ContainerResource: 'containerResource',
  External: 'external',
  Object: 'object',
  Pods: 'pods',
  Resource: 'resource',
} as const;

/** The first release that reads the `apiVersion` of a reference. */
const VERSIONS_CHECKED = 34;

export function replicaBoundsAreOrdered(
  { minReplicas, maxReplicas }: HorizontalPodAutoscalerSpecPatch,
  at: Report,
): void {
  if (minReplicas !== undefined && maxReplicas !== undefined && maxReplicas < minReplicas) {
    at.refuse('maxReplicas', 'range', `must be at least minReplicas (${minReplicas})`);
  }
}

export function scaleTargetNamesItsGroup({ scaleTargetRef }: HorizontalPodAutoscalerSpec, at: Report): void {
  if (at.minor < VERSIONS_CHECKED) return;
  const { apiVersion = '', kind } = scaleTargetRef;
  const where = ['scaleTargetRef', 'apiVersion'];
  if (kind === 'ReplicationController' ? hasOneSlashAtMost(apiVersion) : /^[^/]+\/[^/]*$/.test(apiVersion)) return;
  if (apiVersion) at.refuse(where, 'format', 'must be a group and a version, such as "apps/v1"');
  else at.required(where, 'as a group and a version, such as "apps/v1"');
}

export function describedObjectHasVersion({ describedObject }: ObjectMetricSource, at: Report): void {
  if (at.minor >= VERSIONS_CHECKED && !hasOneSlashAtMost(describedObject.apiVersion ?? '')) {
    at.refuse(['describedObject', 'apiVersion'], 'format', 'must be "version" or "group/version"');
  }
}

const hasOneSlashAtMost = (text: string): boolean => text.indexOf('/') === text.lastIndexOf('/');

export function metricHasSourceOfItsType(metric: MetricSpec, at: Report): void {
  if (!Object.hasOwn(SOURCES, metric.type)) return;
  const source = SOURCES[metric.type];
  if (at.dropped(source)) at.invalid('type', `cannot be ${metric.type} in 1.${at.minor}, which drops ${source}`);
  else memberFollows(metric, 'type', SOURCES, at);
}

// Whatever a target's `type` says, the server asks only for the values that suit the source.

export function resourceTargetIsAverage({ target }: ResourceMetricSource, at: Report): void {
  at.in('target', target, () => exactlyOneOf(target, ['averageUtilization', 'averageValue'], at));
}

export function externalTargetIsOneValue({ target }: ExternalMetricSource, at: Report): void {
  at.in('target', target, () => exactlyOneOf(target, ['averageValue', 'value'], at));
}

export function objectTargetHasValue({ target }: ObjectMetricSource, at: Report): void {
  if (target.value === undefined && target.averageValue === undefined) {
    at.refuse('target', 'required', 'needs value or averageValue');
  }
}

export function podsTargetIsAverageValue({ target }: PodsMetricSource, at: Report): void {
  if (target.averageValue === undefined) at.required(['target', 'averageValue'], 'for a Pods metric');
}

export function flatResourceTargetIsAverage(source: v2beta1.ResourceMetricSource, at: Report): void {
  exactlyOneOf(source, ['targetAverageUtilization', 'targetAverageValue'], at);
}

export function flatExternalTargetIsOneValue(source: v2beta1.ExternalMetricSource, at: Report): void {
  exactlyOneOf(source, ['targetAverageValue', 'targetValue'], at);
}

type Amounts = Pick<MetricTarget, 'value' | 'averageValue'> & { targetValue?: Quantity; targetAverageValue?: Quantity };

/** Of a target, or in v2beta1 of the source that holds its amounts. */
export function targetAmountsArePositive(amounts: Amounts, at: Report): void {
  for (const field of ['value', 'averageValue', 'targetValue', 'targetAverageValue'] as const) {
    const amount = amounts[field];
    if (amount !== undefined && compareQuantities(amount, 0) <= 0) at.refuse(field, 'range', 'must be greater than 0');
  }
}

/** Older versions carry the fields that they lack as JSON in annotations, which the server reads back and checks. */
export function carriedFieldsAreFlagged(
  { apiVersion, metadata }: { apiVersion?: string; metadata?: ObjectMeta },
  at: Report,
): void {
  for (const field of apiVersion === 'autoscaling/v2beta1' ? ['behavior'] : ['behavior', 'metrics']) {
    const key = `autoscaling.alpha.kubernetes.io/${field}`;
    if (metadata?.annotations?.[key] === undefined) continue;
    at.warn(
      ['metadata', 'annotations', entry(key)],
      'unchecked',
      `is not checked; use spec.${field} of autoscaling/v2`,
    );
  }
}
