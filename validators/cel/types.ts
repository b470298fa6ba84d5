/** CEL's types, and which of them fit each other. */
import { Undecided } from './errors.js';

export interface Bound {
  readonly keyword: string;
  readonly place: string;
  readonly stated: boolean;
}

export interface Type {
  /** As signatures write it. An object is named for its place, so that two places never have the same type. */
  readonly name: string;
  readonly params: readonly Type[];
  /** Of an object, by the names that expressions use. */
  readonly fields?: () => ReadonlyMap<string, Type>;
  /** The object also has any other field, as `dyn`. */
  readonly isOpen?: true;
  /** Why an object lacks a field that one might expect. It continues the message that says so. */
  readonly hint?: (field: string) => string | undefined;
  /** The most items, entries or bytes that the estimate of cost expects of a value. */
  readonly size?: number;
  /** The keyword that sets `size` in a schema. */
  readonly bound?: Bound;
}

export const typeOf = (name: string, ...params: Type[]): Type => ({ name, params });

export const BOOL: Type = typeOf('bool');
export const INT: Type = typeOf('int');
export const STRING: Type = typeOf('string');
export const DYN: Type = typeOf('dyn');

export function objectOf(name: string, fields: Record<string, Type>): Type {
  const byName = new Map(Object.entries(fields));
  return { name, params: [], fields: () => byName };
}

/** Reads types such as `map<string, list<A>>, int`. A capital letter stands for any one type. */
export function readTypes(text: string): Type[] {
  const open: Type[][] = [[]];
  for (const [token] of text.matchAll(/\w+|>|</g)) {
    if (token === '<') open.push(open.at(-1)!.at(-1)!.params as Type[]);
    else if (token === '>') open.pop();
    else open.at(-1)!.push(typeOf(token));
  }
  return open[0]!;
}

export function printType({ name, params, fields }: Type): string {
  if (fields) return `object (${name})`;
  return params.length > 0 && name !== 'type' ? `${name}<${params.map(printType).join(', ')}>` : name;
}

/** `any` is the type of a device's attribute. It is as `dyn`, but no macro can go through it. */
export const isDyn = ({ name }: Type): boolean => name === 'dyn' || name === 'any';

/** A type that is yet to be found out. */
export const newVariable = (): Type => typeOf('?');
export const isVariable = ({ name }: Type): boolean => name === '?';

export function isSame(a: Type, b: Type): boolean {
  if (isVariable(a) || a.name !== b.name) return a === b;
  return a.params.length === b.params.length && a.params.every((param, i) => isSame(param, b.params[i]!));
}

const NEVER_NULL = /^(?:bool|bytes|double|int|uint|string|list|map|type)$/;

/** Whether `a` says no more than `b`. */
function isLooser(a: Type, b: Type): boolean {
  if (isDyn(a) || isVariable(a)) return true;
  return a.name === b.name && (a.name === 'type' || a.params.every((param, i) => isLooser(param, b.params[i]!)));
}

export const loosest = (a: Type, b: Type): Type => (isLooser(a, b) ? a : b);

/** Types can double with each step of an expression, so the parts of them that are walked are counted. */
const FIRST_STEPS = 2000;
const STEPS_PER_NODE = 50;
const MOST_STEPS = 1_000_000;

/** What has been found out about the variable types of one expression. */
export class Inference {
  readonly #known = new Map<Type, Type>();
  /** What the current attempt has replaced. */
  #undo: [Type, Type | undefined][] = [];

  #steps = 0;
  #allowed = FIRST_STEPS;

  /** Allows for one more node of the expression, which pays for the size of its type. */
  admit(type: Type): void {
    this.#allowed = Math.min(this.#allowed + STEPS_PER_NODE, MOST_STEPS);
    this.resolve(type);
  }

  #step(): void {
    if (++this.#steps > this.#allowed) throw new Undecided('its types are too large');
  }

  /** Whether each type fits its counterpart. Only if all do is anything learnt from it. */
  fit(given: readonly Type[], wanted: readonly Type[]): boolean {
    this.#undo = [];
    if (this.#allFit(given, wanted)) return true;
    for (const [variable, before] of this.#undo.reverse()) {
      if (before) this.#known.set(variable, before);
      else this.#known.delete(variable);
    }
    return false;
  }

  /** With all that is known filled in, and `fallback` for the rest. */
  resolve(type: Type, fallback?: Type): Type {
    const known = this.#known.get(type);
    if (known ?? type.params.length > 0) this.#step();
    if (known) return this.resolve(known, fallback);
    if (type.params.length === 0) return isVariable(type) ? (fallback ?? type) : type;
    return { ...type, params: type.params.map((param) => this.resolve(param, fallback)) };
  }

  #allFit(given: readonly Type[], wanted: readonly Type[]): boolean {
    return given.length === wanted.length && given.every((type, i) => this.#fits(type, wanted[i]!));
  }

  #fits(a: Type, b: Type): boolean {
    if (isVariable(b) && (this.#known.has(b) || !isVariable(a) || a === b)) return this.#learn(b, a);
    if (isVariable(b) && this.#learn(b, a)) return true;
    if (isVariable(a)) return this.#learn(a, b);
    if (isDyn(a) || isDyn(b)) return true;
    if (a.params.length > 0) this.#step();
    if (a.name === 'null' || b.name === 'null') return !NEVER_NULL.test(a.name) && !NEVER_NULL.test(b.name);
    return a.name === b.name && (a.name === 'type' || this.#allFit(a.params, b.params));
  }

  #learn(variable: Type, type: Type): boolean {
    const before = this.#known.get(variable);
    if (variable === type || (before && isSame(type, before))) return true;
    if (before && !this.#fits(type, before)) return false;
    const after = before ? loosest(type, before) : type;
    if (this.#occurs(variable, after)) return before !== undefined;
    this.#undo.push([variable, before]);
    this.#known.set(variable, after);
    return true;
  }

  #occurs(variable: Type, within: Type): boolean {
    const known = this.#known.get(within);
    if (known ?? within.params.length > 0) this.#step();
    if (within === variable) return true;
    return known ? this.#occurs(variable, known) : within.params.some((param) => this.#occurs(variable, param));
  }
}
