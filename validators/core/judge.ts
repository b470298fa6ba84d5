/** Runs a check on a whole value, and makes a result of what it found. */

import { dropCascading, type Finding, issuesOf } from './findings.js';
import type { Result } from './issue.js';
import type { KindFacts } from './kind-facts.js';
import { keyOf, type Step } from './report.js';
import { type Check, type Run } from './run.js';
import { type Fields, isObject, mapMembers } from './values.js';

/** A List may hold what many requests would. */
const LIST_BUDGET = 10;
const NO_SECRETS: readonly unknown[] = [];

/** `kind` is given where the value is to be an object of that kind. */
export function judge<T>(run: Run, check: Check, value: unknown, kind?: KindFacts): Result<T> {
  if (kind) {
    run.secret = kind.kind === 'Secret' || kind.kind === 'SecretList';
    if (kind.kind.endsWith('List')) run.budget *= LIST_BUDGET;
  }
  const { asked, minor } = run.target;
  if (asked > minor) run.warn([], 'unchecked', `is judged as by 1.${minor}, since kubeshape does not know 1.${asked}`);
  const clean = attempt(run, check, value, kind);
  const secrets = run.secret ? [value] : NO_SECRETS;
  const warnings = run.warnings.length > 0 ? issuesOf(run.warnings, secrets) : [];
  if (run.faults.length === 0) {
    const whole = run.withheld ? restored(run, value, clean) : clean;
    return { ok: true, value: (run.untyped ? without(whole, run.untyped) : whole) as T, warnings };
  }
  const faults = dropCascading(run.faults);
  for (const gate of run.closedGates ?? []) {
    const trial = run.trial(run.target.with(gate));
    attempt(trial, check, value, kind);
    nameGate(faults, trial.faults, gate);
  }
  return { ok: false, issues: issuesOf(faults, secrets), warnings };
}

function attempt(run: Run, check: Check, value: unknown, facts: KindFacts | undefined): unknown {
  try {
    const clean = facts ? checkAsKind(run, check, value, facts) : check.call(run, value);
    if (clean === undefined && run.faults.length === 0)
      run.report('decode', [], 'type', `must not be ${String(value)}`);
    return clean;
  } catch (error) {
    abandon(run, error, value);
    return undefined;
  }
}

export function checkAsKind(run: Run, check: Check, object: unknown, { apiVersion, kind }: KindFacts): unknown {
  if (!isObject(object)) return check.call(run, object);
  const given = object['kind'];
  // What else is wrong with an object of another kind is of no interest.
  const isOther =
    given !== kind && typeof given === 'string' && given !== '' && !run.oneOf('kind', given, [kind], 'field');
  const clean = isOther ? undefined : check.call(run, object);
  if (object['apiVersion'] == null) run.report('field', 'apiVersion', 'required', `is required: "${apiVersion}"`);
  if (given == null) run.report('field', 'kind', 'required', `is required: "${kind}"`);
  return clean;
}

/** Marks the faults at whose places nothing is wrong once the gate is on. */
function nameGate(faults: Finding[], withGate: Finding[], gate: string): void {
  const placeOf = ({ steps }: Finding): string => JSON.stringify(steps);
  const remaining = new Set(withGate.map(placeOf));
  for (const fault of faults) {
    if (fault.gate !== undefined || remaining.has(placeOf(fault))) continue;
    fault.gate = gate;
    fault.message += ` (the feature gate ${gate} would allow it)`;
  }
}

/** Turns an exception into an issue near where it arose. */
function abandon(run: Run, error: unknown, value: unknown): void {
  const cause = error instanceof Error ? `: ${error.message}` : '';
  // By name, since a check from the CommonJS copy of the package has its own class.
  const [code, message] =
    error instanceof Error && error.name === 'TooLarge'
      ? (['too-large', error.message] as const)
      : error instanceof RangeError
        ? (['too-large', 'is too large or too deeply nested to check'] as const)
        : isReadable(value)
          ? ([
              'internal',
              `was not judged, by a fault in kubeshape; please report it${run.secret ? '' : cause}`,
            ] as const)
          : (['type', `could not be read${cause}`] as const);
  run.faults.push({ steps: run.pathTo([]).slice(0, 8), code, message, stage: 'decode' });
  run.closedGates = undefined;
}

/** Reading a value can throw: it may have getters, or be a revoked proxy. */
export function isReadable(root: unknown): boolean {
  const seen = new Set([root]);
  try {
    for (const value of seen) {
      if (Array.isArray(value) || isObject(value)) for (const member of Object.values(value)) seen.add(member);
    }
    return true;
  } catch {
    return false;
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

/** A value without the items at some paths. */
function without(value: unknown, paths: Step[][]): unknown {
  if (paths.length === 0) return value;
  if (paths.some((path) => path.length === 0)) return undefined;
  const below = (key: string | number): Step[][] =>
    paths.flatMap(([step, ...rest]) => (keyOf(step!) === key ? [rest] : []));
  const changed = mapMembers(value, (member, key) => without(member, below(key)));
  return Array.isArray(changed) ? changed.filter((item) => item !== undefined) : changed;
}
