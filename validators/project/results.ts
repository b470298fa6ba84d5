/** Takes results apart, and puts them together. */
import type { Issue, Result } from '../core/issue.js';

export type Judge = (object: unknown) => Result<unknown>;

export const issuesIn = <I extends Issue>(result: Result<unknown, I>): I[] => (result.ok ? [] : result.issues);

/** It is a refusal exactly if there are issues. */
export function resultOf<I extends Issue>(value: unknown, issues: I[], warnings: I[]): Result<unknown, I> {
  return issues.length > 0 ? { ok: false, issues, warnings } : { ok: true, value, warnings };
}

/** The issues of `more` at whose places `known` has none of their code. */
export function newIn(more: Issue[], known: Issue[]): Issue[] {
  const keyOf = ({ code, path }: Issue): string => JSON.stringify([code, path]);
  const keys = new Set(known.map(keyOf));
  return more.filter((issue) => !keys.has(keyOf(issue)));
}
