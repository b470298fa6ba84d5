/** Turns a checked expression into closures, which count their cost as the server does. */
import { has, index, type Source, select } from './access.js';
import type { Checked, Typed } from './checker.js';
import { allocateList, allocateMap, charge, NODES_PER_UNIT, spend } from './cost.js';
import { COST_OF_LIST, COST_OF_MAP } from './declarations.js';
import { Undecided } from './errors.js';
import { functionCall } from './functions.js';
import { duration } from './library/times.js';
import { expand } from './macros.js';
import { isAmong, isText, LAZY, OPERATORS } from './operators.js';
import type { Call, Item, Macro, MapOf } from './syntax.js';
import { type Dict, isOptional, type List, mismatch, Opaque, toKey, uint, type Value } from './values.js';

/** Variables are kept by their depth of nesting, the outermost first. */
export type Program = (variables: Value[]) => Value;

/** Throws `Undecided` for what is not evaluated here. */
export function compile(expr: Checked, variables: readonly string[]): Program {
  const compiler = new Compiler(variables);
  const program = compiler.whole(expr);
  const work = compiler.nodes / NODES_PER_UNIT;
  return (values) => {
    spend(work);
    return program(values);
  };
}

/** The server works these out beforehand, so they cost nothing. */
function isConstant(expr: Checked): boolean {
  if (expr.kind === 'list') return expr.items.every(({ value }) => isConstant(value));
  if (expr.kind === 'map') return expr.items.every(({ key, value }) => isConstant(key) && isConstant(value));
  if (expr.kind !== 'call') return expr.kind === 'literal';
  return (
    /^(?:bool|bytes|double|duration|dyn|u?int|string|timestamp|type)$/.test(expr.name) && isConstant(expr.operands[0]!)
  );
}

/** A path pays once for its start, and once for each step. */
function isPath(expr: Checked): boolean {
  return expr.kind === 'call' ? /^_[[?]/.test(expr.name) : expr.kind === 'name' || expr.kind === 'select';
}

const SUMS_OF_NOTHING: Readonly<Record<string, Value>> = { double: 0, uint: uint(0n), duration: duration(0n) };

class Compiler {
  readonly #scope: string[];
  /** What the part in hand costs whatever its values. It is charged in one go. */
  #cost = 0;
  /** How many have been compiled. */
  nodes = 0;

  constructor(variables: readonly string[]) {
    this.#scope = [...variables];
  }

  /** A part that may be skipped, with what it costs. */
  #apart(expr: Checked): [Program, number] {
    const outer = this.#cost;
    this.#cost = 0;
    const part: [Program, number] = [this.#compile(expr), this.#cost];
    this.#cost = outer;
    return part;
  }

  whole(expr: Checked, discount = 0): Program {
    const [program, cost] = this.#apart(expr);
    if (cost <= discount) return program;
    return (variables) => {
      charge(cost - discount);
      return program(variables);
    };
  }

  #compile(expr: Checked): Program {
    if (expr.kind === 'literal' || !isConstant(expr)) return this.#node(expr);
    const outer = this.#cost;
    const program = this.#node(expr);
    this.#cost = outer;
    let value: Value | undefined;
    return (variables) => (value ??= program(variables));
  }

  #node(expr: Checked): Program {
    this.nodes++;
    switch (expr.kind) {
      case 'literal':
        return constant(expr.unsigned ? uint(expr.value as bigint) : expr.value);
      case 'name': {
        const slot = this.#scope.lastIndexOf(expr.name);
        if (slot < 0) return typeValue(expr);
        this.#cost++;
        return (variables) => variables[slot]!;
      }
      case 'select': {
        const operand = this.#source(expr.operand);
        this.#cost += Number(expr.mode !== 'has') + Number(!isPath(expr.operand));
        return expr.mode === 'has' ? has(operand, expr.field) : select(operand, expr.field, expr.mode === 'optional');
      }
      case 'call':
        return this.#call(expr);
      case 'macro':
        return this.#macro(expr);
      case 'list': {
        this.#cost += COST_OF_LIST;
        const items = expr.items.map((item) => this.#item(item));
        return (variables) => {
          allocateList(items.length);
          return items.map((item) => item(variables)).filter((value) => value !== undefined);
        };
      }
      case 'map':
        return this.#map(expr);
      case 'message':
        throw new Undecided('it builds an object');
    }
  }

  #source(expr: Checked): Source {
    const program = this.#compile(expr);
    return expr.kind === 'name' && this.#scope.includes(expr.name) ? this.#scope.lastIndexOf(expr.name) : program;
  }

  #call({ name, operands, overloads, type }: Call<Typed>): Program {
    const [first, second] = operands as [Checked, Checked];
    if (name === '_?_:_') {
      const branches = operands.slice(1).map((branch) => this.whole(branch, Number(isPath(branch))));
      return LAZY[name]!(this.#compile(first), ...branches);
    }
    if (Object.hasOwn(LAZY, name)) return LAZY[name]!(this.#compile(first), this.whole(second));
    const programs = operands.map((operand) => this.#compile(operand));
    const [a, b] = programs as [Program, Program];
    if (name === '_[_]' || name === '_[?_]') {
      this.#cost += Number(!isPath(first)) + Number(!isPath(second));
      return index(a, b, name === '_[?_]');
    }
    if ((name === '_==_' || name === '_!=_') && second.kind === 'literal' && typeof second.value === 'string') {
      return isText(a, second.value, name === '_==_');
    }
    if (name === '@in' && second.kind === 'list' && isConstant(second)) return isAmong(a, b as (all: Value[]) => List);
    if (name === '.sum') programs.push(constant(SUMS_OF_NOTHING[type.name] ?? 0n));
    // Where the overload is found only at run time, the server knows a cost only if it goes by the function's name.
    const priced = overloads!.every(({ cost }) => cost === overloads![0]!.cost) ? overloads![0] : undefined;
    if (!priced?.cost) this.#cost++;
    return Object.hasOwn(OPERATORS, name) ? OPERATORS[name]!(a, b, priced?.cost) : functionCall(name, programs, priced);
  }

  #macro({ name, range, variables, filter, body }: Macro<Typed>): Program {
    const [over, slot] = [this.#compile(range), this.#scope.length];
    this.#scope.push(...variables);
    const before = this.nodes;
    const parts = { filter: filter && this.whole(filter), body: this.whole(body) };
    this.#scope.length = slot;
    this.#cost++;
    const work = 1 + (this.nodes - before) / NODES_PER_UNIT;
    return expand({ name, range: over, slot, work, paired: variables.length > 1, ...parts });
  }

  #item({ value, optional }: Item<Typed>): (variables: Value[]) => Value | undefined {
    const program = this.#compile(value);
    if (!optional) return program;
    return (variables) => {
      const given = program(variables);
      return isOptional(given) ? given.data : mismatch('?', given);
    };
  }

  #map({ items }: MapOf<Typed>): Program {
    this.#cost += COST_OF_MAP;
    const entries = items.map((item) => ({ keyOf: this.#compile(item.key), valueOf: this.#item(item) }));
    return (variables) => {
      allocateMap(entries.length);
      const dict: Dict = new Map();
      for (const { keyOf, valueOf } of entries) {
        const [key, value] = [toKey(keyOf(variables)), valueOf(variables)];
        if (value !== undefined) dict.set(key, value);
      }
      return dict;
    };
  }
}

function typeValue({ type }: Typed): Program {
  const { name } = type.params[0]!;
  if (name === 'dyn') throw new Undecided('it names a type of Protocol Buffers');
  return constant(new Opaque('type', name));
}

function constant(value: Value): Program {
  return () => value;
}
