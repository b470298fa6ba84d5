/** The validators of one kind. */
import { ValidationError } from './issue.js';
import { judge } from './judge.js';
import type { KindFacts, TypeMeta } from './kind-facts.js';
import { type Check, Run } from './run.js';
import { NEWEST, Target } from './target.js';
import { type ParseOptions, type PartValidator, partValidator } from './validator.js';
import { deepCopy, type Fields, isObject } from './values.js';

export type { PartValidator };

export interface Validator<T extends TypeMeta> extends PartValidator<T> {
  readonly apiVersion: T['apiVersion'];
  readonly kind: T['kind'];
}

/** A value as `create` takes it: its lists may be readonly, and an optional field may be `undefined`. */
export type Given<T> = T extends string | number | boolean | null | undefined
  ? T
  : T extends readonly (infer Item)[]
    ? readonly Given<Item>[]
    : T extends object
      ? { readonly [K in keyof T]: Given<T[K]> | ({} extends Pick<T, K> ? undefined : never) }
      : T;

type KeysOf<F> = F extends object ? keyof F : never;
type OptionalIn<F> = F extends object ? { [K in keyof F]-?: {} extends Pick<F, K> ? K : never }[keyof F] : never;
type At<F, K> = F extends object ? F[K & keyof F] : never;

/** `T`, widened wherever `F` has the type of a reply's field, which is an open enum or may be `null` or absent. Those are left to the run. */
type WithReplies<T, F> = unknown extends T
  ? unknown
  :
      | (T extends readonly (infer Item)[]
          ? readonly WithReplies<Item, At<F, number>>[]
          : T extends object
            ? { readonly [K in keyof T as Exclude<K, OptionalIn<F>>]: WithReplies<T[K], At<F, K>> } & {
                readonly [K in keyof T & OptionalIn<F>]?: WithReplies<T[K], At<F, K>>;
              } & { readonly [K in Exclude<KeysOf<F>, keyof T>]?: never }
            : T)
      | (string extends F ? ([Extract<F, T & string>] extends [never] ? never : string) : never)
      | ([NonNullable<F>] extends [never] ? never : Extract<F, null>);

type Unidentified<T> = { [K in keyof T as Exclude<K, keyof TypeMeta>]: T[K] };

/** What else `create` takes of the fields `F`. For a plain literal it is nothing, or an editor would show no hover text in it. */
type Leniently<T, F> = [F] extends [T]
  ? never
  : [F] extends [Given<T>]
    ? Given<T>
    : [F] extends [WithReplies<T, F>]
      ? F
      : never;

export type Create<T extends TypeMeta> = <const F = never>(
  this: void,
  fields: Omit<T, keyof TypeMeta> | Leniently<Unidentified<T>, F>,
  options?: ParseOptions,
) => T;

export interface PatchValidator<T extends TypeMeta> extends Validator<T> {
  /** Fills in `apiVersion` and `kind`, then parses. Parts of a reply can go in as they are. */
  create: Create<T>;
}

export interface InputValidator<T extends TypeMeta, Live> extends PatchValidator<T> {
  /**
   * A reply, or an item of a list reply, as a copy to send again: without `status` and the metadata that the server
   * owns. It keeps `resourceVersion`, so that a replace fails if the object has changed since.
   */
  toInput(this: void, live: Omit<Live, keyof TypeMeta>): T;
  /** The output type, for the compiler alone. */
  readonly '~output'?: Live;
}

/** The validators of a kind that a server stores also say where. */
export interface Stored<Plural extends string = string, Namespaced extends boolean = boolean> {
  /** Its name in URLs and in RBAC rules. */
  readonly plural: Plural;
  readonly namespaced: Namespaced;
}

/** An apply patch for the status subresource of the kind whose Patch type is `Patch`. */
export type StatusPatch<Patch extends TypeMeta, Status> = Pick<Patch, keyof TypeMeta | (keyof Patch & 'metadata')> & {
  status?: Status;
};

export interface WithStatus<T extends TypeMeta> {
  /** For an apply patch to the status subresource. */
  readonly status: PatchValidator<T>;
}

/** What a validator is made of, for those that are put together from others. */
export interface Internals {
  facts: KindFacts;
  check: Check;
}

const INTERNALS = /* @__PURE__ */ Symbol('internals');

export const internalsOf = (validator: unknown): Internals => (validator as { [INTERNALS]: Internals })[INTERNALS];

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
export function outputValidator(facts: KindFacts, check: Check, pinned?: number): Validator<TypeMeta> {
  const { apiVersion, kind, plural, namespaced } = facts;
  const validator = {
    apiVersion,
    kind,
    ...(plural && { plural, namespaced }),
    ...partValidator<TypeMeta>(`${apiVersion} ${kind}`, check, facts, pinned),
    [INTERNALS]: { facts, check },
  };
  return validator;
}

export function patchValidator(facts: KindFacts, check: Check, pinned?: number): PatchValidator<TypeMeta> {
  const validator = outputValidator(facts, check, pinned);
  const { apiVersion, kind, parse } = validator;
  return {
    ...validator,
    create: (fields, options) => parse({ apiVersion, kind, ...(fields as object) }, options),
  };
}

/** `status` is the check of an apply patch for the status subresource. */
export function inputValidator(
  facts: KindFacts,
  check: Check,
  pinned?: number,
  status?: Check,
): InputValidator<TypeMeta, TypeMeta> {
  const { apiVersion, kind } = facts;
  function toInput(live: Fields): TypeMeta {
    const run = new Run(new Target(NEWEST), 'convert');
    const result = judge<TypeMeta>(run, check, { apiVersion, kind, ...asOurs(live) }, facts);
    if (result.ok) return deepCopy(result.value);
    throw new ValidationError(`${apiVersion} ${kind}`, result.issues);
  }
  return {
    ...patchValidator(facts, check, pinned),
    toInput,
    ...(status && { status: patchValidator(facts, status, pinned) }),
  };
}

/** An object without the metadata that the server owns. */
export function asOurs(live: Fields): Fields {
  if (!isObject(live)) return {};
  const { metadata, items } = live;
  const owned = isObject(metadata) && Object.entries(metadata).filter(([key]) => !SERVER_OWNED.includes(key));
  return {
    ...live,
    ...(owned && { metadata: Object.fromEntries(owned) }),
    ...(Array.isArray(items) && { items: items.map((item: Fields) => (isObject(item) ? asOurs(item) : item)) }),
  };
}
