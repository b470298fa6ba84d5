/**
 * Turns an expression into closures. The library's own planner has no optionals, no macros of two variables, no room
 * for Kubernetes' types and no way to count cost, so only its parser and its functions are used.
 */
import { celUint, parse as parseStandard } from '@bufbuild/cel';
import { has, index, type Operand, select } from './access.js';
import { Undecided } from './errors.js';
import { functionCall, isFunction } from './functions.js';
import { typeNamed } from './library/standard.js';
import { expand } from './macros.js';
import { isText, OPERATORS } from './operators.js';
import { type Call, type Expr, parse, type StandardParser, variablesOf } from './syntax.js';
import { type Dict, isOptional, mismatch, toKey, type Value } from './values.js';

/** Variables are kept by their depth of nesting, the outermost first. */
export type Program = (variables: Value[]) => Value;

/** A round of a macro costs the server at least this. Its body counts for little, since most of it may be skipped. */
const COST_OF_ROUND = 3;
const NODES_PER_UNIT = 8;

export const standardParser: StandardParser = (source) => parseStandard(source).expr;

/** Throws a `SyntaxError`, or `Undecided` for an expression that uses what we do not know. */
export function compile(source: string, variables: readonly string[]): Program {
  return new Compiler().compile(parse(source, standardParser), variables);
}

/** `a.b.c`, unless `a` is a variable. */
function dottedName(expr: Expr, scope: readonly string[]): string | undefined {
  if (expr.kind === 'name') return scope.includes(expr.name) ? undefined : expr.name;
  const prefix = expr.kind === 'select' ? dottedName(expr.operand, scope) : undefined;
  return prefix && expr.kind === 'select' ? `${prefix}.${expr.field}` : undefined;
}

function unknown(name: string): never {
  throw new Undecided(`\`${name}\` is not known`);
}

class Compiler {
  #nodes = 0;

  compile(expr: Expr, scope: readonly string[]): Program {
    this.#nodes++;
    const global = dottedName(expr, scope);
    if (global !== undefined) return constant(typeNamed(global) ?? unknown(global));
    switch (expr.kind) {
      case 'literal':
        return constant(expr.value);
      case 'unsigned':
        return constant(celUint(expr.value));
      case 'name': {
        const slot = scope.lastIndexOf(expr.name);
        return (variables) => variables[slot]!;
      }
      case 'select':
        return select(this.#operand(expr.operand, scope), expr.field, expr.optional);
      case 'call':
        return this.#call(expr, scope);
      case 'list':
        return this.#list(expr.items, scope);
      case 'map':
        return this.#map(expr.entries, scope);
      default:
        throw new Undecided('it builds an object');
    }
  }

  #operand(expr: Expr, scope: readonly string[]): Operand {
    return expr.kind === 'name' && scope.includes(expr.name) ? scope.lastIndexOf(expr.name) : this.compile(expr, scope);
  }

  #call(call: Call, scope: readonly string[]): Program {
    const { name, target, args } = call;
    const bound = variablesOf(call);
    if (bound) return this.#macro(call, bound, scope);
    const [first, second] = args;
    if (name === 'has' && !target && first?.kind === 'select' && !second) {
      return has(this.#operand(first.operand, scope), first.field);
    }
    if (name === '_[_]') {
      const isOptionalKey = second!.kind === 'optional';
      return index(this.compile(first!, scope), this.compile(unmarked(second!), scope), isOptionalKey);
    }
    if ((name === '_==_' || name === '_!=_') && second?.kind === 'literal' && typeof second.value === 'string') {
      return isText(this.compile(first!, scope), second.value, name === '_==_');
    }
    // `ip.isCanonical(a)` is a function even where `ip` is a variable.
    const qualified = target && `${dottedName(target, [])}.${name}`;
    const isMethod = qualified !== undefined && !isFunction(qualified, args.length);
    const fullName = isMethod ? `.${name}` : (qualified ?? name);
    const operands = (isMethod ? [target!, ...args] : args).map((operand) => this.compile(operand, scope));
    const operator = OPERATORS[`${fullName}/${operands.length}`];
    if (operator) return operator(...operands);
    return isFunction(fullName, operands.length) ? functionCall(fullName, operands) : unknown(name);
  }

  #macro({ name, target, args }: Call, bound: string[], scope: readonly string[]): Program {
    const range = this.compile(target!, scope);
    const before = this.#nodes;
    const [body, filter] = args
      .slice(bound.length)
      .map((arg) => this.compile(arg, [...scope, ...bound]))
      .reverse();
    const cost = COST_OF_ROUND + (this.#nodes - before) / NODES_PER_UNIT;
    return expand({ name, range, slot: scope.length, paired: bound.length > 1, body: body!, filter, cost });
  }

  /** An item that is marked with `?` is left out if it has no value. */
  #item(expr: Expr, marked: boolean, scope: readonly string[]): (variables: Value[]) => Value | undefined {
    const program = this.compile(expr, scope);
    if (!marked) return program;
    return (variables) => {
      const value = program(variables);
      return isOptional(value) ? value.data : mismatch('?', value);
    };
  }

  #list(exprs: Expr[], scope: readonly string[]): Program {
    if (exprs.every((expr) => expr.kind === 'literal')) return constant(exprs.map(({ value }) => value));
    const items = exprs.map((expr) => this.#item(unmarked(expr), expr.kind === 'optional', scope));
    return (variables) => items.map((item) => item(variables)).filter((value) => value !== undefined);
  }

  #map(exprs: [Expr, Expr][], scope: readonly string[]): Program {
    const entries = exprs.map(([key, value]) => ({
      keyOf: this.compile(unmarked(key), scope),
      valueOf: this.#item(value, key.kind === 'optional', scope),
    }));
    return (variables) => {
      const dict: Dict = new Map();
      for (const { keyOf, valueOf } of entries) {
        const [key, value] = [toKey(keyOf(variables)), valueOf(variables)];
        if (value !== undefined) dict.set(key, value);
      }
      return dict;
    };
  }
}

function unmarked(expr: Expr): Expr {
  return expr.kind === 'optional' ? expr.operand : expr;
}

function constant(value: Value): Program {
  return () => value;
}
