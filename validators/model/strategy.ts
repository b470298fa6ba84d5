/** What the server does to an object on its way to storage, beyond the facts of its schema. Only a cluster loads it. */
import type { Report } from '../core/report.js';
import type { Server } from '../core/target.js';

/** What a strategy may know of the write in hand. */
export interface Write extends Report {
  /** The time, as the server writes it. */
  readonly now: string;
  /** Values stay out of messages. */
  readonly secret: boolean;
  /** Whether another stored object has this among its `claims`. */
  isTaken(claim: string): boolean;
}

/** A relation that must hold between an object and the one that it replaces. Both have their defaults. */
export type Transition<T> = (object: T, old: T, at: Write) => void;

/**
 * The functions that return nothing edit their value, which is the cluster's own copy, and never `old`. It is written
 * as Go writes it: no `null`, no zero that Go omits, and every struct that Go holds by value, if only as `{}`.
 */
export interface Strategy<T = never> {
  /** Of any type: what the server computes once the type's plain defaults are in, and before those of its members. */
  defaults?(this: void, value: T, server: Server): void;

  /** Of a kind: its first status, and what is generated or allocated. The object is valid, and has its name and uid. */
  create?(this: void, object: T, at: Write): void;
  /** What an update takes over from the old object, or is allocated, before it is judged. It has the old status. */
  update?(this: void, object: T, old: T, at: Write): void;
  /** As `update`, for a write to the status subresource. All but its status and metadata is the old object's. */
  updateStatus?(this: void, object: T, old: T, at: Write): void;
  /** They run after the rules of a create, and may `overlook` what an update does not check. */
  transitions?: Transition<T>[];
  statusTransitions?: Transition<T>[];

  /** The part of an object whose change raises its `generation`. A kind without it counts none. */
  counted?(this: void, object: T, server: Server): unknown;
  /** What no two objects can hold at once, such as `nodePort 30080`. */
  claims?(this: void, object: T): string[];
  /** The top-level fields that no manager owns by a write to the object. By default `status`, if that is a subresource. */
  unowned?: readonly string[];
  /** The same for a write to the status subresource, as dotted paths. By default `spec`. Their changes are ignored too. */
  unownedByStatus?: readonly string[];
  /** A replace creates the object if it is missing. */
  createsOnUpdate?: true;
  /** A replace must state the `resourceVersion`. */
  needsVersion?: true;
}

/** By the id of a definition, or a pattern of ids as in a correction. Several may speak of one type. */
export type Strategies = Record<string, Strategy>;
