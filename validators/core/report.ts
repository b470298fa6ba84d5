import type { Cel } from './cel.js';
import type { Particulars } from './findings.js';
import type { Format } from './format.js';
import type { IssueCode, PathKey, WarningCode } from './issue.js';
import type { Server } from './target.js';

/** A map's key, which the server writes in brackets: `limits[cpu]`. */
export interface Entry {
  readonly entry: string;
}

export const entry = (key: string): Entry => ({ entry: key });

export type Step = PathKey | Entry;

export const keyOf = (step: Step): PathKey => (typeof step === 'object' ? step.entry : step);

/** A place, relative to the value that a rule was given. `[]` is that value itself. */
export type Where = Step | readonly Step[];

/**
 * A relation that must hold within a value. It gets data that has its declared type, with nulls removed and without
 * the fields that the target release drops, but not defaulted. It changes nothing and reports every fault.
 * Reading an unknown value ends it, up to the nearest `apply`, `in` or `each`.
 */
export type Rule<T> = (value: T, at: Report) => void;

/** How a rule speaks. Messages continue the field's name: "must be…", "is not allowed with…". */
export interface Report extends Server {
  /** No field has been found wrong in itself so far, so the data holds no stand-in for a faulty value. */
  readonly wellFormed: boolean;
  /** So much has been checked that the object may be too large for something. */
  readonly mayBeLarge: boolean;
  /** Values stay out of messages. */
  readonly secret: boolean;
  readonly cel: (() => Cel) | undefined;

  /** Whether a field at or below this place was taken out: its feature gate is off, or its type had no room for it. */
  dropped(where: Where): boolean;

  /** Refuses the object. The methods below word the common cases. */
  refuse(where: Where, code: IssueCode, message: string, details?: Particulars): void;
  warn(where: Where, code: WarningCode, message: string, details?: Particulars): void;

  /** The server does not look at or below these places, so a fault there, found earlier or later, is only warned of. */
  overlook(places: readonly Where[]): void;

  invalid(where: Where, message: string): void;
  forbidden(where: Where, message: string): void;
  /** `when` completes "is required": "when `type` is Localhost". */
  required(where: Where, when?: string): void;
  duplicate(where: Where, value: unknown): void;
  /** `noun` is what the name should refer to: "volume". */
  notFound(where: Where, noun: string, name: string, known: Iterable<string>): void;

  /** Refuses the key of a map's entry, which is not of the format. */
  badKey(where: Where, format: Format): void;

  /** Warns of a value that is not of the format. */
  advise(where: Where, value: string, format: Format): void;

  /** These three check the value, refuse it if they must, and say whether it passed. */
  format(where: Where, value: string, format: Format): boolean;
  oneOf(where: Where, value: string, allowed: readonly string[]): boolean;
  range(where: Where, value: number, min: number, max?: number): boolean;

  /** Applies a rule to the value in hand, so that an unknown value ends that rule and not its caller. */
  apply<T>(rule: Rule<T>, value: T): void;
  apply<T, C>(rule: (value: T, at: Report, context: C) => void, value: T, context: C): void;
  /** Applies a rule to a child, if it is there. `context` is the rule's third argument. */
  in<T>(key: Step, value: T | undefined, rule: Rule<T>): void;
  in<T, C>(key: Step, value: T | undefined, rule: (value: T, at: Report, context: C) => void, context: C): void;
  /** Applies a rule to every item of a child list, if it is there. */
  each<T>(key: Step, items: readonly T[] | undefined, rule: Rule<T>): void;
  each<T, C>(
    key: Step,
    items: readonly T[] | undefined,
    rule: (item: T, at: Report, context: C) => void,
    context: C,
  ): void;
}

/** Runs a step at the place of a child, whatever is there. It is for code that moves values, and judges none. */
export const within = (at: Report, key: Step, step: () => void): void => at.in(key, true, step);
