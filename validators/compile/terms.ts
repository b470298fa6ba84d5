/** Expressions that have both a value, for checks compiled at run time, and code, for those printed to a file. */

import type { Check } from '../core/run.js';
import type { Shape } from '../model/schema.js';

export class Term<T = unknown> {
  readonly value: T;
  readonly code: string;

  constructor(value: T, code: string) {
    this.value = value;
    this.code = code;
  }
}

/** How compiled code reaches what lies outside it. */
export interface Linker {
  /** The code is wanted, and not the value. */
  readonly prints: boolean;
  /** The name under which a function or format is in scope, if it is one of ours. */
  nameOf(value: object): string | undefined;
  /** The check of another definition. */
  checkOf(id: string, shape: Shape): Term<Check>;
}

/** Data, in which terms and the things that the linker knows stand for themselves. */
export function term(linker: Pick<Linker, 'nameOf'>, value: unknown): Term {
  if (value instanceof Term) return value;
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) {
    return new Term(value, typeof value === 'string' ? JSON.stringify(value) : String(value as number | undefined));
  }
  const name = linker.nameOf(value);
  if (name !== undefined) return new Term(value, name);
  if (typeof value === 'function') throw new Error(`the function ${value.name} is not exported from the run time`);
  const parts = Object.entries(value).map(([key, part]) => [key, term(linker, part)] as const);
  if (Array.isArray(value)) {
    return new Term(
      parts.map(([, part]) => part.value),
      `[${parts.map(([, { code }]) => code).join(',')}]`,
    );
  }
  return new Term(
    Object.fromEntries(parts.map(([key, part]) => [key, part.value])),
    `{${parts.map(([key, { code }]) => `${key === '__proto__' ? '["__proto__"]' : JSON.stringify(key)}:${code}`).join(',')}}`,
  );
}

type Terms<A> = { [K in keyof A]: unknown };

/** A call that a bundler may drop if its result goes unused. */
export function call<A extends unknown[], R>(linker: Linker, callee: (...args: A) => R, ...args: Terms<A>): Term<R> {
  const terms = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1).map((arg) => term(linker, arg));
  const code = `/*#__PURE__*/${term(linker, callee).code}(${terms.map((arg) => arg.code).join(',')})`;
  return new Term(callee(...(terms.map(({ value }) => value) as A)), code);
}
