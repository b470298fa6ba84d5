/** Finds the overload of a function that fits the operands of a call. */
import { CHARACTERS_PER_UNIT, spend } from './cost.js';
import { FORMATS } from './library/formats.js';
import { LISTS } from './library/lists.js';
import { NETWORKS } from './library/networks.js';
import { OPTIONALS } from './library/optionals.js';
import { QUANTITIES } from './library/quantities.js';
import { SEMVERS } from './library/semvers.js';
import { STANDARD } from './library/standard.js';
import { STRINGS } from './library/strings.js';
import { TIMES } from './library/times.js';
import { URLS } from './library/urls.js';
import type { Program } from './program.js';
import { kindOf, mismatch, type Value } from './values.js';

/** Functions by their signatures: `.charAt(string, int)` is a method of strings, and `dyn` takes any value. */
export type Library = Readonly<Record<string, (...operands: never[]) => Value>>;

interface Overload {
  readonly kinds: string[];
  readonly apply: (...operands: Value[]) => Value;
}

const OVERLOADS = new Map<string, Overload[]>();
for (const library of [STANDARD, STRINGS, LISTS, OPTIONALS, TIMES, URLS, NETWORKS, QUANTITIES, SEMVERS, FORMATS]) {
  for (const [signature, apply] of Object.entries(library)) {
    const [name, ...kinds] = signature.match(/[^(), ]+/g)!;
    const key = `${name}/${kinds.length}`;
    OVERLOADS.set(key, [...(OVERLOADS.get(key) ?? []), { kinds, apply: apply as Overload['apply'] }]);
  }
}

/** These take no longer on a large operand than on a small one. */
const CHEAP = new Set(['size', '.size', 'dyn', 'type', '.first', '.last', 'optional.of', 'optional.ofNonZeroValue']);

export function isFunction(name: string, arity: number): boolean {
  return OVERLOADS.has(`${name}/${arity}`);
}

function fits(kind: string | undefined, value: Value): boolean {
  return kind === kindOf(value) || kind === 'dyn';
}

function costOf(value: Value): number {
  if (typeof value === 'string') return value.length / CHARACTERS_PER_UNIT;
  return Array.isArray(value) ? value.length : value instanceof Uint8Array ? value.length / CHARACTERS_PER_UNIT : 0;
}

function overloadFor(name: string, values: Value[]): Overload {
  const overloads = OVERLOADS.get(`${name}/${values.length}`)!;
  const found = overloads.find(({ kinds }) => values.every((value, i) => fits(kinds[i], value)));
  return found ?? mismatch(name.replace(/^\.|_/g, ''), ...values);
}

/** Calls of one or two operands, which are nearly all, try the last overload first and allocate nothing. */
export function functionCall(name: string, operands: Program[]): Program {
  const [first, second] = operands;
  let last = OVERLOADS.get(`${name}/${operands.length}`)![0]!;
  if (first && !second) {
    const isCheap = CHEAP.has(name);
    return (variables) => {
      const a = first(variables);
      if (!fits(last.kinds[0], a)) last = overloadFor(name, [a]);
      if (!isCheap) spend(costOf(a));
      return last.apply(a);
    };
  }
  if (first && second && operands.length === 2) {
    return (variables) => {
      const a = first(variables);
      const b = second(variables);
      if (!fits(last.kinds[0], a) || !fits(last.kinds[1], b)) last = overloadFor(name, [a, b]);
      spend(costOf(a) + costOf(b));
      return last.apply(a, b);
    };
  }
  return (variables) => {
    const values = operands.map((operand) => operand(variables));
    for (const value of values) spend(costOf(value));
    return overloadFor(name, values).apply(...values);
  };
}
