/** Parses an expression with the library, into a tree that keeps macros as calls and knows of optionals. */
import type { parse as parseStandard } from '@bufbuild/cel';
import type { CelChecker } from '../core/cel.js';
import { show } from '../core/wording.js';
import { MARK, type Name, rewrite } from './dialect.js';
import type { Value } from './values.js';

export type Expr =
  | { kind: 'literal'; value: Value }
  | { kind: 'unsigned'; value: bigint }
  | { kind: 'name'; name: string }
  | Select
  | Call
  | { kind: 'list'; items: Expr[] }
  | { kind: 'map'; entries: [key: Expr, value: Expr][] }
  /** `?a`, as an index, an item or a key. */
  | { kind: 'optional'; operand: Expr }
  /** `Object{a: b}`, which only mutating admission policies can use. */
  | { kind: 'message' };

export interface Select {
  kind: 'select';
  operand: Expr;
  field: string;
  optional: boolean;
}

/** Operators have the names that CEL gives them: `_+_`, `_[_]`, `@in`. */
export interface Call {
  kind: 'call';
  name: string;
  target: Expr | undefined;
  args: Expr[];
}

type Parsed = ReturnType<typeof parseStandard>['expr'];
type Part<Case> = Extract<Parsed['exprKind'], { case: Case }>['value'];

/** The library's parser. It is handed in, since it can be had much more cheaply than the rest of the library. */
export type StandardParser = (source: string) => Parsed;

const LONGEST = 100_000;

/** The numbers of arguments with which a method is a macro, and how many of them name variables. */
const MACROS: Readonly<Record<string, Readonly<Record<number, number>>>> = {
  all: { 2: 1, 3: 2 },
  exists: { 2: 1, 3: 2 },
  exists_one: { 2: 1, 3: 2 },
  existsOne: { 2: 1, 3: 2 },
  filter: { 2: 1 },
  map: { 2: 1, 3: 1 },
  optFlatMap: { 2: 1 },
  optMap: { 2: 1 },
  sortBy: { 2: 1 },
  transformList: { 3: 2, 4: 2 },
  transformMap: { 3: 2, 4: 2 },
  transformMapEntry: { 3: 2, 4: 2 },
};

/** The variables that a call binds, if it is a macro. */
export function variablesOf({ name, target, args }: Call): string[] | undefined {
  const count = target && Object.hasOwn(MACROS, name) ? MACROS[name]![args.length] : undefined;
  if (count === undefined) return undefined;
  return args
    .slice(0, count)
    .map((arg) => (arg.kind === 'name' ? arg.name : refuse(`\`${name}\` must first name its variable`)));
}

function refuse(message: string): never {
  throw new SyntaxError(message);
}

/** Throws a `SyntaxError` for what the server could not parse. */
export function parse(source: string, standard: StandardParser): Expr {
  if (source.length > 2 * LONGEST || (source.length > LONGEST && Array.from(source).length > LONGEST)) {
    refuse(`it is longer than ${LONGEST} characters`);
  }
  const rewritten = rewrite(source);
  if (rewritten.text === '') refuse('it is empty');
  try {
    return new Reader(rewritten.names).read(standard(rewritten.text));
  } catch (error) {
    if (error instanceof RangeError) refuse('it is nested too deeply');
    const { location, message } = error as Error & { location?: { start: { offset: number } } };
    if (!location) refuse(message);
    return refuse(`it cannot be read from ${show(source.slice(rewritten.origin(location.start.offset)).trim())} on`);
  }
}

class Reader {
  readonly #names: Name[];

  constructor(names: Name[]) {
    this.#names = names;
  }

  /** The name of an operator is no alias. A leading dot asks for the global scope. */
  #name(alias: string): Name {
    return (
      (/^\.?_\d+$/.test(alias) && this.#names[Number(alias.replace(/\D+/, ''))]) || { text: alias, optional: false }
    );
  }

  read(parsed: Parsed | undefined): Expr {
    const { case: kind, value } = parsed!.exprKind;
    switch (kind) {
      case 'constExpr':
        return literalOf(value);
      case 'identExpr': {
        const { text: name, optional } = this.#name(value.name);
        return optional ? { kind: 'optional', operand: { kind: 'name', name } } : { kind: 'name', name };
      }
      case 'selectExpr': {
        const { text: field, optional } = this.#name(value.field);
        return { kind: 'select', operand: this.read(value.operand), field, optional };
      }
      case 'callExpr':
        return this.#call(value);
      case 'listExpr':
        return { kind: 'list', items: value.elements.map((item) => this.read(item)) };
      case 'structExpr':
        return this.#map(value);
      default:
        return refuse('it is of an unknown form');
    }
  }

  #call({ function: alias, target, args }: Part<'callExpr'>): Expr {
    const first = args[0]?.exprKind;
    if (first?.case === 'identExpr' && first.value.name === MARK)
      return { kind: 'optional', operand: this.read(args[2]) };
    const { text: name, optional } = this.#name(alias);
    if (optional) refuse(`\`.?\` cannot call \`${name}\``);
    const call: Call = {
      kind: 'call',
      name,
      target: target && this.read(target),
      args: args.map((arg) => this.read(arg)),
    };
    if (name !== '_[_]' && call.args.some(({ kind }) => kind === 'optional'))
      refuse('an argument cannot start with `?`');
    if (name === 'has' && !target && args.length === 1 && call.args[0]!.kind !== 'select') {
      refuse('`has` takes a field, as in has(self.name)');
    }
    const [one, other] = variablesOf(call) ?? [];
    if (one !== undefined && one === other) refuse(`the variables of \`${name}\` must differ`);
    return call;
  }

  #map({ messageName, entries }: Part<'structExpr'>): Expr {
    const values = entries.map(({ value }) => this.read(value));
    if (messageName) return { kind: 'message' };
    return { kind: 'map', entries: entries.map(({ keyKind }, i) => [this.read(keyKind.value as Parsed), values[i]!]) };
  }
}

function literalOf({ constantKind: { case: kind, value } }: Part<'constExpr'>): Expr {
  if (kind === 'int64Value' && BigInt.asIntN(64, value) !== value) refuse(`${value} is too large`);
  if (kind !== 'uint64Value') return { kind: 'literal', value: kind === 'nullValue' ? null : (value as Value) };
  return BigInt.asUintN(64, value) === value ? { kind: 'unsigned', value } : refuse(`${value} is too large`);
}

const MOST_KEPT = 4096;

export function syntaxChecker(standard: StandardParser): CelChecker {
  // A CRD repeats its rules in each version, and parsing is slow.
  const wellFormed = new Set<string>();
  return (expression) => {
    if (wellFormed.has(expression)) return undefined;
    try {
      parse(expression, standard);
    } catch (error) {
      return (error as SyntaxError).message;
    }
    if (wellFormed.size >= MOST_KEPT) wellFormed.clear();
    wellFormed.add(expression);
    return undefined;
  };
}
