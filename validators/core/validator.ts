/** What every validator has, be it of a kind, of a part of one, or of a user's schema. */

import { type Issue, type Result, ValidationError } from './issue.js';
import { judge } from './judge.js';
import { checkServed, type KindFacts } from './kind-facts.js';
import { checkOptions, type OptionNames } from './options.js';
import { type Check, Run } from './run.js';
import { NEWEST, OPTIONS, type Options, targetFor, targetOf } from './target.js';

/** Standard Schema v1: https://standardschema.dev */
export interface StandardProps<T> {
  readonly version: 1;
  readonly vendor: string;
  readonly validate: (
    value: unknown,
  ) =>
    | { readonly value: T; readonly issues?: undefined }
    | { readonly issues: readonly (Issue & { readonly path: readonly (string | number)[] })[] };
  readonly types?: { readonly input: T; readonly output: T } | undefined;
}

export interface ParseOptions extends Options {
  /** Hears each warning. */
  onWarning?: ((warning: Issue) => void) | undefined;
}

const PARSE_OPTIONS: OptionNames<ParseOptions> = { kubernetes: true, featureGates: true, onWarning: true };

export interface PartValidator<T> {
  /** The server's verdict. `value` has the declared type, and is a cleaned copy only where it has to be. */
  validate(this: void, value: unknown, options?: Options): Result<T>;
  /**
   * The value, as `validate` gives it. Throws a `ValidationError` if there are issues, or if the value would mean
   * something else than what was given, as a patch does without its `null`.
   */
  parse(this: void, value: unknown, options?: ParseOptions): T;
  /** Whether the value, written out as a literal, would compile as the type. Limits and rules play no part. */
  is(this: void, value: unknown): value is T;
  readonly '~standard': StandardProps<T>;
}

/** The type that a validator checks. */
export type Infer<V> = V extends PartValidator<infer T> ? T : never;

/** `subject` names the value in an error. `pinned` is the release to judge by when the caller names none. */
export function partValidator<T>(subject: string, check: Check, kind?: KindFacts, pinned?: number): PartValidator<T> {
  const fallback = targetFor(pinned ?? Math.min(NEWEST, (kind?.removed ?? Infinity) - 1));

  function verdictOn(value: unknown, options?: Options): Result<T> {
    const run = new Run(targetOf(options, fallback));
    return judge(run, !kind || checkServed(run, kind) ? check : (given) => given, value, kind);
  }

  /** For a caller who gets nothing but the value. */
  function lossless(result: Result<T>): Result<T> {
    const losses = result.ok ? result.warnings.filter(({ code }) => code === 'data-loss') : [];
    return losses.length > 0 ? { ok: false, issues: losses, warnings: [] } : result;
  }

  return {
    validate(value, options) {
      checkOptions(options, OPTIONS);
      return verdictOn(value, options);
    },
    parse(value, options) {
      checkOptions(options, PARSE_OPTIONS);
      const result = lossless(verdictOn(value, options));
      for (const warning of result.warnings) options?.onWarning?.(warning);
      if (result.ok) return result.value;
      throw new ValidationError(subject, result.issues);
    },
    is(value): value is T {
      const result = judge(new Run(fallback, 'guard'), check, value, kind);
      return result.ok && result.value === value;
    },
    '~standard': {
      version: 1,
      vendor: 'kubeshape',
      validate(value) {
        const result = lossless(verdictOn(value));
        return result.ok ? { value: result.value } : { issues: result.issues };
      },
    },
  };
}
