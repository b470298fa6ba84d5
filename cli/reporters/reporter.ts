/** What every output format is given. */

import type { LocatedIssue } from '../../validators/core/issue.js';
import type { Identity, Verdict } from '../../validators/project/index.js';
import type { Summary } from './summary.js';

export interface Settings {
  paths: string[];
  kubernetes: string;
  sources: boolean;
  quiet: boolean;
  verbose: boolean;
  failsOnWarnings: boolean;
  colour: boolean;
  write(this: void, text: string): void;
}

/** Gets verdicts one at a time, and keeps none, so that a stream of any length fits in memory. */
export interface Reporter {
  add(verdict: Verdict): void;
  end(summary: Summary): void;
}

export type Level = 'error' | 'warning';

/**
 * A verdict's issues and then its warnings, which a quiet run shows only if they fail it. Sources have so many places
 * that cannot be checked that only a verbose run lists them.
 */
export function findingsOf(
  { issues, warnings }: Verdict,
  { quiet, verbose, sources, failsOnWarnings }: Settings,
): [Level, LocatedIssue][] {
  const isShown = ({ code }: LocatedIssue): boolean =>
    failsOnWarnings || (!quiet && (verbose || !sources || code !== 'unchecked'));
  return [
    ...issues.map((issue): [Level, LocatedIssue] => ['error', issue]),
    ...warnings.filter(isShown).map((issue): [Level, LocatedIssue] => ['warning', issue]),
  ];
}

/** `Deployment shop/web` */
export function subjectOf({ kind, namespace, name }: Identity): string {
  return [kind, namespace ? `${namespace}/${name ?? ''}` : name].filter(Boolean).join(' ');
}

/** What a verbose run says of every object. */
export function statusLine(verdict: Verdict): string {
  const { file, status, reason } = verdict;
  return `${[file, status, subjectOf(verdict)].join(' ').trimEnd()}${reason ? `: ${reason}` : ''}`;
}

/** `Deployment web: spec.replicas: must be…` */
export function sentenceOf(verdict: Verdict, { field, message }: LocatedIssue): string {
  return [subjectOf(verdict), field, message].filter(Boolean).join(': ');
}
