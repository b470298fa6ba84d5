/** Finds the type of each part of an expression, and refuses what the server's checker refuses. */
import { closest, show } from '../core/wording.js';
import { literalsSuitCall } from './constants.js';
import { type Declaration, declarations } from './declarations.js';
import { type Environment, typeNamed } from './environments.js';
import { refuse } from './errors.js';
import { isReserved } from './lexer.js';
import { instantiate, isAllowed, refuseCall, refuseTooNew } from './overloads.js';
import { DEEPEST } from './parser.js';
import {
  type Call,
  dottedName,
  type Expr,
  type Item,
  type Literal,
  type Macro,
  type Message,
  macroForm,
  type Select,
} from './syntax.js';
import {
  BOOL,
  DYN,
  INT,
  Inference,
  isDyn,
  isSame,
  isVariable,
  loosest,
  newVariable,
  printType,
  type Type,
  typeOf,
} from './types.js';

export interface Typed {
  type: Type;
  /** Of a call: those that fit its operands. There are several where an operand is `dyn`. */
  overloads?: readonly Declaration[];
}

/** In it, a name such as `net.IP` and a function such as `sets.contains` are one node. */
export type Checked = Expr<Typed>;

const OPTIONALS = 29;
const PLAIN_RESERVED_FIELDS = 32;

/** Throws a `Fault`, or `Undecided`. */
export function check(expr: Expr, environment: Environment): Checked {
  return new Checker(environment).whole(expr);
}

function literalType({ value, unsigned }: Literal): Type {
  if (typeof value === 'bigint') return typeOf(unsigned ? 'uint' : 'int');
  if (typeof value === 'object') return typeOf(value ? 'bytes' : 'null');
  return typeOf(typeof value === 'number' ? 'double' : typeof value === 'string' ? 'string' : 'bool');
}

/** The server's limit on depth counts only these. */
const isLink = (expr: Expr): boolean =>
  expr.kind === 'call' ? /^(?:[.@]|_[^&|])/.test(expr.name) : expr.kind === 'select' || expr.kind === 'macro';

class Checker {
  readonly #environment: Environment;
  readonly #inference = new Inference();
  readonly #scope: [name: string, type: Type][];
  readonly #nodes: Checked[] = [];
  /** What can be checked only once all types are known. */
  readonly #deferred: (() => void)[] = [];
  #depth = 0;
  #withinFormat = false;

  constructor(environment: Environment) {
    this.#environment = environment;
    this.#scope = Object.entries(environment.variables);
  }

