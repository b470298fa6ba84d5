import type { Run } from './run.js';

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** What a validator knows about its kind. Releases are minor versions. */
export interface KindFacts extends TypeMeta {
  /** Absent for a kind that is not stored: a List, a subresource. */
  namespaced?: boolean;
  /** Its name in URLs and in RBAC rules. */
  plural?: string;
  /** The first release that can serve it, if that is later than the first that we know. */
  since?: number;
  /** The first release that cannot serve it under any flag. */
  before?: number;
  introduced?: number;
  deprecated?: number;
  /** The first release that does not serve it by default. It may be a plan. */
  removed?: number;
  /** What upstream names as its replacement, which may be gone in turn. */
  replacement?: TypeMeta;
  /** The apiVersion to move to today. */
  successor?: string;
  /** A server offers it only when a flag turns it on. */
  optIn?: true;
  /** Its rules are not written. */
  unchecked?: true;
  /** What its author tells the users of a deprecated custom kind. */
  warning?: string;
}

/** Says whether the target release serves a kind, and reports what its user should know. */
export function checkServed(run: Run, facts: KindFacts): boolean {
  const { since = 0, before = Infinity, deprecated = Infinity, removed = Infinity, successor, optIn, warning } = facts;
  const { minor } = run;
  if (facts.unchecked && run.judging) {
    run.warn([], 'unchecked', `only the structure of ${facts.apiVersion} ${facts.kind} is checked, not its rules`);
  }
  if (minor >= since && minor < Math.min(before, deprecated, removed) && !optIn && !warning) return true;

  const subject = `${facts.apiVersion} ${facts.kind}`;
  const advice = successor ? `; use ${successor}` : '';
  if (minor < since || minor >= before) {
    const history = minor < since ? `exists from 1.${since}` : `was removed in 1.${removed}`;
    const next =
      minor < since ? '' : successor ? `${advice}, to which "kubeshape migrate" moves it` : '; it has no successor';
    run.report('decode', 'apiVersion', 'unavailable-kind', `${subject} ${history}, and you target 1.${minor}${next}`);
    return false;
  }
  if (minor >= removed) {
    run.warn(
      'apiVersion',
      'disabled',
      `${subject} was removed in 1.${removed}; 1.${minor} serves it only by a flag${advice}`,
    );
  } else if (minor >= deprecated || before < Infinity) {
    const end = removed < Infinity ? `, and is not served from 1.${removed}` : '';
    run.warn('apiVersion', 'deprecated', `${subject} is deprecated${end}${advice}`);
  }
  if (warning) run.warn('apiVersion', 'deprecated', warning);
  if (optIn) run.warn('apiVersion', 'disabled', `${subject} is served only where a flag turns it on`);
  return true;
}

/** `apps` of `apps/v1`, and nothing of `v1`. */
export const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
