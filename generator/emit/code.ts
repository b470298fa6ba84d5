/** Prints values as JavaScript: data as literals, and functions by their names or by the calls that made them. */
import { _Code } from 'ajv/dist/compile/codegen/code.js';
import type { Check } from '../../validators/core/run.js';
import { definedIn, type Fields } from '../../validators/core/values.js';
import { make } from '../../validators/model/shortcuts.js';
import { type Imports, propertyKey } from './layout.js';

/** Where generated code finds a function or format of the run time. `from` is the folder of the importing file. */
export type Runtime = (value: object, from: string) => { specifier: string; name: string } | undefined;

/** The name under which a file sees something of the run time. */
export function linkTo(runtime: Runtime, imports: Imports, from: string): (value: object) => string | undefined {
  return (value) => {
    const home = runtime(value, from);
    return home && `${imports.of(home.specifier)}.${home.name}`;
  };
}

export class Printer {
  readonly #nameOf: (value: object) => string | undefined;
  readonly #made = new WeakMap<object, string>();

  constructor(nameOf: (value: object) => string | undefined = () => undefined) {
    this.#nameOf = nameOf;
  }

  /** Calls a factory, so that its result is printed as that call. A bundler may drop the call if that goes unused. */
  readonly make = <A extends unknown[], R extends object>(factory: (...args: A) => R, ...args: A): R => {
    const made = make(factory, ...args);
    const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
    this.#made.set(made, `/*#__PURE__*/${this.print(factory)}(${given.map(this.print).join(',')})`);
    return made;
  };

  /** Stands for a check that exists only as code. */
  standIn(code: string): Check {
    const check: Check = (value) => value;
    this.#made.set(check, code);
    return check;
  }

  readonly print = (value: unknown): string => {
    if (typeof value === 'string') return JSON.stringify(value);
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return String(value as number);
    if (value instanceof _Code || value instanceof RegExp) return String(value);
    const known = this.#made.get(value) ?? this.#nameOf(value);
    if (known !== undefined) return known;
    if (typeof value === 'function') throw new Error(`the function ${value.name} is not exported from the run time`);
    if (Array.isArray(value)) return `[${value.map(this.print).join(',')}]`;
    return `{${definedIn(value as Fields)
      .map(([key, member]) => `${literalKey(key)}:${this.print(member)}`)
      .join(',')}}`;
  };
}

/** In a literal, a plain `__proto__` would set the prototype. */
const literalKey = (key: string): string => (key === '__proto__' ? '["__proto__"]' : propertyKey(key));
