/** What is to be done to one part of a document, and what came of it. */
import { Draft, type Unfinished } from '../api/meta/draft.js';
import { toIssue } from '../core/findings.js';
import type { Issue, IssueCode, PathKey } from '../core/issue.js';
import { identify } from '../project/index.js';

/** `waiting` has no later version to go to yet, and of `unchecked` it cannot be told whether it needs one. */
export type Status = 'migrated' | 'failed' | 'waiting' | 'unchecked';

export interface Revision {
  status: Status;
  /** Where the part stands in its document. The paths of the findings start there, and are those of the old text. */
  path: PathKey[];
  /** The part as it is written. */
  before: unknown;
  /** The part as it is to be written, if it is `migrated`. */
  draft?: Draft;
  issues: Issue[];
  warnings: Issue[];
}

/** Why something must stay as it is. */
export type Hold = Pick<Issue, 'code' | 'message'>;

/** Given the value of a document, it says what is to change. */
export type Reviser = (document: unknown) => Revision[];

const SILENT = { warn() {}, refuse() {} };

/** A draft whose remarks no one hears. */
export const draftOf = (value: unknown, unfinished?: Unfinished): Draft => Draft.of(value, SILENT, unfinished);

export const issueAt = (steps: PathKey[], code: IssueCode, message: string): Issue => toIssue({ steps, code, message });

/** Nothing, if there are no issues. */
export function failure(path: PathKey[], before: unknown, issues: Issue[]): Revision[] {
  return issues.length > 0 ? [{ status: 'failed', path, before, issues, warnings: [] }] : [];
}

/** `Deployment web` */
export function subjectOf(object: unknown): string {
  const { kind, name } = identify(object);
  return [kind, name].filter(Boolean).join(' ');
}
