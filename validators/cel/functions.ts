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

function fits({ kinds }: Overload, values: Value[]): boolean {
  for (let i = 0; i < kinds.length; i++) if (kinds[i] !== kindOf(values[i]!) && kinds[i] !== 'dyn') return false;
  return true;
}

function costOf(value: Value): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length / CHARACTERS_PER_UNIT;
  return Array.isArray(value) ? value.length : 0;
}

export function functionCall(name: string, operands: Program[]): Program {
  const overloads = OVERLOADS.get(`${name}/${operands.length}`)!;
  const isCheap = CHEAP.has(name);
  let last = overloads[0]!;
  return (variables) => {
    const values = operands.map((operand) => operand(variables));
    if (!fits(last, values)) {
      last = overloads.find((overload) => fits(overload, values)) ?? mismatch(name.replace(/^\.|_/g, ''), ...values);
    }
    if (!isCheap) for (let i = 0; i < values.length; i++) spend(costOf(values[i]!));
    return last.apply(...values);
  };
}