  whole(expr: Expr): Checked {
    const root = this.#check(expr);
    for (const node of this.#nodes) node.type = this.#inference.resolve(node.type, DYN);
    for (const run of this.#deferred) run();
    return root;
  }

  #check(expr: Expr): Checked {
    const depth = this.#depth;
    if (isLink(expr) && ++this.#depth > DEEPEST) refuse('it is nested too deeply', expr);
    const node = this.#node(expr);
    this.#depth = depth;
    this.#nodes.push(node);
    this.#inference.admit(node.type);
    return node;
  }

  #node(expr: Expr): Checked {
    const name = dottedName(expr);
    const type = name && (this.#scope.findLast(([known]) => known === name)?.[1] ?? typeNamed(name, this.#environment));
    if (type) return { kind: 'name', start: expr.start, name, type };
    switch (expr.kind) {
      case 'literal':
        return {
          kind: 'literal',
          start: expr.start,
          value: expr.value,
          unsigned: expr.unsigned,
          type: literalType(expr),
        };
      case 'name': {
        const meant = closest(expr.name, [...this.#scope.map(([known]) => known), 'true', 'false', 'null']);
        if (expr.name === 'params' && 'object' in this.#environment.variables) {
          refuse('only a policy with a paramKind has `params`', expr);
        }
        const field = this.#environment.variables['self']?.fields?.().has(expr.name) ? `self.${expr.name}` : undefined;
        return refuse(`there is no variable ${show(expr.name)}`, expr, field ?? meant);
      }
      case 'select':
        return this.#select(expr);
      case 'call':
        return this.#call(expr);
      case 'macro':
        return this.#macro(expr);
      case 'message':
        return this.#message(expr);
      case 'list': {
        const items = expr.items.map((item) => this.#item(item));
        return { ...expr, items, type: typeOf('list', this.#shared(items, 'the items of a list')) };
      }
      case 'map': {
        const items = expr.items.map((item) => ({ key: this.#check(item.key), ...this.#item(item) }));
        const keys = items.map(({ key }) => ({ value: key, optional: false }));
        const params = [this.#shared(keys, 'the keys of a map'), this.#shared(items, 'the values of a map')];
        return { ...expr, items, type: typeOf('map', ...params) };
      }
    }
  }

  #typeOf({ type }: Typed): Type {
    return this.#inference.resolve(type);
  }

  #require(node: Checked, wanted: Type, what: string, expected = wanted.name): void {
    if (this.#inference.fit([node.type], [wanted])) return;
    refuse(`${what} must be ${expected}, not ${printType(this.#inference.resolve(node.type, DYN))}`, node);
  }

  #needs(since: number, what: string, place: Expr): void {
    if (this.#environment.server.minor < since) refuseTooNew(what, since, place);
  }

  #item({ value, optional }: Item): Item<Typed> {
    const node = this.#check(value);
    if (optional) {
      this.#needs(OPTIONALS, '`?`', value);
      this.#require(node, typeOf('optional', newVariable()), 'what follows `?`');
    }
    return { value: node, optional };
  }

  /** The one type of the members of a literal. Only those that `format` prints may differ. */
  #shared(items: Item<Typed>[], what: string): Type {
    const own = ({ value, optional }: Item<Typed>): Type =>
      optional ? (this.#typeOf(value).params[0] ?? DYN) : value.type;
    if (!this.#withinFormat) {
      this.#deferred.push(() => {
        const isLikeFirst = (type: Type, first = own(items[0]!)): boolean =>
          isSame(type, first) || (type.name === 'type' && first.name === 'type');
        const odd = items.find((item) => !isLikeFirst(own(item)));
        if (!odd) return;
        refuse(`${what} must have one type, not ${printType(own(items[0]!))} and ${printType(own(odd))}`, odd.value);
      });
    }
    const join = (a: Type, b: Type): Type => (this.#inference.fit([a], [b]) ? loosest(a, b) : DYN);
    return items.length > 0 ? items.map(own).reduce(join) : newVariable();
  }

  #select(expr: Select): Checked {
    const operand = this.#check(expr.operand);
    if (expr.mode === 'optional') this.#needs(OPTIONALS, '`.?`', expr);
    const given = this.#typeOf(operand);
    const isOptional = given.name === 'optional';
    const field = this.#field(isOptional ? given.params[0]! : given, expr.field, expr);
    const type = isOptional || expr.mode === 'optional' ? typeOf('optional', field) : field;
    return { ...expr, operand, type: expr.mode === 'has' ? BOOL : type };
  }

  #field(owner: Type, name: string, place: Expr): Type {
    if (owner.name === 'map') return owner.params[1]!;
    if (isVariable(owner)) this.#inference.fit([DYN], [owner]);
    if (isVariable(owner) || isDyn(owner) || owner.isOpen) return DYN;
    const fields = owner.fields?.() ?? refuse(`a value of type ${printType(owner)} has no fields`, place);
    const allowsPlain = isReserved(name) && this.#environment.server.minor >= PLAIN_RESERVED_FIELDS;
    const type = fields.get(name) ?? (allowsPlain ? fields.get(`__${name}__`) : undefined);
    if (type) return type;
    const meant = closest(name, fields.keys()) ?? [...fields.keys()].find((key) => key.startsWith(`${name}__`));
    return refuse(`${owner.name} has no field ${show(name)}${owner.hint?.(name) ?? ''}`, place, meant);
  }

  #call(expr: Call): Checked {
    // `ip.isCanonical(a)` is a function even where `ip` is a variable.
    const qualified = expr.name.startsWith('.') ? dottedName(expr.operands[0]!) + expr.name : '';
    const [name, given] = declarations().has(qualified)
      ? [qualified, expr.operands.slice(1)]
      : [expr.name, expr.operands];
    const declared = declarations().get(name) ?? [];
    const withinFormat = this.#withinFormat;
    this.#withinFormat ||= name === '.format';
    // Without this, the fault of `a.al(x, x > 1)` would be its `x`.
    const operands = declared.length > 0 ? given.map((operand) => this.#check(operand)) : [];
    this.#withinFormat = withinFormat;
    const types = operands.map(({ type }) => type);
    const overloads: Declaration[] = [];
    let type: Type | undefined;
    for (const declaration of declared) {
      if (!isAllowed(declaration, this.#environment)) continue;
      const [result, ...wanted] = instantiate(declaration);
      if (!this.#inference.fit(types, wanted)) continue;
      overloads.push(declaration);
      const resolved = this.#inference.resolve(result!);
      type = !type || isSame(type, resolved) ? resolved : isDyn(type) ? type : DYN;
    }
    if (!type) {
      const resolved = types.map((one) => this.#inference.resolve(one, DYN));
      return refuseCall(name, resolved, this.#environment, expr);
    }
    this.#deferred.push(() => literalsSuitCall({ name, operands }));
    return { kind: 'call', start: expr.start, name, operands, type, overloads };
  }

  #macro(expr: Macro): Checked {
    const { name, variables } = expr;
    const [, since = 0] = macroForm(name, variables.length + (expr.filter ? 2 : 1)) ?? [];
    this.#needs(since, variables.length > 1 ? `\`${name}\` with two variables` : `\`${name}\``, expr);
    if (name === 'cel.bind' && this.#environment.dialect !== 'device')
      refuse('only device selectors have `cel.bind`', expr);
    const range = this.#check(expr.range);
    const bound = this.#bound(expr, range);
    this.#scope.push(...variables.map((variable, i): [string, Type] => [variable, bound[i]!]));
    const filter = expr.filter && this.#check(expr.filter);
    const body = this.#check(expr.body);
    this.#scope.length -= variables.length;
    if (filter) this.#require(filter, BOOL, `the condition of \`${name}\``);
    const node = { ...expr, range, filter, body, type: DYN };
    return Object.assign(node, { type: this.#inference.resolve(this.#macroType(node, bound[0]!)) });
  }

  /** The types of a macro's variables. */
  #bound({ name, variables }: Macro, range: Checked): Type[] {
    if (name === 'cel.bind') return [range.type];
    if (name.startsWith('opt')) {
      const value = newVariable();
      this.#require(range, typeOf('optional', value), `the target of \`${name}\``);
      return [this.#inference.resolve(value)];
    }
    const type = this.#typeOf(range);
    if (type.name === 'list') return variables.length > 1 ? [INT, type.params[0]!] : [type.params[0]!];
    if (type.name === 'map') return [...type.params];
    if (type.name === 'dyn' || (isVariable(type) && this.#inference.fit([DYN], [type]))) return [DYN, DYN];
    return refuse(`\`${name}\` goes through a list or a map, not ${printType(type)}`, range);
  }

  #macroType(macro: Macro<Typed>, first: Type): Type {
    const { name, range, body } = macro;
    const result = `the last argument of \`${name}\``;
    switch (name) {
      case 'cel.bind':
        return body.type;
      case 'map':
      case 'transformList':
        return typeOf('list', body.type);
      case 'transformMap':
        return typeOf('map', first, body.type);
      case 'optMap':
        return typeOf('optional', body.type);
      case 'optFlatMap':
        this.#require(body, typeOf('optional', newVariable()), result);
        return body.type;
      case 'transformMapEntry': {
        const type = typeOf('map', newVariable(), newVariable());
        this.#require(body, type, result);
        return type;
      }
      case 'sortBy': {
        const keys = typeOf('list', body.type);
        this.#require(range, typeOf('list', first), 'the target of `sortBy`');
        macro.overloads = declarations()
          .get('.sort')!
          .filter(({ operands }) => this.#inference.fit([keys], operands));
        if (macro.overloads.length === 0) refuse(`\`sortBy\` cannot order by ${printType(this.#typeOf(body))}`, body);
        return typeOf('list', first);
      }
      default:
        this.#require(body, BOOL, `the condition of \`${name}\``);
        return name === 'filter' ? typeOf('list', first) : BOOL;
    }
  }

  #message(expr: Message): Checked {
    const named = typeNamed(expr.name, this.#environment) ?? refuse(`there is no type ${show(expr.name)}`, expr);
    const type = named.params[0]!;
    if (!type.fields && !expr.name.startsWith('google.')) refuse(`${expr.name} is no type of object`, expr);
    const items = expr.items.map((item) => {
      const checked = this.#item(item);
      const wanted = type.fields ? this.#field(type, item.key.name, item.key) : DYN;
      this.#require(
        checked.value,
        item.optional ? typeOf('optional', wanted) : wanted,
        item.key.name,
        printType(wanted),
      );
      return { ...checked, key: item.key };
    });
    return { ...expr, items, type };
  }
}
