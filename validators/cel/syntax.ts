/** The tree of an expression. `X` is what each node carries besides: nothing when parsed, its type once checked. */

export type Expr<X = unknown> =
  Literal<X> | Name<X> | Select<X> | Call<X> | Macro<X> | ListOf<X> | MapOf<X> | Message<X>;

type Node<Kind, X> = X & {
  readonly kind: Kind;
  /** Where in the text a message should point. */
  readonly start: number;
};

export type Scalar = null | boolean | bigint | number | string | Uint8Array;

export type Literal<X = unknown> = Node<'literal', X> & { value: Scalar; unsigned?: true };
export type Name<X = unknown> = Node<'name', X> & { name: string };
/** `a.b`, `a.?b` or `has(a.b)`. */
export type Select<X = unknown> = Node<'select', X> & {
  operand: Expr<X>;
  field: string;
  mode: 'plain' | 'optional' | 'has';
};
/** A method's name starts with a dot, and its target is its first operand. Operators are named as `_+_` and `@in`. */
export type Call<X = unknown> = Node<'call', X> & { name: string; operands: Expr<X>[] };
/** A call that binds variables. `range` is what it goes through, or the value that it binds. */
export type Macro<X = unknown> = Node<'macro', X> & {
  name: MacroName;
  range: Expr<X>;
  variables: string[];
  filter: Expr<X> | undefined;
  body: Expr<X>;
};
export type ListOf<X = unknown> = Node<'list', X> & { items: Item<X>[] };
export type MapOf<X = unknown> = Node<'map', X> & { items: (Item<X> & { key: Expr<X> })[] };
/** `Object{a: b}`, which mutating admission policies use. */
export type Message<X = unknown> = Node<'message', X> & { name: string; items: (Item<X> & { key: Name })[] };

/** An item that is written after a `?` is left out if it has no value. */
export interface Item<X = unknown> {
  value: Expr<X>;
  optional: boolean;
}

/** For each number of arguments with which a method is a macro: how many of them name variables, and its first release. */
export const MACROS = {
  all: { 2: [1, 0], 3: [2, 33] },
  exists: { 2: [1, 0], 3: [2, 33] },
  exists_one: { 2: [1, 0], 3: [2, 33] },
  existsOne: { 3: [2, 33] },
  filter: { 2: [1, 0] },
  map: { 2: [1, 0], 3: [1, 0] },
  optFlatMap: { 2: [1, 29] },
  optMap: { 2: [1, 29] },
  sortBy: { 2: [1, 35] },
  transformList: { 3: [2, 33], 4: [2, 33] },
  transformMap: { 3: [2, 33], 4: [2, 33] },
  transformMapEntry: { 3: [2, 33], 4: [2, 33] },
} as const;

export type MacroName = keyof typeof MACROS | 'cel.bind';

export function macroForm(name: string, args: number): readonly [variables: number, since: number] | undefined {
  const forms: Record<string, Record<number, readonly [number, number]>> = MACROS;
  return Object.hasOwn(forms, name) ? forms[name]![args] : undefined;
}

/** `a.b.c`, if that is all there is to the expression. */
export function dottedName(expr: Expr): string | undefined {
  if (expr.kind === 'name') return expr.name;
  if (expr.kind !== 'select' || expr.mode !== 'plain') return undefined;
  const prefix = dottedName(expr.operand);
  return prefix && `${prefix}.${expr.field}`;
}
