import type { IssueCode, PathKey } from '../core/issue.js';

/** Something about the text, at an offset in it. */
export interface Remark {
  offset: number;
  code: IssueCode;
  message: string;
  path?: PathKey[];
}

/** Why a document cannot be read. */
export class Unreadable extends Error implements Remark {
  readonly offset: number;
  readonly code: IssueCode;

  constructor(offset: number, code: IssueCode, message: string) {
    super(message);
    this.offset = offset;
    this.code = code;
  }
}

export const UNRENDERED =
  'the document has an unrendered {{ }} template; render it first, or quote it if it is meant as text';
export const TAB_INDENT = 'a tab cannot indent YAML; use spaces';

export const MOST_LOSSES = 1000;

export function loss(offset: number, message: string, path: PathKey[] = []): Remark {
  return { offset, code: 'data-loss', message, path };
}
