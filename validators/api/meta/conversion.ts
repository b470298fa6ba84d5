/** What a conversion between API versions is made of. */
import type { Draft } from './draft.js';

/** By the pattern of an object, such as `spec.rules[].http`, something about each of its fields. */
type ByField<T> = Readonly<Record<string, Readonly<Record<string, T>>>>;

/** One change in the history of some kinds. Between two versions on the same side of it, it plays no part. */
export interface Change {
  kinds: readonly string[];
  /** Every `apiVersion` before the change. */
  from: readonly string[];
  /** Every `apiVersion` after it. */
  to: readonly string[];
  /** The new place of each field that was renamed or relocated. */
  moves?: ByField<string>;
}

/** Its parts apply in the order in which they stand here, after the moves. */
export interface Conversion extends Change {
  /** The old defaults, which must now be written out. */
  keeps?: ByField<unknown>;
  /** The fields that are gone, each with the reason. */
  drops?: ByField<string>;
  /** Does what data cannot say. */
  convert?(object: Draft): void;
  /** Undoes `convert`, before the moves are undone. A `convert` without it leads one way only. */
  revert?(object: Draft): void;
}

export const versionsOf = (group: string, ...versions: string[]): string[] =>
  versions.map((version) => `${group}/${version}`);
