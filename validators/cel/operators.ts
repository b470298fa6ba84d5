/** The operators that are lazy, or too common to go through the table of functions. */
import { memberOf } from './access.js';
import { compare, equals, includes } from './comparison.js';
import { CHARACTERS_PER_UNIT, charge, spend } from './cost.js';
import type { Cost } from './declarations.js';
import { Failure, Unknown } from './errors.js';
import type { Program } from './program.js';
import { isOptional, type List, mismatch, Struct, sizeOf, type Value } from './values.js';

/** Making an error takes as long as this many steps. */
const WORK_OF_FAILURE = 20;

export function truth(value: Value, operation: string): boolean {
  return typeof value === 'boolean' ? value : mismatch(operation, value);
}

/** A condition's value, or the failure that another condition may yet make irrelevant. */
export function attempt(condition: Program, variables: Value[], operation: string): boolean | Failure {
  try {
    return truth(condition(variables), operation);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    spend(WORK_OF_FAILURE);
    return error;
  }
}

/** What is unknown might have made a failure irrelevant, so it prevails. */
export function prevailing(first: Failure | undefined, second: Failure): Failure {
  return !first || second instanceof Unknown ? second : first;
}

/** Either operand decides by having the value `decisive`, even if the other fails. */
function logical(operation: string, decisive: boolean, left: Program, right: Program): Program {
  return (variables) => {
    const first = attempt(left, variables, operation);
    if (first === decisive) return decisive;
    if (typeof first === 'boolean') return truth(right(variables), operation);
    const second = attempt(right, variables, operation);
    if (second === decisive) return decisive;
    throw typeof second === 'boolean' ? first : prevailing(first, second);
  };
}

function orElse(operation: 'or' | 'orValue', first: Program, fallback: Program): Program {
  return (variables) => {
    const value = first(variables);
    if (!isOptional(value)) return mismatch(operation, value);
    return value.data === undefined ? fallback(variables) : operation === 'or' ? value : value.data;
  };
}

/** These cost nothing themselves, and may skip any operand but the first. */
export const LAZY: Readonly<Record<string, (...operands: Program[]) => Program>> = {
  '_&&_': (a, b) => logical('&&', false, a, b),
  '_||_': (a, b) => logical('||', true, a, b),
  '_?_:_': (a, b, c) => (variables) => (truth(a(variables), '?') ? b(variables) : c(variables)),
  '.or': (a, b) => orElse('or', a, b),
  '.orValue': (a, b) => orElse('orValue', a, b),
};

/** `a == 'text'` or its opposite, the commonest of tests. */
export function isText(operand: Program, text: string, expected: boolean): Program {
  return (variables) => {
    const value = operand(variables);
    charge(Math.ceil(Math.min(sizeOf(value), text.length) / CHARACTERS_PER_UNIT));
    return (typeof value === 'string' ? value === text : equals(value, text)) === expected;
  };
}

/** `a in [1, 2]`, which costs nothing, since the server makes a set of the constants. */
export function isAmong(operand: Program, constants: (variables: Value[]) => List): Program {
  return (variables) => includes(constants(variables), operand(variables));
}

function isIn(value: Value, owner: Value): boolean {
  if (Array.isArray(owner)) return includes(owner, value);
  return owner instanceof Map || owner instanceof Struct ? memberOf(owner, value) !== undefined : mismatch('in', owner);
}

type Operator = (a: Program, b: Program, cost: Cost | undefined) => Program;

function relation(holds: (a: Value, b: Value) => boolean): Operator {
  return (left, right, cost) => (variables) => {
    const a = left(variables);
    const b = right(variables);
    if (cost) charge(cost(sizeOf(a), sizeOf(b), 1));
    return holds(a, b);
  };
}

export const OPERATORS: Readonly<Record<string, Operator>> = {
  '!_': (a) => (variables) => !truth(a(variables), '!'),
  '_==_': relation(equals),
  '_!=_': relation((a, b) => !equals(a, b)),
  '_<_': relation((a, b) => compare(a, b) < 0),
  '_<=_': relation((a, b) => compare(a, b) <= 0),
  '_>_': relation((a, b) => compare(a, b) > 0),
  '_>=_': relation((a, b) => compare(a, b) >= 0),
  '@in': relation(isIn),
};
