/** What every output format is given. */

import type { LocatedIssue } from '../../validators/core/issue.js';
import type { Source } from '../../validators/yaml/source.js';
import { Summary } from './summary.js';

export type Identity = Record<'apiVersion' | 'kind' | 'namespace' | 'name', string | null>;

/** The verdict on an object, on a document that cannot be read, or on a file that is not a manifest. */
export interface Outcome extends Identity {
  file: string;
  status: 'valid' | 'invalid' | 'skipped';
  issues: LocatedIssue[];
  warnings: LocatedIssue[];
  /** Why it was skipped. */
  reason?: string;
  /** What the skip is counted among. */
  skip?: 'uncheckedObjects' | 'otherFiles' | 'charts';
  /** How many of its issues and warnings were ignored. */
  ignored?: number;
  /** Its kind is unknown, and is not a misspelling of one that is known. */
  isForeign?: boolean;
  source?: Source;
}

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

/** Gets outcomes one at a time, and keeps none, so that a stream of any length fits in memory. */
export interface Reporter {
  add(outcome: Outcome): void;
  end(summary: Summary): void;
}

export type Level = 'error' | 'warning';

/**
 * An outcome's issues and then its warnings, which a quiet run shows only if they fail it. Sources have so many places
 * that cannot be checked that only a verbose run lists them.
 */
export function findingsOf(
  { issues, warnings }: Outcome,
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
export function statusLine(outcome: Outcome): string {
  const { file, status, reason } = outcome;
  return `${[file, status, subjectOf(outcome)].join(' ').trimEnd()}${reason ? `: ${reason}` : ''}`;
}

/** `Deployment web: spec.replicas: must be…` */
export function sentenceOf(outcome: Outcome, { field, message }: LocatedIssue): string {
  return [subjectOf(outcome), field, message].filter(Boolean).join(': ');
}
