/** Finds the overload of a function that fits the operands of a call. */
import { allocateList, allocateText, CHARACTERS_PER_UNIT, charge, spend } from './cost.js';
import type { Declaration } from './declarations.js';
import { Unknown } from './errors.js';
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
import { kindOf, mismatch, Struct, sizeOf, type Value } from './values.js';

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

function fits(kind: string | undefined, value: Value): boolean {
  return kind === undefined || kind === kindOf(value) || kind === 'dyn';
}

function workOf(value: Value): number {
  if (Array.isArray(value)) return value.length;
  return typeof value === 'string' || value instanceof Uint8Array ? value.length / CHARACTERS_PER_UNIT : 0;
}

function allocateFor(result: Value): void {
  if (Array.isArray(result)) allocateList(result.length);
  else if (typeof result === 'string' || result instanceof Uint8Array) allocateText(result.length);
}

function overloadFor(name: string, values: Value[]): Overload {
  const overloads = OVERLOADS.get(`${name}/${values.length}`)!;
  const found = overloads.find(({ kinds }) => values.every((value, i) => fits(kinds[i], value)));
  return found ?? mismatch(name.replace(/^\.|_/g, ''), ...values);
}

/** What the server counts for going through a value and all within it. */
function traversalOf(value: Value): number {
  if (value instanceof Struct) return traversalOf(value.toDict());
  if (typeof value === 'string' || value instanceof Uint8Array) return Math.floor(value.length / CHARACTERS_PER_UNIT);
  const members = value instanceof Map ? [...value].flat() : value;
  if (!Array.isArray(members)) return 1;
  spend(members.length);
  return members.reduce<number>((sum, member) => sum + traversalOf(member), 0);
}

/** A call tries the overload first that fitted last. Those of the authorizer have none. */
export function functionCall(name: string, operands: Program[], { cost, deep }: Partial<Declaration> = {}): Program {
  let last = OVERLOADS.get(`${name}/${operands.length}`)?.[0];
  if (!last) return dependsOnUser;
  const [first, second, ...others] = operands;
  const isCheap = CHEAP.has(name);
  return (variables) => {
    const a = first ? first(variables) : null;
    const b = second ? second(variables) : null;
    let result: Value;
    if (!isCheap) spend(workOf(a) + workOf(b));
    if (others.length === 0 && fits(last!.kinds[0], a) && fits(last!.kinds[1], b)) {
      result = second ? last!.apply(a, b) : last!.apply(a);
    } else {
      const values = [a, b, ...others.map((operand) => operand(variables))].slice(0, operands.length);
      result = (last = overloadFor(name, values)).apply(...values);
    }
    if (cost) charge(cost(deep ? traversalOf(a) : sizeOf(a), sizeOf(b), sizeOf(result)));
    if (!isCheap) allocateFor(result);
    return result;
  };
}

export function dependsOnUser(): never {
  throw new Unknown('it depends on who sends the request');
}
