/**
 * What the server does to an object on its way to storage, beyond the facts of its schema. The names are those of the
 * strategies in upstream's registry. Only a cluster loads them.
 */
import type { GateName } from '../core/gates.js';
import type { IssueCode, PathKey } from '../core/issue.js';
import type { Report, Where } from '../core/report.js';
import type { Server } from '../core/target.js';

/** Who sends a request. */
export interface User {
  username: string;
  uid?: string;
  groups?: string[];
}

/** What a strategy may know of the request in hand. */
export interface RequestContext extends Server {
  /** The time, as the server writes it. */
  readonly now: string;
  readonly user: User | undefined;
  enabled(this: void, gate: GateName): boolean;
  /** Whether another stored object has this among its `allocations`. */
  isAllocated(this: void, name: string): boolean;
}

/** A relation that must hold between an object and the one that it replaces. Both have their defaults. */
export type UpdateRule<T> = (object: T, old: T, at: Report) => void;

/** What no two objects can hold at once, such as `node port 30080`, and the field that holds it. */
export type Allocation = [name: string, where: Where];

/**
 * How an object is updated, directly or through a subresource.
 *
 * Here and below, a function that returns nothing edits its first argument, which is the cluster's own copy. That has
 * been decoded but not yet validated, and is as Go writes it: without the zero values that Go omits, with every struct
 * that Go holds by value, and with `null` for an empty list that Go writes.
 */
export interface UpdateStrategy<T = never> {
  /** Of a subresource, the first release that serves it. */
  since?: number;
  /**
   * The dotted paths that an update neither changes nor owns. For the object itself the default is `status`, where that
   * is a subresource. For the status subresource it is `spec`.
   */
  resetFields?: readonly string[];
  /** What an update takes over from the old object, or is allocated. The `resetFields` are already the old ones. */
  prepareForUpdate?(this: void, object: T, old: T, context: RequestContext): void;
  /** Whether an update may have a fault that a create is refused for, though the old object did not have it. */
  allowsOnUpdate?(this: void, path: readonly PathKey[], code: IssueCode, object: T, old: T): boolean;
  /** They run after the rules that a create must meet. */
  validateUpdate?: UpdateRule<T>[];
}

export type Subresource = 'status' | 'scale' | 'finalize' | 'approval' | 'ephemeralcontainers' | 'resize';

export interface Strategy<T = never> extends UpdateStrategy<T> {
  /** Of any type: the defaults that are computed. They come after the type's plain defaults, and before its members'. */
  setDefaults?(this: void, value: T, server: Server): void;
  /** The first status, and what is generated or allocated. The object has its name and uid. */
  prepareForCreate?(this: void, object: T, context: RequestContext): void;
  /** What else changes in an object that is marked as deleted. `gracePeriod` is what the client asks for. */
  prepareForDelete?(this: void, object: T, gracePeriod: number | undefined, context: RequestContext): void;

  /** The parts of an object whose change raises its `generation`. It has no generation while this gives nothing. */
  generationFields?(this: void, object: T, server: Server): unknown;
  allocations?(this: void, object: T): Allocation[];
  /** The finalizers that an object has outside its metadata. */
  specFinalizers?(this: void, object: T): readonly string[] | undefined;
  /** An update creates the object if it is missing. */
  allowCreateOnUpdate?: true;
  /** Unless this is `false`, an update may leave out the `resourceVersion`. */
  allowUnconditionalUpdate?: false;
  /** What becomes of the dependents when a delete names no policy. Without this they are deleted in the background. */
  defaultPropagationPolicy?: 'Orphan';

  /** The `status` subresource needs an entry only where it departs from the plain one. */
  subresources?: { [Name in Subresource]?: UpdateStrategy<T> };
}

/** By the id of a definition, or a pattern of ids as in a correction. Several entries may each describe a part of one type. */
export type Strategies = Record<string, Strategy>;

/** An output type as a strategy has it. */
export type Editable<T> = T extends string ? T : T extends object ? { -readonly [K in keyof T]: Editable<T[K]> } : T;
