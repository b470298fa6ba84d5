/** A step into an object: a field name, a map key or a list index. */
export type PathKey = string | number;

/** What kind of thing is wrong. The codes are stable; docs/issues.md describes each. */
export type IssueCode =
  | 'syntax'
  | 'too-large'
  | 'type'
  | 'unknown-field'
  | 'unknown-kind'
  | 'unavailable-field'
  | 'unavailable-kind'
  | 'required'
  | 'enum'
  | 'format'
  | 'range'
  | 'too-long'
  | 'too-many'
  | 'duplicate'
  | 'not-found'
  | 'forbidden'
  | 'invalid'
  | 'cel'
  | 'immutable'
  | 'conflict'
  | 'build'
  | 'internal'
  | AdmissionCode
  | WarningCode;

/** Admission refuses or warns, as it has been told to. */
type AdmissionCode = 'pod-security' | 'policy';

/** The codes of findings that leave an object valid. */
export type WarningCode =
  'deprecated' | 'disabled' | 'ignored' | 'unchecked' | 'data-loss' | 'suspicious' | 'fails-later' | AdmissionCode;

/** What an issue's message says, for a program to read. Each is there only where it applies. */
export interface Details {
  /** What would be right, completing "must be": `a list`, `"TCP" or "UDP"`, `at least 1`. */
  expected?: string;
  /** The field, value, kind or `apiVersion` that seems to be meant. */
  suggestion?: string;
  /** The feature gate with which the server would not refuse this. */
  gate?: string;
  /** In a conflict, the field manager that owns the field. */
  manager?: string;
  /** What is wrong is the last key of the path, and not its value. */
  inKey?: true;
}

export interface Issue extends Details {
  path: (string | number)[];
  /** The path as the server writes it: `spec.template.spec.containers[0].image`. */
  field: string;
  code: IssueCode;
  /** What is wrong, and what would be right. The wording may change between releases. */
  message: string;
}

/** An issue with its place in the text. Lines and columns count from 1. */
export interface LocatedIssue extends Issue {
  line: number;
  column: number;
}

export type Result<T, I extends Issue = Issue> =
  { ok: true; value: T; warnings: I[] } | { ok: false; issues: I[]; warnings: I[] };

const LISTED_ISSUES = 20;

/** Thrown by `parse` and `create` for an object that the server would refuse. */
export class ValidationError extends Error {
  override readonly name = 'ValidationError';
  readonly issues: Issue[];

  constructor(subject: string, issues: Issue[]) {
    const lines = issues.slice(0, LISTED_ISSUES).map(({ field, message }) => `  ${field && `${field}: `}${message}`);
    if (issues.length > LISTED_ISSUES) lines.push(`  and ${issues.length - LISTED_ISSUES} more`);
    super([`invalid ${subject}`, ...lines].join('\n'));
    this.issues = issues;
  }
}

/** Thrown when kubeshape itself is called wrongly, such as with a release that it does not know. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
