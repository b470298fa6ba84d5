/** What a Job's status must be, and how it may change. From 1.32 another controller may write it, so the server asks more. */

import type { JobSpec, JobStatus, UncountedTerminatedPods } from 'kubeshape/input/batch/v1';
import type { Report } from '../../core/report.js';
import { intervalsOf } from './job-policies.js';

interface Job {
  spec: JobSpec;
  status: JobStatus;
}

export function uncountedPodsDiffer(pods: UncountedTerminatedPods, at: Report): void {
  const seen = new Set<string>();
  for (const list of ['succeeded', 'failed'] as const) {
    at.each(list, pods[list], (uid) => (seen.has(uid) ? at.duplicate([], uid) : seen.add(uid)));
  }
}

const is = ({ conditions = [] }: JobStatus, type: string): boolean =>
  conditions.some((condition) => condition.type === type && condition.status === 'True');

/** Pairs of conditions that cannot both be true. */
const RIVALS = [
  ['Complete', 'Failed'],
  ['Complete', 'FailureTarget'],
  ['SuccessCriteriaMet', 'Failed'],
  ['SuccessCriteriaMet', 'FailureTarget'],
] as const;

/** What holds of any part of a status. */
export function statusAgreesWithItself(status: JobStatus, at: Report): void {
  if (!at.enabled('JobManagedBy')) return;
  const { ready = 0, active = Infinity, startTime = '', completionTime = '' } = status;
  if (ready > active) at.refuse('ready', 'range', `must be at most active (${active}), not ${ready}`);
  if (Date.parse(completionTime) < Date.parse(startTime)) at.invalid('completionTime', 'cannot be before startTime');
  for (const [one, other] of RIVALS) {
    if (is(status, one) && is(status, other)) at.invalid('conditions', `cannot have both ${one} and ${other} true`);
  }
  if (!is(status, 'Complete') && !is(status, 'Failed')) return;
  const { succeeded = [], failed = [] } = status.uncountedTerminatedPods ?? {};
  const left = {
    active: status.active,
    terminating: status.terminating,
    uncountedTerminatedPods: succeeded.length + failed.length,
  };
  for (const [name, count] of Object.entries(left))
    if (count) at.invalid(name, 'must count no pods once the Job has finished');
}

export function statusFollowsCourse({ spec, status }: Job, { status: old }: Job, at: Report): void {
  if (!at.enabled('JobManagedBy')) return;
  at.in('status', status, () => {
    if (!status.active && status.ready && (status.ready !== old.ready || old.active))
      at.refuse('ready', 'range', 'must be at most active (0)');
    endingIsComplete(status, at);
    indexesFitJob(status, spec, old, at);
    for (const type of ['Complete', 'Failed', 'FailureTarget', 'SuccessCriteriaMet']) {
      if (is(old, type) && !is(status, type)) at.refuse('conditions', 'immutable', `must keep ${type} true`);
    }
    const isElastic = spec.completionMode === 'Indexed' && spec.completions === spec.parallelism;
    for (const count of isElastic ? (['failed'] as const) : (['failed', 'succeeded'] as const)) {
      if ((status[count] ?? 0) < (old[count] ?? 0)) at.refuse(count, 'immutable', `cannot fall below ${old[count]}`);
    }
    for (const time of spec.suspend ? (['completionTime'] as const) : (['completionTime', 'startTime'] as const)) {
      if (old[time] && status[time] !== old[time]) at.refuse(time, 'immutable', `must stay ${old[time]}`);
    }
  });
}

function endingIsComplete(status: JobStatus, at: Report): void {
  const isComplete = is(status, 'Complete');
  if (isComplete && !is(status, 'SuccessCriteriaMet'))
    at.invalid('conditions', 'must have SuccessCriteriaMet true beside Complete');
  if (is(status, 'Failed') && !is(status, 'FailureTarget'))
    at.invalid('conditions', 'must have FailureTarget true beside Failed');
  if (isComplete && !status.completionTime) at.required('completionTime', 'once the Job is complete');
  if (!isComplete && status.completionTime) at.forbidden('completionTime', 'can be set only once the Job is complete');
  if ((isComplete || is(status, 'Failed')) && !status.startTime) at.required('startTime', 'once the Job has finished');
}

function indexesFitJob(status: JobStatus, spec: JobSpec, old: JobStatus, at: Report): void {
  const needs = {
    completedIndexes: spec.completionMode !== 'Indexed' && 'completionMode: Indexed',
    failedIndexes: spec.backoffLimitPerIndex === undefined && 'backoffLimitPerIndex',
  };
  const [completed = [], failed = []] = (['completedIndexes', 'failedIndexes'] as const).map((name) => {
    const list = status[name];
    if (list === undefined || (list === old[name] && needs[name])) return [];
    if (needs[name]) at.forbidden(name, `can be set only for a Job with ${needs[name]}`);
    return needs[name] ? [] : intervalsOf(name, list, spec.completions ?? 0, at);
  });
  if (completed.some(([start, end]) => failed.some(([first, last]) => first <= end && start <= last))) {
    at.invalid('failedIndexes', 'cannot share an index with completedIndexes');
  }
}
