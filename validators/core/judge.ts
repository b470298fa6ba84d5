/** Runs the check of a kind on a whole object. */

import { toIssue, withoutEchoes } from './findings.js';
import type { Result } from './issue.js';
import type { KindFacts } from './kind-facts.js';
import { keyOf } from './report.js';
import { type Check, type Run, TooLarge } from './run.js';
import { type Fields, isObject } from './values.js';

/** A List may hold what many requests would. */
const LIST_BUDGET = 10;

export function judge<T>(run: Run, facts: KindFacts, check: Check, value: unknown): Result<T> {
  run.secret = facts.kind === 'Secret' || facts.kind === 'SecretList';
  if (facts.kind.endsWith('List')) run.budget *= LIST_BUDGET;
  let clean: unknown;
  try {
    // What else is wrong with an object of another kind is of no interest.
    const kind = isObject(value) && value['kind'];
    if (typeof kind !== 'string' || kind === '' || kind === facts.kind) clean = check.call(run, value);
    else run.oneOf('kind', kind, [facts.kind], 'field');
    if (isObject(value)) requireIdentity(run, facts, value);
    else if (value === null || value === undefined) run.report('decode', [], 'type', `must be an object, not ${value}`);
  } catch (error) {
    abandon(run, error);
  }
  const warnings = run.warnings.length > 0 ? run.warnings.map(toIssue) : [];
  if (run.faults.length > 0) return { ok: false, issues: withoutEchoes(run.faults).map(toIssue), warnings };
  return { ok: true, value: (run.withheld ? restored(run, value, clean) : clean) as T, warnings };
}

function requireIdentity(run: Run, facts: KindFacts, object: Fields): void {
  if (object['apiVersion'] == null) run.report('field', 'apiVersion', 'required', `is required: "${facts.apiVersion}"`);
  if (object['kind'] == null) run.report('field', 'kind', 'required', `is required: "${facts.kind}"`);
}

/** Turns an exception, ours or one from a getter in the value, into an issue near where it arose. */
function abandon(run: Run, error: unknown): void {
  const steps = run.pathTo([]).slice(0, 8);
  if (error instanceof TooLarge || error instanceof RangeError) {
    const message = error instanceof TooLarge ? error.message : 'is too large or too deeply nested to check';
    run.faults.push({ steps, code: 'too-large', message, stage: 'decode' });
  } else {
    const cause = error instanceof Error ? `: ${error.message}` : '';
    run.faults.push({ steps, code: 'type', message: `could not be read${cause}`, stage: 'decode' });
  }
}

/** Gives back the fields that were kept from the rules. Every object above one of them is already a copy. */
function restored({ withheld = [], changes }: Run, original: unknown, clean: unknown): unknown {
  if (changes === withheld.length) return original;
  for (const { steps, value } of withheld) {
    const keys = steps.map(keyOf);
    const parent = keys.slice(0, -1).reduce((object, key) => (object as Fields | undefined)?.[key], clean);
    if (isObject(parent)) parent[keys.at(-1)!] = value;
  }
  return clean;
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
    const next = minor < since ? '' : advice || '; it has no successor';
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
