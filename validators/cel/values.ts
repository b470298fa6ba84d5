/** CEL's values. An `int` is a bigint and a `double` a number. */
import { fail, Unknown } from './errors.js';

export type Value = null | boolean | bigint | number | string | Uint8Array | List | Dict | Struct | Opaque;

/** A set or a map list knows what tells its items apart, and their order counts for nothing. */
export type List = Value[] & { identify?: (item: Value) => unknown };

export type Key = string | bigint | boolean;
export type Dict = Map<Key, Value>;

/** The declared fields of an object, by the names that expressions use, each with its place among the slots. */
export type Layout = ReadonlyMap<string, number>;

export class Struct {
  readonly layout: Layout;
  readonly slots: (Value | undefined)[];
  /** The fields that expressions cannot see, unknown or null, as text. They still count in `==`. */
  readonly hidden: (() => string) | undefined;

  constructor(layout: Layout, slots: (Value | undefined)[], hidden?: () => string) {
    this.layout = layout;
    this.slots = slots;
    this.hidden = hidden;
  }

  toDict(): Dict {
    const dict: Dict = new Map();
    for (const [name, slot] of this.layout) if (this.slots[slot] !== undefined) dict.set(name, this.slots[slot]);
    return dict;
  }
}

/** A value that only its own functions can look into. Two of one kind are equal if their identities are. */
export class Opaque<T = unknown> {
  readonly kind: string;
  readonly data: T;
  readonly identity: unknown;

  constructor(kind: string, data: T, identity: unknown = data) {
    this.kind = kind;
    this.data = data;
    this.identity = identity;
  }
}

export type Optional = Opaque<Value | undefined>;

export const NONE: Optional = new Opaque('optional', undefined);

export function optional(value: Value | undefined): Optional {
  return value === undefined ? NONE : new Opaque('optional', value);
}

export function isOptional(value: Value): value is Optional {
  return value instanceof Opaque && value.kind === 'optional';
}

export type Unsigned = Opaque<bigint>;

export const uint = (value: bigint): Unsigned => new Opaque('uint', value);

export function isUnsigned(value: Value): value is Unsigned {
  return value instanceof Opaque && value.kind === 'uint';
}

/** Stands for data that fits its schema but that CEL cannot read. It fails whatever uses it. */
export const UNREADABLE = new Opaque('unreadable', undefined);

/** Stands for an unknown value in an object or a map. Taking it out gives no verdict. */
export const UNKNOWN = new Opaque('unknown value', undefined);

export function known<T>(value: T): T {
  if (value === UNKNOWN) throw new Unknown('it depends on a value that is not known');
  return value;
}

/** The name of a value's type, as signatures write it. */
export function kindOf(value: Value): string {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'number') return 'double';
  if (typeof value === 'boolean') return 'bool';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Opaque) return value.kind;
  if (value instanceof Struct || value instanceof Map) return 'map';
  return value === null ? 'null' : 'bytes';
}

/** The size by which the server counts cost. */
export function sizeOf(value: Value | undefined): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  if (value instanceof Opaque) return isOptional(value) ? sizeOf(value.data) : 1;
  if (value instanceof Struct) return value.slots.filter((slot) => slot !== undefined).length;
  return value instanceof Map ? value.size : value.length;
}

export function mismatch(operation: string, ...operands: Value[]): never {
  if (operands.includes(UNREADABLE)) fail('the server cannot decode a value');
  return fail(`\`${operation}\` does not apply to ${operands.map(kindOf).join(' and ')}`);
}

/** Numbers of all three types find the same entry. */
export function toKey(value: Value): Key {
  if (typeof value === 'string' || typeof value === 'bigint' || typeof value === 'boolean') return value;
  if (isUnsigned(value)) return value.data;
  return typeof value === 'number' && Number.isInteger(value) ? BigInt(value) : mismatch('[]', value);
}
