/** Fields, entries and items. What is taken from an optional is optional too. */
import { show } from '../core/wording.js';
import { fail } from './errors.js';
import type { Program } from './program.js';
import {
  isOptional,
  isUnsigned,
  known,
  type Layout,
  mismatch,
  NONE,
  optional,
  Struct,
  toKey,
  UNREADABLE,
  type Value,
} from './values.js';

/** Returns nothing for a member that is absent. */
export function memberOf(owner: Value, key: Value): Value | undefined {
  if (owner instanceof Map) return known(owner.get(toKey(key)));
  if (owner instanceof Struct && typeof key === 'string') return known(owner.slots[owner.layout.get(key) ?? -1]);
  const isIndex = typeof key === 'bigint' || Number.isInteger(key) || isUnsigned(key);
  return Array.isArray(owner) && isIndex ? owner[Number(toKey(key))] : mismatch('[]', owner, key);
}

/** A field by its name. It remembers its slot for as long as it is asked about objects of one schema. */
class Field {
  readonly #name: string;
  #layout: Layout | undefined;
  #slot = 0;

  constructor(name: string) {
    this.#name = name;
  }

  in(owner: Value): Value | undefined {
    return known(
      owner instanceof Struct && owner.layout === this.#layout ? owner.slots[this.#slot] : this.#find(owner),
    );
  }

  #find(owner: Value): Value | undefined {
    const name = this.#name;
    if (isOptional(owner)) return owner.data === undefined ? undefined : this.in(owner.data);
    if (owner instanceof Map) return owner.get(name);
    if (Array.isArray(owner) || owner === UNREADABLE) return mismatch(`.${name}`, owner);
    if (!(owner instanceof Struct)) return undefined;
    // A reserved word may be written with or without its escape.
    const slot = owner.layout.get(name) ?? owner.layout.get(`__${name}__`);
    if (slot === undefined) return undefined;
    this.#layout = owner.layout;
    return owner.slots[(this.#slot = slot)];
  }
}

/** A program, or the slot of a variable, which saves a call where it matters most. */
export type Source = Program | number;

export function select(operand: Source, name: string, isOptionalField: boolean): Program {
  const field = new Field(name);
  return (variables) => {
    const owner = typeof operand === 'number' ? variables[operand]! : operand(variables);
    const value = field.in(owner);
    if (isOptionalField || (!(owner instanceof Struct) && isOptional(owner))) return optional(value);
    return value === undefined ? fail(`${show(name)} is not set`) : value;
  };
}

export function has(operand: Source, name: string): Program {
  const field = new Field(name);
  return (variables) => {
    const value = field.in(typeof operand === 'number' ? variables[operand]! : operand(variables));
    return value === UNREADABLE ? mismatch('has', value) : value !== undefined;
  };
}

export function index(operand: Program, keyOf: Program, isOptionalKey: boolean): Program {
  return (variables) => {
    const owner = operand(variables);
    const key = keyOf(variables);
    if (isOptional(owner)) return owner.data === undefined ? NONE : optional(memberOf(owner.data, key));
    const value = memberOf(owner, key);
    if (isOptionalKey) return optional(value);
    if (value !== undefined) return value;
    return fail(`there is no ${typeof key === 'string' ? `entry ${show(key)}` : `item ${toKey(key)}`}`);
  };
}
