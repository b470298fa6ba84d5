import type { Format } from './format.js';
import type { GateName } from './gates.js';
import type { Server } from './target.js';

/** The releases from `since` up to but without `before`, as minor versions. A missing end is open. */
export interface Span {
  readonly since?: number;
  readonly before?: number;
}

export function covers({ since = 0, before = Infinity }: Span, minor: number): boolean {
  return minor >= since && minor < before;
}

/** The servers of a span that have one feature gate on, or another off. */
export interface When extends Span {
  readonly with?: GateName;
  readonly without?: GateName;
}

export const WHEN: readonly (keyof When)[] = ['since', 'before', 'with', 'without'];

export function holds(when: When, server: Server): boolean {
  return (
    covers(when, server.minor) &&
    (when.with === undefined || server.enabled(when.with)) &&
    (when.without === undefined || !server.enabled(when.without))
  );
}

/** What some servers ask of a single value. */
export interface Limits extends When {
  /** Of a string. Like `oneOf`, it spares the `""` of a field that Go cannot tell from an absent one. */
  readonly format?: Format;
  /** Of a string, where a release takes fewer values than the type offers. */
  readonly oneOf?: readonly string[];
  /** Of a number, a quantity, or the number in an int-or-string. */
  readonly min?: number;
  readonly max?: number;
  /** Of a string or base64 data, in bytes. */
  readonly maxLength?: number;
  /** Of a list or a map. */
  readonly maxItems?: number;
  /** Of a list: no two items are equal, or no two that have the named field agree on it. */
  readonly unique?: true | string;
  /** Of a map's keys. */
  readonly keys?: Format;
  /** Refuses `""`, `[]` and `{}`. */
  readonly nonEmpty?: true;
  /** Of a string: as `format`, but the server only warns. */
  readonly advised?: Format;
  /** Warns, with this advice, of any use of the field. */
  readonly deprecated?: string;
}

/** The most that a server reads of one request. */
export const REQUEST_BYTES = 3 * 1024 * 1024;
