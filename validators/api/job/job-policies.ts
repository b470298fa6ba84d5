/** A Job's policies for failure and for success. */

import type {
  JobSpec,
  PodFailurePolicyOnExitCodesRequirement,
  SuccessPolicy,
  SuccessPolicyRule,
} from 'kubeshape/input/batch/v1';
import type { Report, Where } from '../../core/report.js';
import { show } from '../../core/wording.js';

export function exitCodesAreOrderedFailures(
  { operator, values }: PodFailurePolicyOnExitCodesRequirement,
  at: Report,
): void {
  const success = operator === 'In' ? values.indexOf(0) : -1;
  if (success >= 0) at.invalid(['values', success], 'cannot be 0 when the operator is In, as 0 is no failure');
  else if (values.some((code, i) => i > 0 && code < values[i - 1]!)) at.invalid('values', 'must be in rising order');
}

export function failurePolicyFitsJob({ podFailurePolicy, backoffLimitPerIndex, template }: JobSpec, at: Report): void {
  if (!podFailurePolicy) return;
  const { containers, initContainers = [] } = template.spec;
  const names = new Set([...containers, ...initContainers].map(({ name }) => name));
  podFailurePolicy.rules.forEach(({ action, onExitCodes }, i) => {
    const rule = ['podFailurePolicy', 'rules', i];
    const name = onExitCodes?.containerName;
    if (name !== undefined && !names.has(name)) {
      at.notFound([...rule, 'onExitCodes', 'containerName'], 'container', name, names);
    }
    // Without the gate, the server drops such a rule.
    if (action === 'FailIndex' && backoffLimitPerIndex === undefined && at.enabled('JobBackoffLimitPerIndex')) {
      at.invalid([...rule, 'action'], 'can be FailIndex only when backoffLimitPerIndex is set');
    }
  });
}

export function successPolicyCanBeMet({ rules }: SuccessPolicy, at: Report, completions: number): void {
  at.each('rules', rules, successRuleCanBeMet, completions);
}

function successRuleCanBeMet(
  { succeededCount, succeededIndexes }: SuccessPolicyRule,
  at: Report,
  completions: number,
): void {
  const intervals =
    succeededIndexes === undefined ? undefined : intervalsOf('succeededIndexes', succeededIndexes, completions, at);
  const candidates = intervals?.reduce((count, [start, end]) => count + end - start + 1, 0) ?? completions;
  if (succeededCount !== undefined && succeededCount > candidates) {
    at.refuse(
      'succeededCount',
      'range',
      `must be at most ${candidates}, the number of indexes that can count toward it`,
    );
  }
}

/** The first and last index of each part of a list such as "0,3-5", or nothing if it is refused. */
export function intervalsOf(
  where: Where,
  list: string,
  completions: number,
  at: Report,
): [number, number][] | undefined {
  const intervals: [number, number][] = [];
  for (const interval of list === '' ? [] : list.split(',')) {
    const [, first, last] = /^\+?(\d+)(?:-\+?(\d+))?$/.exec(interval) ?? [];
    const [start, end] = [Number(first), Number(last ?? first)];
    if (!(start > (intervals.at(-1)?.[1] ?? -1) && end < completions && (last === undefined || start < end))) {
      const expected = `must list rising indexes and ranges below completions (${completions}), as in "0,3-5"`;
      at.refuse(where, 'format', `${expected}; got ${show(interval)}`);
      return undefined;
    }
    intervals.push([start, end]);
  }
  return intervals;
}
