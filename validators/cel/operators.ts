/** The operators that are lazy, or too common to go through the table of functions. */
import { memberOf } from './access.js';
import { compare, equals, includes } from './comparison.js';
import { spend } from './cost.js';
import { Failure } from './errors.js';
import type { Program } from './program.js';
import { isOptional, mismatch, Struct, type Value } from './values.js';

/** Making an error takes as long as this many steps. */
const COST_OF_FAILURE = 20;

export function truth(value: Value, operation: string): boolean {
  return typeof value === 'boolean' ? value : mismatch(operation, value);
}

/** A condition's value, or the failure that another condition may yet make irrelevant. */
export function attempt(condition: Program, variables: Value[], operation: string): boolean | Failure {
  try {
    return truth(condition(variables), operation);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    spend(COST_OF_FAILURE);
    return error;
  }
}

/** Either operand decides by having the value `decisive`, even if the other fails. */
function logical(operation: string, decisive: boolean, left: Program, right: Program): Program {
  return (variables) => {
    const first = attempt(left, variables, operation);
    if (first === decisive) return decisive;
    if (typeof first === 'boolean') return truth(right(variables), operation);
    if (attempt(right, variables, operation) === decisive) return decisive;
    throw first;
  };
}

/** `a == 'text'` or its opposite, the commonest of tests. */
export function isText(operand: Program, text: string, expected: boolean): Program {
  return (variables) => {
    const value = operand(variables);
    return (typeof value === 'string' ? value === text : equals(value, text)) === expected;
  };
}

function isIn(value: Value, owner: Value): boolean {
  if (Array.isArray(owner)) return includes(owner, value);
  return owner instanceof Map || owner instanceof Struct ? memberOf(owner, value) !== undefined : mismatch('in', owner);
}

function orElse(operation: 'or' | 'orValue', first: Program, fallback: Program): Program {
  return (variables) => {
    const value = first(variables);
    if (!isOptional(value)) return mismatch(operation, value);
    return value.data === undefined ? fallback(variables) : operation === 'or' ? value : value.data;
  };
}

/** By name and number of operands. A method's name starts with a dot. */
export const OPERATORS: Readonly<Record<string, (...operands: Program[]) => Program>> = {
  '_&&_/2': (a, b) => logical('&&', false, a, b),
  '_||_/2': (a, b) => logical('||', true, a, b),
  '!_/1': (a) => (variables) => !truth(a(variables), '!'),
  '_?_:_/3': (a, b, c) => (variables) => (truth(a(variables), '?') ? b(variables) : c(variables)),
  '_==_/2': (a, b) => (variables) => equals(a(variables), b(variables)),
  '_!=_/2': (a, b) => (variables) => !equals(a(variables), b(variables)),
  '_<_/2': (a, b) => (variables) => compare(a(variables), b(variables)) < 0,
  '_<=_/2': (a, b) => (variables) => compare(a(variables), b(variables)) <= 0,
  '_>_/2': (a, b) => (variables) => compare(a(variables), b(variables)) > 0,
  '_>=_/2': (a, b) => (variables) => compare(a(variables), b(variables)) >= 0,
  '@in/2': (a, b) => (variables) => isIn(a(variables), b(variables)),
  '.or/2': (a, b) => orElse('or', a, b),
  '.orValue/2': (a, b) => orElse('orValue', a, b),
};
