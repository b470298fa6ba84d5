/**
 * The most that an expression can cost, as the server estimates it. The server finds a value's size by its path from a
 * variable, so a size is lost wherever a path is, and what it knows besides has grown from release to release.
 */

import { codePoints } from '../core/format.js';
import type { Checked, Typed } from './checker.js';
import { COST_OF_LIST, COST_OF_MAP, type Declaration, type Operand, UNBOUNDED } from './declarations.js';
import type { Environment } from './environments.js';
import type { Call, Macro, MacroName, Select } from './syntax.js';
import { type Type, typeOf } from './types.js';

/** From these releases, the result of a macro has a size, and so have the members of literals and bound values. */
const SIZED_MACROS = 31;
const SIZED_MEMBERS = 33;
const COST_OF_MESSAGE = 40;

/** What a macro that goes through a list or a map costs besides its parts: once, and in each round. */
const LOOPS: Partial<Record<MacroName, readonly [once: number, round: number]>> = {
  all: [1, 3],
  exists: [1, 4],
  exists_one: [2, 2],
  existsOne: [2, 2],
  filter: [COST_OF_LIST + 1, COST_OF_LIST + 3],
  map: [COST_OF_LIST + 1, COST_OF_LIST + 2],
  transformList: [COST_OF_LIST + 1, COST_OF_LIST + 2],
  sortBy: [2 * COST_OF_LIST + 3, COST_OF_LIST + 2],
  transformMap: [COST_OF_MAP + 1, 3],
  transformMapEntry: [COST_OF_MAP + 1, 2],
};

/** A path that leads to nothing that is declared. */
const ASTRAY = typeOf('dyn');

interface Members {
  readonly key: number;
  readonly value: number;
}

interface Reckoning {
  readonly cost: number;
  /** Where the value's path leads, if it has one. */
  readonly place?: Type | undefined;
  readonly size?: number | undefined;
  /** The sizes within a literal, or within a list that a macro has made. */
  readonly members?: Members | undefined;
}

/** Is asked for the size of each declared place that the estimate comes by. */
type Sizer = (place: Type) => number;

export const declaredSize: Sizer = ({ size = 0 }) => size;

export function estimate(expr: Checked, environment: Environment, sizer: Sizer = declaredSize): number {
  return new Estimator(environment, sizer).reckon(expr).cost;
}

const sum = (parts: Reckoning[]): number => parts.reduce((total, { cost }) => total + cost, 0);
const sizeOf = ({ size }: Reckoning): number => size ?? UNBOUNDED;
const largest = (parts: Reckoning[]): number => parts.reduce((most, part) => Math.max(most, sizeOf(part)), 0);

function largerOf(a: Members | undefined, b: Members | undefined): Members | undefined {
  return a && b && { key: Math.max(a.key, b.key), value: Math.max(a.value, b.value) };
}

class Estimator {
  readonly #environment: Environment;
  readonly #minor: number;
  readonly #sizer: Sizer;
  readonly #scope: [name: string, value: Omit<Reckoning, 'cost'>][] = [];

  constructor(environment: Environment, sizer: Sizer) {
    this.#environment = environment;
    this.#minor = environment.server.minor;
    this.#sizer = sizer;
  }

  reckon(expr: Checked): Reckoning {
    const { cost, place, size, members } = this.#own(expr);
    const declared = this.#sizeAt(place);
    const known =
      expr.kind === 'name'
        ? (declared ?? this.#scalarSize(expr.type) ?? size)
        : (size ?? declared ?? this.#scalarSize(expr.type));
    return {
      cost: Math.min(cost, UNBOUNDED),
      place,
      size: known && Math.min(known, UNBOUNDED),
      members: this.#minor >= SIZED_MEMBERS ? members : undefined,
    };
  }

  #sizeAt(place: Type | undefined): number | undefined {
    return place && place !== ASTRAY ? this.#sizer(place) : undefined;
  }

  #scalarSize({ name, params }: Type): number | undefined {
    if (name === 'optional' && this.#minor >= SIZED_MEMBERS) return this.#scalarSize(params[0]!);
    return /^(?:bool|double|duration|int|timestamp|uint)$/.test(name) ? 1 : undefined;
  }

  /** In a schema, the server takes the first step of any path for `self`, whatever it is. */
  #start(name?: string): Type {
    const { variables } = this.#environment;
    return variables['self'] ?? (name === 'device' ? variables[name]! : ASTRAY);
  }

