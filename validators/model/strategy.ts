/** What the server does to an object on its way to storage, beyond the facts of its schema. Only a cluster loads it. */
import type { GateName } from '../core/gates.js';
import type { Report, Where } from '../core/report.js';
import type { Server } from '../core/target.js';

/** What a strategy may know of the write in hand. */
export interface Occasion extends Server {
  /** The time, as the server writes it. */
  readonly now: string;
  enabled(this: void, gate: GateName): boolean;
  /** Whether another stored object has this among its `claims`. */
  isTaken(this: void, claim: string): boolean;
}

/** A relation that must hold between an object and the one that it replaces. Both have their defaults. */
export type Transition<T> = (object: T, old: T, at: Report) => void;

/** What no two objects can hold at once, such as `node port 30080`, and where this one says so. */
export type Claim = [claim: string, where: Where];

/**
 * The functions that return nothing edit their value, which is the cluster's own copy, and never `old`. It is as Go
 * writes it: no zero that Go omits, every struct that Go holds by value, and `null` for an empty list that Go writes.
 */
export interface Strategy<T = never> {
  /** Of any type: what the server computes once the type's plain defaults are in, and before those of its members. */
  defaults?(this: void, value: T, server: Server): void;

  /** Of a kind: its first status, and what is generated or allocated. The object is valid, and has its name and uid. */
  create?(this: void, object: T, occasion: Occasion): void;
  /** What an update takes over from the old object, or is allocated, before it is judged. It has the old status. */
  update?(this: void, object: T, old: T, occasion: Occasion): void;
  /** As `update`, for a write to the status subresource. */
  updateStatus?(this: void, object: T, old: T, occasion: Occasion): void;
  /** What else changes in an object that is marked as deleted. `grace` is the period that the caller asks for. */
  delete?(this: void, object: T, grace: number | undefined): void;

  /** They run after the rules of a create. */
  transitions?: Transition<T>[];
  statusTransitions?: Transition<T>[];
  /** Whether an update lets a fault at this place stand, though the old object did not have it. */
  excuses?(this: void, field: string, object: T, old: T, server: Server): boolean;

  /** The part of an object whose change raises its `generation`. A kind counts none while this gives nothing. */
  counted?(this: void, object: T, server: Server): unknown;
  claims?(this: void, object: T): Claim[];
  /** Whether something other than a finalizer keeps a deleted object stored. */
  lingers?(this: void, object: T): boolean;
  /** The dotted paths that an update neither changes nor owns. By default `status`, where that is a subresource. */
  beyondObject?: readonly string[];
  /** The dotted paths that a write to the status subresource neither changes nor owns. By default `spec`. */
  beyondStatus?: readonly string[];
  /** A replace creates the object if it is missing. */
  createsOnUpdate?: true;
  /** A replace must state the `resourceVersion`. */
  needsVersion?: true;
}

/** By the id of a definition, or a pattern of ids as in a correction. Several may speak of one type, each of other things. */
export type Strategies = Record<string, Strategy>;

/** An output type as a strategy has it. */
export type Editable<T> = T extends string ? T : T extends object ? { -readonly [K in keyof T]: Editable<T[K]> } : T;
