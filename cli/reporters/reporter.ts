/** What every output format is given. */

import type { Identity, PlacedIssue, Verdict } from '../../validators/project/index.js';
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
): [Level, PlacedIssue][] {
  const isShown = ({ code }: PlacedIssue): boolean =>
    failsOnWarnings || (!quiet && (verbose || !sources || code !== 'unchecked'));
  return [
    ...issues.map((issue): [Level, PlacedIssue] => ['error', issue]),
    ...warnings.filter(isShown).map((issue): [Level, PlacedIssue] => ['warning', issue]),
  ];
}

/** `Deployment shop/web` */
export function subjectOf({ kind, namespace, name }: Identity): string {
  return [kind, namespace ? `${namespace}/${name ?? ''}` : name].filter(Boolean).join(' ');
}

const LISTED_OVERLAYS = 3;

/** How the object came to be judged: ` (in overlays/prod; --apply helm3)`, or nothing. */
export function circumstancesOf({ file, template, overlay, apply }: Verdict, issue?: PlacedIssue): string {
  const overlays = issue?.overlays ?? (overlay ? [overlay] : []);
  const more = overlays.length > LISTED_OVERLAYS ? ` and ${overlays.length - LISTED_OVERLAYS} more` : '';
  const parts = [
    template && template !== file && `from ${template}`,
    overlays.length > 0 && `in ${overlays.slice(0, LISTED_OVERLAYS).join(', ')}${more}`,
    apply && `--apply ${apply}`,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join('; ')})` : '';
}

/** What a verbose run says of every object. */
export function statusLine(verdict: Verdict): string {
  const { file, status, reason } = verdict;
  return `${[file, status, subjectOf(verdict)].join(' ').trimEnd()}${circumstancesOf(verdict)}${reason ? `: ${reason}` : ''}`;
}

/** A tree that is not built hides many objects, so its reason is given without being asked for. */
export const isListed = ({ skip }: Verdict, { verbose, quiet }: Settings): boolean =>
  verbose || (!quiet && skip === 'kustomizations');

/** `Deployment web: spec.replicas: must be…` */
export function sentenceOf(verdict: Verdict, issue: PlacedIssue): string {
  const subject = `${subjectOf(verdict)}${circumstancesOf(verdict, issue)}`.trimStart();
  return [subject, issue.field, issue.message].filter(Boolean).join(': ');
}