  #step(from: Type | undefined, step: (from: Type) => Type | undefined): Type {
    return from ? (step(from) ?? ASTRAY) : this.#start();
  }

  #own(expr: Checked): Reckoning {
    switch (expr.kind) {
      case 'literal': {
        const { value } = expr;
        return {
          cost: 0,
          size: typeof value === 'string' ? codePoints(value) : value instanceof Uint8Array ? value.length : 1,
        };
      }
      case 'name':
        return {
          cost: 1,
          ...(this.#scope.findLast(([name]) => name === expr.name)?.[1] ?? { place: this.#start(expr.name) }),
        };
      case 'select':
        return this.#select(expr);
      case 'call':
        return this.#call(expr);
      case 'macro':
        return LOOPS[expr.name] ? this.#loop(expr) : this.#binding(expr);
      default: {
        const values = expr.items.map(({ value }) => this.reckon(value));
        if (expr.kind === 'message') return { cost: COST_OF_MESSAGE + sum(values) };
        const keys = expr.kind === 'map' ? expr.items.map(({ key }) => this.reckon(key)) : [];
        const cost = (expr.kind === 'map' ? COST_OF_MAP : COST_OF_LIST) + sum(keys) + sum(values);
        return {
          cost,
          size: values.length,
          members: { key: expr.kind === 'map' ? largest(keys) : 1, value: largest(values) },
        };
      }
    }
  }

  #select({ operand, field, mode }: Select<Typed>): Reckoning {
    const { cost, place } = this.reckon(operand);
    if (mode !== 'plain') return { cost: cost + Number(mode === 'optional') };
    const attribute = (from: Type): Type | undefined => (from.params[1]?.name === 'any' ? from.params[1] : undefined);
    return {
      cost: cost + Number(operand.type.name === 'map' || operand.type.fields !== undefined),
      place: this.#step(place, (from) => from.fields?.().get(field) ?? attribute(from)),
    };
  }

  #call({ name, operands, overloads }: Call<Typed>): Reckoning {
    const parts = operands.map((operand) => this.reckon(operand));
    const [a, b, c] = parts as [Reckoning, Reckoning, Reckoning];
    if (name === '_&&_' || name === '_||_') return { cost: sum(parts) };
    if (name === '_?_:_') {
      return {
        cost: a.cost + Math.max(b.cost, c.cost),
        size: largest([b, c]),
        members: largerOf(b.members, c.members),
      };
    }
    if (name === 'dyn' && this.#minor >= SIZED_MEMBERS) return { cost: a.cost + 1, size: a.size, members: a.members };
    if (name === '_[_]' && operands[0]!.type.name !== 'optional') {
      return { cost: sum(parts) + 1, size: a.members?.value, place: this.#step(a.place, (from) => from.params.at(-1)) };
    }
    const { cost, size } = this.#apply(
      overloads!,
      operands.map((operand, i) => this.#operand(operand, parts[i]!)),
    );
    return { cost: cost + sum(parts), size, members: name === '_+_' ? largerOf(a.members, b.members) : undefined };
  }

  #operand(expr: Checked, part: Reckoning): Operand {
    const itemSize = (expr.type.name === 'list' ? this.#sizeAt(part.place?.params.at(-1)) : undefined) ?? UNBOUNDED;
    return { type: expr.type, size: sizeOf(part), itemSize, literal: expr.kind === 'literal' ? expr.value : undefined };
  }

  /** The worst of the overloads. */
  #apply(overloads: readonly Declaration[], operands: Operand[]): Reckoning {
    const [a = 0, b = 0] = operands.map(({ size }) => size);
    const costs = overloads.map((one) => one.estimate?.(operands, this.#minor) ?? one.cost?.(a, b, 0) ?? 1);
    const sizes = overloads.flatMap((one) => one.size?.(operands, this.#minor) ?? []);
    return { cost: Math.max(...costs), size: sizes.length > 0 ? Math.max(...sizes) : undefined };
  }

  #within({ variables, filter, body }: Macro<Typed>, values: Omit<Reckoning, 'cost'>[]): Reckoning {
    this.#scope.push(...variables.map((name, i): [string, Omit<Reckoning, 'cost'>] => [name, values[i]!]));
    const [condition, result] = [filter ? this.reckon(filter).cost : 0, this.reckon(body)];
    this.#scope.length -= variables.length;
    return { ...result, cost: condition + result.cost };
  }

  #loop(macro: Macro<Typed>): Reckoning {
    const {
      name,
      variables,
      range: { type },
    } = macro;
    const range = this.reckon(macro.range);
    const isList = type.name === 'list';
    const hasPath = isList || type.name === 'map' || this.#minor >= SIZED_MEMBERS;
    const keyPlace = this.#step(range.place, (from) => (from.name === 'map' ? from.params[0] : undefined));
    const key = { place: hasPath ? keyPlace : undefined, size: range.members?.key };
    const value = { place: this.#step(range.place, (from) => from.params.at(-1)), size: range.members?.value };
    const first = isList && variables.length === 1 ? value : key;
    const body = this.#within(macro, [first, value]);
    const [once, round] = LOOPS[name]!;
    const cost = range.cost + once + sizeOf(range) * (round + body.cost);
    if (macro.type.name === 'bool') return { cost };
    const size = this.#minor >= SIZED_MACROS ? sizeOf(range) : undefined;
    if (name === 'sortBy') {
      const sorting = this.#apply(macro.overloads!, [this.#operand(macro.range, range)]);
      return { cost: cost + sorting.cost, size: sorting.size };
    }
    const item =
      name === 'filter'
        ? (this.#sizeAt(first.place) ?? this.#scalarSize(macro.type.params[0]!) ?? first.size)
        : body.size;
    return { cost, size, members: macro.type.name === 'list' ? { key: 1, value: item ?? UNBOUNDED } : undefined };
  }

  /** `cel.bind`, and the macros of optionals, which read their target twice. */
  #binding(macro: Macro<Typed>): Reckoning {
    const { cost, ...value } = this.reckon(macro.range);
    const isBind = macro.name === 'cel.bind';
    const isSized = this.#minor >= SIZED_MEMBERS;
    const body = this.#within(macro, [isSized ? (isBind ? value : {}) : { place: this.#start() }]);
    if (isBind) return { ...(isSized && body), place: undefined, cost: COST_OF_LIST + cost + body.cost };
    return { cost: 2 * cost + COST_OF_LIST + (macro.name === 'optMap' ? 3 : 2) + body.cost };
  }
}
