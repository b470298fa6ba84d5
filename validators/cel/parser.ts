/** Parses an expression, with the optional syntax (`a.?b`, `[?a]`) and the macros of every release. */
import { codePoints } from '../core/format.js';
import { show } from '../core/wording.js';
import { Fault, refuse } from './errors.js';
import { isReserved, type Token, tokensOf } from './lexer.js';
import { numberOf, textOf } from './literals.js';
import { dottedName, type Expr, type Item, type MacroName, macroForm, type Name } from './syntax.js';

const LONGEST = 100_000;
export const DEEPEST = 250;

/** From the loosest to the tightest. */
const LOGICAL = ['||', '&&'];
const BINARY = [
  ['<', '<=', '>', '>=', '==', '!=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
];
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
/** What other languages write. */
const MEANT = new Map(Object.entries({ '=': '==', '&': '&&', '|': '||', and: '&&', or: '||' }));

/** Throws a `Fault` for what the server could not parse. */
export function parse(source: string): Expr {
  if (source.length > LONGEST && codePoints(source) > LONGEST)
    throw new Fault(`it is longer than ${LONGEST} characters`);
  const tokens = tokensOf(source);
  if (tokens.length === 0) throw new Fault('it is empty');
  return new Parser([...tokens, { kind: 'symbol', text: '', start: source.length }]).whole();
}

const call = (name: string, { start }: { start: number }, ...operands: Expr[]): Expr => ({
  kind: 'call',
  start,
  name,
  operands,
});

/** A long chain of conditions makes a shallow tree. */
function balanced(terms: Expr[], signs: Token[]): Expr {
  const middle = signs.length >> 1;
  const sign = signs[middle];
  if (!sign) return terms[0]!;
  const left = balanced(terms.slice(0, middle + 1), signs.slice(0, middle));
  return call(`_${sign.text}_`, sign, left, balanced(terms.slice(middle + 1), signs.slice(middle + 1)));
}

class Parser {
  readonly #tokens: Token[];
  #at = 0;
  #depth = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  whole(): Expr {
    const expr = this.#expression();
    return this.#peek().text === '' ? expr : this.#unexpected('an operator');
  }

  #peek(ahead = 0): Token {
    return this.#tokens[this.#at + ahead] ?? this.#tokens.at(-1)!;
  }

  #take(...texts: string[]): Token | undefined {
    return texts.includes(this.#peek().text) ? this.#tokens[this.#at++] : undefined;
  }

  #expect(text: string): Token {
    return this.#take(text) ?? this.#unexpected(show(text));
  }

  #unexpected(wanted: string): never {
    const token = this.#peek();
    return refuse(
      token.kind === 'broken' ? 'a string is not closed' : `expected ${wanted}`,
      token,
      MEANT.get(token.text),
    );
  }

  #expression(): Expr {
    if (++this.#depth > DEEPEST) refuse('it is nested too deeply', this.#peek());
    let expr = this.#logical(0);
    const mark = this.#take('?');
    if (mark) {
      const then = this.#logical(0);
      this.#expect(':');
      expr = call('_?_:_', mark, expr, then, this.#expression());
    }
    this.#depth--;
    return expr;
  }

  #logical(level: number): Expr {
    if (level === LOGICAL.length) return this.#binary(0);
    const terms = [this.#logical(level + 1)];
    const signs: Token[] = [];
    for (let sign; (sign = this.#take(LOGICAL[level]!)); terms.push(this.#logical(level + 1))) signs.push(sign);
    return balanced(terms, signs);
  }

  #binary(level: number): Expr {
    if (level === BINARY.length) return this.#unary();
    let expr = this.#binary(level + 1);
    for (let sign; (sign = this.#take(...BINARY[level]!)); ) {
      expr = call(sign.text === 'in' ? '@in' : `_${sign.text}_`, sign, expr, this.#binary(level + 1));
    }
    return expr;
  }

  /** Two signs cancel, whatever their operand. */
  #unary(): Expr {
    const sign = this.#peek();
    let count = 0;
    if (sign.text === '!' || (sign.text === '-' && !this.#atNegativeNumber())) while (this.#take(sign.text)) count++;
    const operand = this.#member();
    return count % 2 ? call(`${sign.text}_`, sign, operand) : operand;
  }

  #atNegativeNumber(): boolean {
    return this.#peek().text === '-' && this.#peek(1).kind === 'number' && !/u$/i.test(this.#peek(1).text);
  }

  #member(): Expr {
    let expr = this.#primary();
    for (let sign, links = 0; (sign = this.#take('.', '[', '{')); links++) {
      if (links > DEEPEST) refuse('it is nested too deeply', sign);
      if (sign.text === '{') expr = this.#message(expr, sign);
      else if (sign.text === '.') expr = this.#selection(expr);
      else {
        expr = call(this.#take('?') ? '_[?_]' : '_[_]', sign, expr, this.#expression());
        this.#expect(']');
      }
    }
    return expr;
  }

  #selection(operand: Expr): Expr {
    const optional = this.#take('?');
    const { name, start } = this.#name();
    if (this.#peek().text !== '(')
      return { kind: 'select', start, operand, field: name, mode: optional ? 'optional' : 'plain' };
    if (optional) refuse(`\`.?\` cannot call \`${name}\``, optional);
    const args = this.#arguments();
    if (name === 'bind' && dottedName(operand) === 'cel' && args.length === 3) {
      return macro('cel.bind', start, args[1]!, args.slice(0, 1), args.slice(2));
    }
    const [count] = macroForm(name, args.length) ?? [];
    if (count) return macro(name as MacroName, start, operand, args.slice(0, count), args.slice(count));
    return { kind: 'call', start, name: `.${name}`, operands: [operand, ...args] };
  }

  #name(): Name {
    const { kind, text, start } = this.#peek();
    if (kind !== 'word' || text === 'in' || CONSTANTS.has(text)) this.#unexpected('a name');
    this.#at++;
    return { kind: 'name', start, name: text };
  }

  #arguments(): Expr[] {
    this.#expect('(');
    if (this.#take(')')) return [];
    const args = [this.#expression()];
    while (this.#take(',')) args.push(this.#expression());
    this.#expect(')');
    return args;
  }

  #primary(): Expr {
    const token = this.#peek();
    const { kind, text, start } = token;
    if (this.#atNegativeNumber()) return { ...numberOf(this.#tokens[(this.#at += 2) - 1]!, true), start };
    if (this.#take('.') || (kind === 'word' && !CONSTANTS.has(text))) return this.#global();
    if (kind === 'broken' || (kind === 'symbol' && !/^[([{]$/.test(text))) this.#unexpected('a value');
    this.#at++;
    if (kind === 'number') return numberOf(token, false);
    if (kind !== 'symbol')
      return { kind: 'literal', start, value: kind === 'text' ? textOf(token) : CONSTANTS.get(text)! };
    if (text === '[') return { kind: 'list', start, items: this.#items(']', () => ({})) };
    if (text === '{') return { kind: 'map', start, items: this.#items('}', () => this.#key(this.#expression())) };
    const inner = this.#expression();
    this.#expect(')');
    return inner;
  }

  #global(): Expr {
    const named = this.#name();
    const { name, start } = named;
    if (isReserved(name)) refuse(`\`${name}\` is a reserved word`, named);
    if (this.#peek().text !== '(') return named;
    const operands = this.#arguments();
    if (name !== 'has' || operands.length !== 1) return { kind: 'call', start, name, operands };
    const field = operands[0]!;
    if (field.kind === 'select' && field.mode !== 'optional') return { ...field, mode: 'has' };
    return refuse("`has` takes a field, as in has(self.name); test a key with `in`, as in 'name' in self", named);
  }

  #message(type: Expr, brace: Token): Expr {
    const name = dottedName(type) ?? refuse('expected an operator', brace);
    return { kind: 'message', start: type.start, name, items: this.#items('}', () => this.#key(this.#name())) };
  }

  #key<T>(key: T): { key: T } {
    this.#expect(':');
    return { key };
  }

  /** `head` reads what comes before each value. */
  #items<T>(closing: string, head: () => T): (Item & T)[] {
    const items: (Item & T)[] = [];
    if (this.#peek(1).text === closing) this.#take(',');
    while (this.#peek().text !== closing) {
      items.push({ optional: this.#take('?') !== undefined, ...head(), value: this.#expression() });
      if (!this.#take(',')) break;
    }
    this.#expect(closing);
    return items;
  }
}

function macro(name: MacroName, start: number, range: Expr, names: Expr[], rest: Expr[]): Expr {
  const variables = names.map((one) =>
    one.kind === 'name' ? one.name : refuse(`\`${name}\` must first name its variable`, one),
  );
  if (variables[0] === variables[1]) refuse(`the variables of \`${name}\` must differ`, names[1]!);
  const [body, filter] = rest.toReversed();
  return { kind: 'macro', start, name, range, variables, filter, body: body! };
}
