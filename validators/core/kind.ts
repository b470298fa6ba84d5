/** The validators of one kind. */

import { type Issue, type PathKey, type Result, ValidationError } from './issue.js';
import { judge } from './judge.js';
import { checkServed, type KindFacts } from './kind-facts.js';
import { type Check, Run } from './run.js';
import { NEWEST, type Options, Target, targetOf } from './target.js';
import { deepCopy, type Fields, isObject } from './values.js';

/** Standard Schema v1: https://standardschema.dev */
export interface StandardProps<T> {
  readonly version: 1;
  readonly vendor: string;
  readonly validate: (
    value: unknown,
  ) =>
    | { readonly value: T; readonly issues?: undefined }
    | { readonly issues: readonly (Issue & { readonly path: readonly PathKey[] })[] };
  readonly types?: { readonly input: T; readonly output: T } | undefined;
}

export interface Validator<T extends { apiVersion: string; kind: string }> {
  readonly apiVersion: T['apiVersion'];
  readonly kind: T['kind'];
  /** The server's verdict. `value` has the declared type, and is a cleaned copy only where it has to be. */
  validate(this: void, value: unknown, options?: Options): Result<T>;
  /** The value, as `validate` gives it. Throws a `ValidationError` if there are issues. */
  parse(this: void, value: unknown, options?: Options): T;
  /** Whether the value, written out as a literal, would compile as the type. Limits and rules play no part. */
  is(this: void, value: unknown): value is T;
  readonly '~standard': StandardProps<T>;
}

export interface PatchValidator<T extends { apiVersion: string; kind: string }> extends Validator<T> {
  /** Fills in `apiVersion` and `kind`, then parses. */
  create(this: void, fields: Omit<T, 'apiVersion' | 'kind'>, options?: Options): T;
}

export interface InputValidator<T extends { apiVersion: string; kind: string }, Live> extends PatchValidator<T> {
  /**
   * A reply, or an item of a list reply, as something to send again: without `status` and the metadata that the
   * server owns. It keeps `resourceVersion`, so that a replace fails if the object has changed since.
   */
  toInput(this: void, live: Omit<Live, 'apiVersion' | 'kind'>): T;
}

type Any = { apiVersion: string; kind: string };

/** What a validator is made of, for those that are put together from others. */
export interface Parts {
  facts: KindFacts;
  check: Check;
}

const PARTS = /* @__PURE__ */ Symbol('parts');

export const partsOf = (validator: unknown): Parts => (validator as { [PARTS]: Parts })[PARTS];

const SERVER_OWNED = [
  'uid',
  'selfLink',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
];

/** `pinned` is the release to judge by when the caller names none. */
export function outputValidator(facts: KindFacts, check: Check, pinned?: number): Validator<Any> {
  const { apiVersion, kind } = facts;
  const newest = new Target(pinned ?? Math.min(NEWEST, (facts.removed ?? Infinity) - 1));

  function validate(value: unknown, options?: Options): Result<Any> {
    const run = new Run(targetOf(options, newest));
    checkServed(run, facts);
    return judge(run, run.faults.length > 0 ? (given) => given : check, value, facts);
  }

  const validator: Validator<Any> = {
    apiVersion,
    kind,
    validate,
    parse(value, options) {
      const result = validate(value, options);
      if (result.ok) return result.value;
      throw new ValidationError(`${apiVersion} ${kind}`, result.issues);
    },
    is(value): value is Any {
      const result = judge(new Run(newest, 'guard'), check, value, facts);
      return result.ok && result.value === value;
    },
    '~standard': {
      version: 1,
      vendor: 'kubeshape',
      validate(value) {
        const result = validate(value);
        return result.ok ? { value: result.value } : { issues: result.issues };
      },
    },
  };
  return Object.assign(validator, { [PARTS]: { facts, check } });
}

export function patchValidator(facts: KindFacts, check: Check, pinned?: number): PatchValidator<Any> {
  const validator = outputValidator(facts, check, pinned);
  const { apiVersion, kind, parse } = validator;
  return { ...validator, create: (fields, options) => parse({ apiVersion, kind, ...fields }, options) };
}

export function inputValidator(facts: KindFacts, check: Check, pinned?: number): InputValidator<Any, Any> {
  const { apiVersion, kind } = facts;
  function toInput(live: Fields): Any {
    const result = judge<Any>(
      new Run(new Target(NEWEST), 'convert'),
      check,
      { apiVersion, kind, ...asOurs(live) },
      facts,
    );
    if (result.ok) return deepCopy(result.value);
    throw new ValidationError(`${apiVersion} ${kind}`, result.issues);
  }
  return { ...patchValidator(facts, check, pinned), toInput };
}

function asOurs(live: Fields): Fields {
  if (!isObject(live)) return {};
  const { metadata, items } = live;
  const owned = isObject(metadata) && Object.entries(metadata).filter(([key]) => !SERVER_OWNED.includes(key));
  return {
    ...live,
    ...(owned && { metadata: Object.fromEntries(owned) }),
    ...(Array.isArray(items) && { items: items.map((item: Fields) => (isObject(item) ? asOurs(item) : item)) }),
  };
}
