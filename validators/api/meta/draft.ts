/** An object on its way to another API version. */

import type { IssueCode, PathKey, WarningCode } from '../../core/issue.js';
import type { Report } from '../../core/report.js';
import { definedIn, type Fields, isObject, own } from '../../core/values.js';
import { MoveLog } from './move-log.js';

/** `spec.rules`, or its keys one by one. `''` is the value itself. */
export type Path = string | readonly PathKey[];

export type Remarks = Pick<Report, 'warn' | 'refuse'>;

/** How to take an object that is not yet what a server would be sent. */
export interface Unfinished {
  /** It is a patch, in which a default that is written out would overrule what its base says. */
  isPartial?: boolean;
  /** Whether a value stands for one that is put in later. A conversion that looks at it is refused. */
  isPlaceholder?: (value: unknown) => boolean;
}

interface Whole extends Unfinished {
  value: unknown;
  moves: MoveLog;
  at: Remarks;
  /** The placeholders that have been refused. */
  refused: Set<string>;
}

const keysOf = (path: Path): readonly PathKey[] => (typeof path === 'string' ? path.split('.').filter(Boolean) : path);

export function memberOf(value: unknown, key: PathKey): unknown {
  if (typeof key === 'number') return Array.isArray(value) ? value[key] : undefined;
  return isObject(value) ? own(value, key) : undefined;
}

/** A copy with one member set or removed. A new field goes before `next`, or else last. */
function withMember(value: unknown, [key, ...rest]: readonly PathKey[], member: unknown, next: PathKey[]): unknown {
  if (key === undefined) return member;
  const child = withMember(memberOf(value, key), rest, member, next[0] === key ? next.slice(1) : []);
  if (typeof key === 'number') return ((value ?? []) as unknown[]).toSpliced(key, 1, child);
  const fields = definedIn((value ?? {}) as Fields);
  const indexOf = (wanted: PathKey | undefined): number => fields.findIndex(([name]) => name === wanted);
  const place = [indexOf(key), indexOf(next[0]), fields.length].find((index) => index >= 0)!;
  fields.splice(place, indexOf(key) < 0 ? 0 : 1, [key, child]);
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
}

/**
 * A place in the object, through which it is read and changed. The original stays as it is. The object need not be
 * valid: a change that would overwrite something of another shape is not made, and the fault is left for a validator.
 */
export class Draft {
  readonly #whole: Whole;
  readonly #path: PathKey[];

  private constructor(whole: Whole, path: PathKey[]) {
    this.#whole = whole;
    this.#path = path;
  }

  static of(value: unknown, at: Remarks, unfinished: Unfinished = {}): Draft {
    return new Draft({ ...unfinished, value, moves: new MoveLog(), at, refused: new Set() }, []);
  }

  get isPartial(): boolean {
    return !!this.#whole.isPartial;
  }

  #full(path: Path): PathKey[] {
    return [...this.#path, ...keysOf(path)];
  }

  at(path: Path): Draft {
    return new Draft(this.#whole, this.#full(path));
  }

  /** The objects at a pattern such as `spec.rules[].http`, where `[]` is each item and `{}` each entry. */
  each(pattern: string): Draft[] {
    const places = (pattern.match(/\[\]|\{\}|[^.[{]+/g) ?? []).reduce<Draft[]>(
      (found, step) => found.flatMap((one) => (/^\W/.test(step) ? one.keys() : [step]).map((key) => one.at([key]))),
      [this],
    );
    return places.filter((place) => isObject(place.get()));
  }

  /** `null` reads as absent, as it does to the server. */
  get(path: Path = ''): unknown {
    return this.#known(this.#peek(path), this.#full(path)) ?? undefined;
  }

  has(path: Path): boolean {
    return this.#peek(path) != null;
  }

  /** A value that is only to be carried along, and so may be a placeholder. */
  #peek(path: Path): unknown {
    const keys = this.#full(path);
    return keys.reduce((value, key, depth) => memberOf(this.#known(value, keys, depth), key), this.#whole.value);
  }

  #known(value: unknown, keys: PathKey[], depth = keys.length): unknown {
    const { isPlaceholder, refused } = this.#whole;
    if (!isPlaceholder?.(value)) return value;
    const place = keys.slice(0, depth);
    if (refused.size < refused.add(place.join()).size) {
      const message = 'has a variable, and its new form depends on the value; migrate this object by hand';
      new Draft(this.#whole, []).refuse(place, 'unchecked', message);
    }
    return value;
  }

  keys(path: Path = ''): PathKey[] {
    const value = this.get(path);
    return Array.isArray(value) ? [...value.keys()] : isObject(value) ? definedIn(value).map(([key]) => key) : [];
  }

  /** Makes the objects above the place if need be, and says whether it could. A new field goes before `next`. */
  set(path: Path, value: unknown, next: Path = []): boolean {
    const keys = this.#full(path);
    let parent = this.#whole.value;
    for (const key of keys) {
      if (parent != null && !(typeof key === 'number' ? Array.isArray(parent) : isObject(parent))) return false;
      parent = memberOf(parent, key);
    }
    if (parent !== value) this.#whole.value = withMember(this.#whole.value, keys, value, this.#full(next));
    return true;
  }

  /** Writes a default where the server would: in place of nothing, an empty string or an empty list. */
  keep(path: Path, value: unknown, next?: Path): void {
    const given = this.#peek(path) ?? '';
    if (given === '' || (Array.isArray(given) && given.length === 0)) this.set(path, value, next);
  }

  remove(path: Path): void {
    this.set(path, undefined);
  }

  /** Removes what the new version has no room for, and says so. */
  drop(path: Path, reason: string): void {
    if (this.has(path)) this.warn(path, 'data-loss', `is left out: ${reason}`);
    this.remove(path);
  }

  copy(from: Path, to: Path): void {
    this.#carry(from, to, [], true);
  }

  /** The field keeps its rank among the others where it can, and the objects that it leaves empty go too. */
  move(from: Path, to: Path, next: Path = from): void {
    const isThere = this.#says(from);
    if (isThere && !this.#carry(from, to, next, false)) return;
    this.remove(from);
    const above = keysOf(from).slice(0, -1);
    for (; isThere && above.length > 0 && this.keys(above).length === 0; above.pop()) this.remove(above);
  }

  /** In a patch, a `null` removes a field. */
  #says(path: Path): boolean {
    return this.isPartial ? this.#peek(path) !== undefined : this.has(path);
  }

  #carry(from: Path, to: Path, next: Path, isCopy: boolean): boolean {
    if (!this.#says(from) || this.has(to) || !this.set(to, this.#peek(from), next)) return false;
    this.#whole.moves.add({ from: this.#full(from), to: this.#full(to), isCopy });
    return true;
  }

  /** Where the value at a place stood in the original, or `undefined` if another has left that place. */
  origin(path: Path): PathKey[] | undefined {
    return this.#whole.moves.origin(this.#full(path));
  }

  /** Where the value at a place of the original has gone. Of several copies, it is the first. */
  destination(path: Path): PathKey[] {
    return this.#whole.moves.destination(this.#full(path));
  }

  /** Remarks name the place in the original. */
  warn(path: Path, code: WarningCode, message: string): void {
    this.#whole.at.warn(this.origin(path) ?? this.#full(path), code, message);
  }

  refuse(path: Path, code: IssueCode, message: string): void {
    this.#whole.at.refuse(this.origin(path) ?? this.#full(path), code, message);
  }
}
