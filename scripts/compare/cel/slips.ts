/** The slips that an author makes in a CEL expression, or in the schema around it. */
import { declarations } from '../../../validators/cel/declarations.js';
import { type Token, tokensOf } from '../../../validators/cel/lexer.js';
import { MACROS } from '../../../validators/cel/syntax.js';
import type { PathKey } from '../../../validators/core/issue.js';
import { isObject, mapMembers, valueAt } from '../../../validators/core/values.js';
import type { Case } from '../cases.js';
import type { KubernetesObject } from '../client.js';
import type { Random } from '../random.js';

const EXPRESSION = /^(?:rule|expression|messageExpression|valueExpression)$/;
const BOUND = /^max(?:Items|Length|Properties)$/;
const OPERATORS = '== != < <= > >= + - * / % && || in ='.split(' ');
const LITERALS =
  String.raw`0 1 -1 1.5 1u '' 'a' '(' '\\d+' '1h' b'a' true null [] [1] ['a'] {} {'a':1} self oldSelf`.split(' ');
const NAMES = [...declarations().keys(), ...Object.keys(MACROS).map((name) => `.${name}`), 'has', 'len', '.length'];
const METHODS = NAMES.flatMap((name) => (name.startsWith('.') ? name.slice(1) : []));
const FUNCTIONS = NAMES.filter((name) => /^[a-z]/.test(name));

/** The places of the members of a value that have such a key and type. */
function placesIn(value: unknown, key: RegExp, type: string, at: PathKey[] = []): PathKey[][] {
  const members = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
  return members.flatMap(([step, member]: [PathKey, unknown]) =>
    typeof member === type && key.test(String(step)) ? [[...at, step]] : placesIn(member, key, type, [...at, step]),
  );
}

export const expressionsIn = (object: KubernetesObject): PathKey[][] => placesIn(object, EXPRESSION, 'string');

function replaced<T>(root: T, [step, ...rest]: PathKey[], value: unknown): T {
  const change = (member: unknown, key: PathKey): unknown => (key === step ? replaced(member, rest, value) : member);
  return (step === undefined ? value : mapMembers(root, change)) as T;
}

/** A CRD with only the rules of one schema, which a server judges much sooner. */
function withRulesAt(value: unknown, [step, ...rest]: PathKey[]): unknown {
  return mapMembers(value, (member, key) => {
    if (key === 'x-kubernetes-validations') return key === step ? member : undefined;
    return withRulesAt(member, key === step ? rest : []);
  });
}

export class Slips {
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  /** The object must have an expression. */
  in(object: KubernetesObject): Case {
    const at = this.#random.pick(expressionsIn(object));
    const schema = at.slice(0, -3);
    const bears = (place: PathKey[]): boolean =>
      place.slice(0, -1).every((step, i) => i >= schema.length || step === schema[i]);
    const bounds = placesIn(object, BOUND, 'number').filter(bears);
    if (bounds.length > 0 && this.#random.chance(0.25)) return this.#inBounds(object, bounds);
    const source = valueAt(object, at) as string;
    const slipped = this.#inExpression(source);
    const changed = replaced(withRulesAt(object, at) as KubernetesObject, at, slipped);
    return slipped === source ? this.in(object) : { object: changed, change: 'expression', at };
  }

  #inBounds(object: KubernetesObject, bounds: PathKey[][]): Case {
    const at = this.#random.pick(bounds);
    const raised = (valueAt(object, at) as number) * 2 ** this.#random.below(14);
    const changed = replaced(object, at, this.#random.chance(0.6) ? undefined : raised);
    return this.#random.chance(0.3) && bounds.length > 1
      ? this.#inBounds(
          changed,
          bounds.filter((one) => one !== at),
        )
      : { object: changed, change: 'bound', at };
  }

  #inExpression(source: string): string {
    const tokens = tokensOf(source);
    const i = this.#random.below(tokens.length);
    const { text, start } = tokens[i] ?? { text: '', start: 0 };
    return source.slice(0, start) + this.#instead(tokens, i) + source.slice(start + text.length);
  }

  #instead(tokens: Token[], i: number): string {
    const random = this.#random;
    const { kind, text } = tokens[i] ?? { kind: 'text', text: '' };
    const isMember = tokens[i - 1]?.text === '.';
    if (OPERATORS.includes(text)) return ` ${random.pick(OPERATORS)} `;
    if (kind === 'symbol') return random.pick([text, text, text, text, '', text === '.' ? '.?' : `${text}!`]);
    if (kind !== 'word') return random.chance(0.8) ? random.pick(LITERALS) : `${random.pick(FUNCTIONS)}(${text})`;
    if (tokens[i + 1]?.text === '(') return random.pick(isMember ? METHODS : FUNCTIONS);
    const cut = random.below(text.length);
    return random.pick([
      text.slice(0, cut) + text.slice(cut + 1),
      random.pick(tokens.filter((token) => token.kind === 'word')).text,
      random.pick(tokens.filter((token) => token.kind === 'word')).text,
      `${text}.${random.pick(METHODS)}(${random.pick(['', '', ...LITERALS])})`,
      isMember ? `${text}[${random.pick(LITERALS)}]` : random.pick(LITERALS),
    ]);
  }
}
