/**
 * Values that are not known yet: a `${VARIABLE}`, an encrypted string, an expression in source code. A check that
 * depends on one is left undone, and every other check runs.
 */
import { type Fields, isObject, mapMembers } from './values.js';

const TAG = 'UnknownValue';

/** Takes the place of any value in an object that is to be judged. It may turn out to be absent, too. */
export class UnknownValue {
  /** Why it is not known. It continues the field's name: "has a variable". */
  readonly cause: string;
  /** It stands for any number of further items or fields, as a spread does, and its own key means nothing. */
  readonly isRest: boolean;
  /** Tells it from other unknown values where it is the key of a list's item. */
  readonly id: string;

  constructor(cause: string, isRest = false, id = '') {
    this.cause = cause;
    this.isRest = isRest;
    this.id = id;
  }

  /** With a tag of its own it is no JSON object, so every test of a type sends it down the path for faults. */
  get [Symbol.toStringTag](): string {
    return TAG;
  }
}

/** Goes by the tag, since the CommonJS copy of the package has its own class. */
export function isUnknown(value: unknown): value is UnknownValue {
  return typeof value === 'object' && (value as UnknownValue | null)?.[Symbol.toStringTag] === TAG;
}

export const isRest = (value: unknown): boolean => isUnknown(value) && value.isRest;

/** Whether an object or a list may have more members than it shows. */
export const isOpen = (holder: object): boolean => Object.values(holder).some(isRest);

class Undecided extends Error {
  override readonly name = 'Undecided';
}

/** Cuts short a rule that has read an unknown value. One instance serves all, since a stack trace is slow to make. */
export const UNDECIDED: Error = /* @__PURE__ */ new Undecided('it depends on a value that is not known');

/** What a step of a rule gives, or nothing if an unknown value cuts it short. */
export function ifKnown<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    // By name, as with the tag.
    if (!(error instanceof Error && error.name === UNDECIDED.name)) throw error;
    return undefined;
  }
}

/** Runs a step of a rule, and says whether it ran to its end. */
export const isDecided = (step: () => unknown): boolean => ifKnown(() => [step()]) !== undefined;

const GUARDED = /* @__PURE__ */ new WeakMap<object, object>();
const UNGUARDED = /* @__PURE__ */ new WeakMap<object, unknown>();

/**
 * A value as rules see it: reading anything unknown in it throws `UNDECIDED`. So no rule has to know of unknown values,
 * and none can draw a conclusion from one.
 */
export function guarded<T>(value: T): T {
  if (isUnknown(value)) throw UNDECIDED;
  if (!Array.isArray(value) && !isObject(value)) return value;
  let guard = GUARDED.get(value);
  if (!guard) {
    guard = Array.isArray(value) ? guardedList(value) : guardedObject(value);
    GUARDED.set(value, guard).set(guard, guard);
    UNGUARDED.set(guard, value);
  }
  return guard as T;
}

/** A value with no guard on it or within it. */
export const unguarded = <T>(value: T): T => (UNGUARDED.get(value as object) ?? mapMembers(value, unguarded)) as T;

/** Cuts a rule short unless all of a guarded value is known. */
export function readAll(value: unknown): void {
  if (UNGUARDED.has(value as object)) mapMembers(value, readAll);
}

function guardedList(list: unknown[]): unknown[] {
  const mayHaveMore = isOpen(list);
  const items = new Proxy(list, { get: (_, key) => guarded(Reflect.get(list, key)) });
  /** Visits every item that it can. What follows the loop would count on all of them, so that is cut short. */
  function forEach(visit: (item: unknown, i: number) => void): void {
    if (list.map((item, i) => isDecided(() => visit(guarded(item), i))).includes(false)) throw UNDECIDED;
  }
  return new Proxy(list, {
    get(_, key) {
      if (key === 'length' && mayHaveMore) throw UNDECIDED;
      const member: unknown = Reflect.get(items, key);
      // A method may ask for the length, since it meets the rest on its way through the items.
      return key === 'forEach' ? forEach : typeof member === 'function' ? member.bind(items) : member;
    },
  });
}

function guardedObject(object: Fields): Fields {
  const mayHaveMore = isOpen(object);
  /** Gives the key back if it is known whether the object has it. */
  function settled(key: string | symbol): string | symbol {
    if (mayHaveMore && typeof key === 'string' && (!(key in object) || isRest(object[key]))) throw UNDECIDED;
    return key;
  }
  return new Proxy(object, {
    get: (_, key) => guarded(Reflect.get(object, settled(key))),
    set: (_, key, value) => Reflect.set(object, key, unguarded(value)),
    has: (_, key) => Reflect.has(object, settled(key)),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(object, settled(key)),
    // A loop gets through all the known entries before it meets an unknown one.
    ownKeys: () => Object.keys(object).sort((a, b) => Number(isUnknown(object[a])) - Number(isUnknown(object[b]))),
  });
}
