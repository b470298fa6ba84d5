/** What a client asks of the API server, and what it gets back. */
import type { Issue } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import type { Subresource, User } from '../model/strategy.js';
import type { Conflict } from './managed-fields/managers.js';
import type { Stored } from './store.js';

export type Verb = 'create' | 'update' | 'patch' | 'apply' | 'delete';
export type PatchType = 'strategic' | 'merge' | 'json';
export type PropagationPolicy = 'Background' | 'Foreground' | 'Orphan';

export interface Preconditions {
  uid?: string | undefined;
  resourceVersion?: string | undefined;
}

export interface Request {
  verb: Verb;
  resource: Partial<TypeMeta>;
  subresource?: Subresource | undefined;
  /** For a namespaced resource, the default is `default`. */
  namespace?: string | undefined;
  /** A create takes its name from the body. */
  name?: string | undefined;
  /** The object, or the patch. */
  body?: unknown;
  user?: User | undefined;
  dryRun?: boolean | undefined;

  /** The default is `kubeshape`. */
  fieldManager?: string | undefined;
  /** What an unknown field gets: a refusal (the default), a warning or nothing. An apply is always strict. */
  fieldValidation?: 'Strict' | 'Warn' | 'Ignore' | undefined;
  /** Of a patch. The default is `strategic`. */
  patchType?: PatchType | undefined;
  /** Of an apply. */
  force?: boolean | undefined;

  /** These three are of a delete. */
  preconditions?: Preconditions | undefined;
  propagationPolicy?: PropagationPolicy | undefined;
  gracePeriodSeconds?: number | undefined;

  /** The issues that do not keep the later stages from running. They are reported all the same, and nothing is stored. */
  ignores?: ((issue: Issue) => boolean) | undefined;
}

/** The `reason` of the `Status` with which a server refuses. */
export type Reason =
  | 'BadRequest'
  | 'Unauthorized'
  | 'Forbidden'
  | 'NotFound'
  | 'MethodNotAllowed'
  | 'AlreadyExists'
  | 'Conflict'
  | 'RequestEntityTooLarge'
  | 'UnsupportedMediaType'
  | 'Invalid'
  | 'InternalError';

export interface Success {
  ok: true;
  /** It shares its members with the store. */
  value: Stored;
  warnings: Issue[];
  created: boolean;
  /** The object is gone, and not only marked as deleted. */
  deleted: boolean;
}

/** Why a request is refused, beyond its issues. */
export interface Cause {
  reason: Reason;
  /** The write is refused for the state of its namespace. */
  namespace?: 'missing' | 'terminating';
  /** An apply is refused for these fields. */
  conflicts?: Conflict[];
}

export interface Refusal extends Cause {
  ok: false;
  issues: Issue[];
  warnings: Issue[];
}

export type Response = Success | Refusal;

export const DEFAULT_MANAGER = 'kubeshape';

/** The request that sends an object, or names it, as a client works it out from the object's own fields. */
export function requestFor(verb: Verb, object: unknown): Request {
  const { apiVersion, kind, metadata } = (object ?? {}) as Partial<Stored>;
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const resource = { apiVersion, kind } as TypeMeta;
  return { verb, resource, namespace: text(metadata?.namespace), name: text(metadata?.name), body: object };
}
