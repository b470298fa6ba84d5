/** Validates an object of any kind, chosen by its `apiVersion` and `kind`. */

import type { Cel } from './cel.js';
import { toIssue } from './findings.js';
import { type Issue, type Result, UsageError } from './issue.js';
import { isReadable, judge } from './judge.js';
import { checkServed, type KindFacts } from './kind-facts.js';
import { checkOptions, type OptionNames } from './options.js';
import { type Check, Run } from './run.js';
import { NEWEST, type Options, Target, targetFor, targetOf } from './target.js';
import { unknownKind } from './unknown-kind.js';
import { type Fields, isObject } from './values.js';
import { show, typeOf } from './wording.js';

export type Shape = 'input' | 'patch' | 'output';

export type { Options };

export interface AnyKindOptions<S extends Shape = Shape> extends Options {
  /** What the object is meant as. The default is `input`. */
  as?: S | undefined;
}

export const ANY_KIND_OPTIONS: OptionNames<AnyKindOptions> = { kubernetes: true, featureGates: true, as: true };

export interface KnownKind {
  facts: KindFacts;
  check(shape: Shape): Check;
}

export type AnyKindValidator = (value: unknown, options?: AnyKindOptions) => Result<unknown>;

export function settingsOf(options?: AnyKindOptions, fallback?: Target): { target: Target; shape: Shape } {
  const shape = options?.as ?? 'input';
  if (shape !== 'input' && shape !== 'patch' && shape !== 'output') {
    throw new UsageError(`"as" must be input, patch or output, not ${show(shape)}`);
  }
  return { target: targetOf(options, fallback), shape };
}

/** Of two kinds with one `apiVersion` and `kind`, the later one counts. `fallback` serves a caller who names no target. */
export function anyKindValidator(
  kinds: readonly KnownKind[],
  cel?: () => Cel,
  fallback = targetFor(NEWEST),
): AnyKindValidator {
  const byName = new Map<unknown, Map<unknown, KnownKind>>();
  for (const known of kinds) {
    const { apiVersion, kind } = known.facts;
    byName.set(kind, (byName.get(kind) ?? new Map<unknown, KnownKind>()).set(apiVersion, known));
  }

  function validate(value: unknown, target: Target, shape: Shape): Result<unknown> {
    if (!isObject(value))
      return refusal({ steps: [], code: 'type', message: `must be an object, not ${typeOf(value)}` });
    const { apiVersion, kind } = value;
    if (kind === 'List' && apiVersion === 'v1') return validateList(value, target, shape);
    const known = byName.get(kind)?.get(apiVersion);
    if (!known)
      return refusal(
        ...unknownKind(
          value,
          kinds.map(({ facts }) => facts),
          target.minor,
        ),
      );
    const run = new Run(target);
    run.cel = cel;
    if (!checkServed(run, known.facts)) return refusal(...run.faults);
    return judge(run, known.check(shape), value, known.facts);
  }

  /** No server is ever sent a List of mixed kinds: kubectl sends its items one by one. */
  function validateList(list: Fields, target: Target, shape: Shape): Result<unknown> {
    const { items } = list;
    if (!Array.isArray(items)) {
      return refusal({ steps: ['items'], code: 'required', message: 'is required in a List, and must be a list' });
    }
    const results = Array.from(items, (item: unknown) => validate(item, target, shape));
    const gathered = (found: (result: Result<unknown>) => Issue[]): Issue[] =>
      results.flatMap((result, i) => found(result).map((issue) => withinItem(issue, i)));
    const warnings = gathered((result) => result.warnings);
    const issues = gathered((result) => (result.ok ? [] : result.issues));
    if (issues.length > 0) return { ok: false, issues, warnings };
    const clean = results.map((result) => result.ok && result.value);
    return {
      ok: true,
      value: clean.every((item, i) => item === items[i]) ? list : { ...list, items: clean },
      warnings,
    };
  }

  return (value, options) => {
    const { target, shape } = settingsOf(options, fallback);
    try {
      return validate(value, target, shape);
    } catch (error) {
      if (!isReadable(value)) return refusal({ steps: [], code: 'type', message: 'could not be read' });
      if (!(error instanceof RangeError)) throw error;
      return refusal({ steps: [], code: 'too-large', message: 'is nested too deeply, or contains itself' });
    }
  };
}

/** An `anyKindValidator` to hand to users, which refuses unknown options. */
export function publicValidator(...parts: Parameters<typeof anyKindValidator>): AnyKindValidator {
  const validate = anyKindValidator(...parts);
  return (value, options) => {
    checkOptions(options, ANY_KIND_OPTIONS);
    return validate(value, options);
  };
}

function withinItem(issue: Issue, index: number): Issue {
  return {
    ...issue,
    path: ['items', index, ...issue.path],
    field: `items[${index}]${issue.field && `.${issue.field}`}`,
  };
}

function refusal(...faults: Parameters<typeof toIssue>[0][]): Result<never> {
  return { ok: false, issues: faults.map(toIssue), warnings: [] };
}
