/** How a workload replaces its pods. */
import type {
  DaemonSetUpdateStrategy,
  DeploymentSpec,
  RollingUpdateDaemonSet,
  RollingUpdateDeployment,
} from 'kubeshape/input/apps/v1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import { entry, type Report } from '../../core/report.js';
import { isNone } from '../../formats/shares.js';

export const DEFAULT_PROGRESS_DEADLINE = 600;
/** How extensions/v1beta1 says "no limit". */
export const UNLIMITED = 0x7fffffff;

export function rolloutCanProceed({ maxSurge, maxUnavailable }: RollingUpdateDeployment, at: Report): void {
  if (isNone(maxSurge) && isNone(maxUnavailable)) stalls(at);
}

function stalls(at: Report): void {
  at.invalid('maxUnavailable', 'cannot be 0 while maxSurge is 0, or no pod could ever be replaced');
}

export function daemonRolloutCanProceed({ type, rollingUpdate }: DaemonSetUpdateStrategy, at: Report): void {
  if (type === undefined || type === 'RollingUpdate') at.in('rollingUpdate', rollingUpdate, surgesOrDisrupts);
}

/** Beside OnDelete, a DaemonSet's `rollingUpdate` may hold anything. */
export function unusedRolloutGoesUnchecked({ type }: DaemonSetUpdateStrategy, at: Report): void {
  if (type === 'OnDelete') at.overlook(['rollingUpdate']);
}

/** In extensions/v1beta1 the default is OnDelete. */
export function chosenDaemonRolloutCanProceed(strategy: DaemonSetUpdateStrategy, at: Report): void {
  if (strategy.type) daemonRolloutCanProceed(strategy, at);
  else at.overlook(['rollingUpdate']);
}

export function surgesOrDisrupts({ maxSurge = 0, maxUnavailable = 1 }: RollingUpdateDaemonSet, at: Report): void {
  if (isNone(maxSurge) !== isNone(maxUnavailable)) return;
  if (isNone(maxSurge)) stalls(at);
  else at.invalid('maxSurge', 'must be 0 unless maxUnavailable, which defaults to 1, is set to 0');
}

type Timing = Pick<DeploymentSpec, 'minReadySeconds' | 'progressDeadlineSeconds'>;

export function givenDeadlineOutlastsMinReady(
  { minReadySeconds = 0, progressDeadlineSeconds }: Timing,
  at: Report,
): void {
  if ((progressDeadlineSeconds ?? UNLIMITED) <= minReadySeconds) {
    at.invalid('progressDeadlineSeconds', `must be greater than minReadySeconds (${minReadySeconds})`);
  }
}

export function defaultDeadlineOutlastsMinReady(
  { minReadySeconds = 0, progressDeadlineSeconds }: Timing,
  at: Report,
): void {
  if (
    progressDeadlineSeconds === undefined &&
    minReadySeconds >= DEFAULT_PROGRESS_DEADLINE &&
    minReadySeconds < UNLIMITED
  ) {
    at.required('progressDeadlineSeconds', `when minReadySeconds reaches its default of ${DEFAULT_PROGRESS_DEADLINE}`);
  }
}

/** Newer versions keep the `rollbackTo` of older ones in an annotation, which the server reads back. */
export function rollbackAnnotationIsRevision({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  const key = 'deprecated.deployment.rollback.to';
  const text = metadata?.annotations?.[key];
  if (text && !(isInt64(text) && Number(text) >= 0)) {
    at.invalid(['metadata', 'annotations', entry(key)], 'must be the number of a revision');
  }
}

/** Likewise `templateGeneration`. */
export function generationAnnotationIsNumber({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  const key = 'deprecated.daemonset.template.generation';
  const text = metadata?.annotations?.[key];
  if (text !== undefined && !isInt64(text))
    at.invalid(['metadata', 'annotations', entry(key)], 'must be a whole number');
}

function isInt64(text: string): boolean {
  return /^[+-]?\d+$/.test(text) && Math.abs(Number(text)) <= 2 ** 63;
}
