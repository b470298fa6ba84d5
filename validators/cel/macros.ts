/** The methods that bind variables: `all`, `map`, `optMap` and their kin. */
import { sorted } from './comparison.js';
import { allocateList, allocateMap, charge, spend } from './cost.js';
import { COST_OF_LIST } from './declarations.js';
import { type Failure, fail } from './errors.js';
import { attempt, prevailing, truth } from './operators.js';
import type { Program } from './program.js';
import { type Dict, isOptional, known, mismatch, NONE, optional, Struct, toKey, type Value } from './values.js';

interface CompiledMacro {
  readonly name: string;
  readonly range: Program;
  /** The slot of its first variable. */
  readonly slot: number;
  /** It binds an index or a key, and then a value. */
  readonly paired: boolean;
  /** Of one round. */
  readonly work: number;
  /** Its last argument, and the filter that may come before it. */
  readonly body: Program;
  readonly filter: Program | undefined;
}

const COST_OF_APPENDING = COST_OF_LIST + 2;

/** What a macro goes through. A list has no `keys`. */
interface Range {
  readonly keys: Value[] | undefined;
  readonly values: Value[];
}

function rangeOf({ name, range }: CompiledMacro, variables: Value[]): Range {
  const value = range(variables);
  if (Array.isArray(value)) return { keys: undefined, values: value };
  const dict = value instanceof Struct ? value.toDict() : value;
  if (!(dict instanceof Map)) return mismatch(name, value);
  spend(dict.size);
  return { keys: [...dict.keys()], values: [...dict.values()] };
}

/** Sets the variables for one round. A single variable takes a list's item, but a map's key. */
function bind({ slot, paired, work }: CompiledMacro, variables: Value[], { keys, values }: Range, i: number): void {
  spend(work);
  variables[slot] = keys ? keys[i]! : paired ? BigInt(i) : values[i]!;
  if (paired) variables[slot + 1] = known(values[i]!);
}

/** One round decides by having the value `decisive`, even if others fail. */
function quantifier(macro: CompiledMacro, decisive: boolean): Program {
  const costOfRound = decisive ? 4 : 3;
  return (variables) => {
    const range = rangeOf(macro, variables);
    let failure: Failure | undefined;
    for (let i = 0; i < range.values.length; i++) {
      bind(macro, variables, range, i);
      charge(costOfRound);
      const outcome = attempt(macro.body, variables, macro.name);
      if (outcome === decisive) {
        // The server finds out that it is done only as it starts the next round.
        if (i + 1 < range.values.length) charge(costOfRound - 1);
        return decisive;
      }
      if (typeof outcome !== 'boolean') failure = prevailing(failure, outcome);
    }
    if (failure) throw failure;
    return !decisive;
  };
}

/** What `result` gives in each round that `filter` lets through. Keeping it costs `cost`. */
function collect<T>(
  macro: CompiledMacro,
  filter: Program | undefined,
  cost: number,
  result: (variables: Value[]) => T,
): (variables: Value[]) => T[] {
  return (variables) => {
    const range = rangeOf(macro, variables);
    const results: T[] = [];
    for (let i = 0; i < range.values.length; i++) {
      bind(macro, variables, range, i);
      if (filter && !truth(filter(variables), macro.name)) continue;
      charge(cost);
      results.push(result(variables));
    }
    allocateList(results.length);
    return results;
  };
}

/** The value of the first variable, with that of the body. */
function pairs(macro: CompiledMacro, cost: number): (variables: Value[]) => [Value, Value][] {
  return collect(macro, macro.filter, cost, (variables) => [variables[macro.slot]!, macro.body(variables)]);
}

function dictOf(entries: [Value, Value][]): Dict {
  allocateMap(entries.length);
  return new Map(entries.map(([key, value]) => [toKey(key), value]));
}

function merged(parts: Value[]): Dict {
  const dict: Dict = new Map();
  for (const part of parts) {
    if (!(part instanceof Map)) return mismatch('transformMapEntry', part);
    spend(part.size);
    allocateMap(part.size);
    for (const [key, value] of part) dict.set(key, dict.has(key) ? fail('two entries have the same key') : value);
  }
  return dict;
}

function withOptional({ name, range, slot, body }: CompiledMacro): Program {
  return (variables) => {
    const value = range(variables);
    if (!isOptional(value)) return mismatch(name, value);
    if (value.data === undefined) return NONE;
    variables[slot] = value.data;
    return name === 'optMap' ? optional(body(variables)) : body(variables);
  };
}

function then<T>(first: (variables: Value[]) => T, finish: (value: T) => Value): Program {
  return (variables) => finish(first(variables));
}

export function expand(macro: CompiledMacro): Program {
  const { name, slot, body, filter } = macro;
  const matching = (cost: number): ((variables: Value[]) => Value[]) =>
    collect(macro, body, cost, (variables) => variables[slot]!);
  switch (name) {
    case 'all':
    case 'exists':
      return quantifier(macro, name === 'exists');
    case 'exists_one':
    case 'existsOne':
      return then(matching(2), (found) => found.length === 1);
    case 'filter':
      return matching(COST_OF_APPENDING + 1);
    case 'map':
    case 'transformList':
      return collect(macro, filter, COST_OF_APPENDING, body);
    case 'transformMap':
      return then(pairs(macro, 3), dictOf);
    case 'transformMapEntry':
      return then(collect(macro, filter, 2, body), merged);
    case 'sortBy':
      return then(pairs(macro, COST_OF_APPENDING), (keyed) => sorted(keyed, ([, key]) => key).map(([item]) => item));
    default:
      return withOptional(macro);
  }
}
