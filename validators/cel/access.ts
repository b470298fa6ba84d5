/** Fields, entries and items. What is taken from an optional is optional too. */
import { isCelUint } from '@bufbuild/cel';
import { show } from '../run/wording.js';
import { fail, Undecided } from './errors.js';
import type { Program } from './program.js';
import { isOptional, type Layout, mismatch, NONE, optional, Struct, toKey, UNREADABLE, type Value } from './values.js';

/** Returns nothing for a member that is absent. */
export function memberOf(owner: Value, key: Value): Value | undefined {
  if (owner instanceof Map) return owner.get(toKey(key));
  if (owner instanceof Struct && typeof key === 'string') return owner.slots[owner.layout.get(key) ?? -1];
  const isIndex = typeof key === 'bigint' || Number.isInteger(key) || isCelUint(key);
  return Array.isArray(owner) && isIndex ? owner[Number(toKey(key))] : mismatch('[]', owner, key);
}

/** Finds one field, and remembers its slot for as long as it is asked about objects of one schema. */
function finder(field: string): (owner: Value) => Value | undefined {
  let layout: Layout | undefined;
  let slot = 0;
  return (owner) => {
    if (!(owner instanceof Struct)) return owner instanceof Map ? owner.get(field) : mismatch(`.${field}`, owner);
    if (owner.layout !== layout) {
      // A reserved word may be written with or without its escape.
      const found = owner.layout.get(field) ?? owner.layout.get(`__${field}__`);
      if (found === undefined) throw new Undecided(`the schema has no field ${show(field)} there`);
      [layout, slot] = [owner.layout, found];
    }
    return owner.slots[slot];
  };
}

export function select(operand: Program, field: string, isOptionalField: boolean): Program {
  const find = finder(field);
  return (variables) => {
    const owner = operand(variables);
    if (isOptional(owner)) return owner.data === undefined ? NONE : optional(find(owner.data));
    const value = find(owner);
    if (isOptionalField) return optional(value);
    return value === undefined ? fail(`${show(field)} is not set`) : value;
  };
}

export function has(operand: Program, field: string): Program {
  const find = finder(field);
  return (variables) => {
    const owner = operand(variables);
    const value = isOptional(owner) ? (owner.data === undefined ? undefined : find(owner.data)) : find(owner);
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
