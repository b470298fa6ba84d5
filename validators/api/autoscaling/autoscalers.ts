import type {
  HorizontalPodAutoscalerSpec,
  HorizontalPodAutoscalerSpecPatch,
  MetricTarget,
  ObjectMetricSource,
} from 'kubeshape/input/autoscaling/v2';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import { entry, type Report } from '../../core/report.js';
import { compareQuantities, type Quantity } from '../../go/quantity.js';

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

/** With no pod to measure, only a metric of something else can start one. */
export function somethingScalesFromZero({ minReplicas, metrics }: HorizontalPodAutoscalerSpec, at: Report): void {
  if (minReplicas !== 0 || metrics?.some(({ type }) => type === 'External' || type === 'Object')) return;
  if (at.enabled('HPAScaleToZero'))
    at.forbidden('metrics', 'must have an External or Object metric when minReplicas is 0');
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

type Amounts = Pick<MetricTarget, 'value' | 'averageValue'> & { targetValue?: Quantity; targetAverageValue?: Quantity };

/** Of a target, or in v2beta1 of the source that holds its amounts. */
export function targetAmountsArePositive(amounts: Amounts, at: Report): void {
  for (const field of ['value', 'averageValue', 'targetValue', 'targetAverageValue'] as const) {
    const amount = amounts[field];
    if (amount !== undefined && compareQuantities(amount, 0) <= 0) at.refuse(field, 'range', 'must be greater than 0');
  }
}

/** The annotation in which an older version carries, as JSON, a field that it lacks. */
export const carrierOf = (field: string): string => `autoscaling.alpha.kubernetes.io/${field}`;

/** The server reads them back and checks them. */
export function carriedFieldsAreFlagged(
  { apiVersion, metadata }: { apiVersion?: string; metadata?: ObjectMeta },
  at: Report,
): void {
  for (const field of apiVersion === 'autoscaling/v2beta1' ? ['behavior'] : ['behavior', 'metrics']) {
    const key = carrierOf(field);
    if (metadata?.annotations?.[key] === undefined) continue;
    at.warn(
      ['metadata', 'annotations', entry(key)],
      'unchecked',
      `is not checked; use spec.${field} of autoscaling/v2`,
    );
  }
}
