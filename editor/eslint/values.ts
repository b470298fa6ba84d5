/** Works out the values of expressions from their syntax. What only running them would tell is an unknown value. */
import type { SourceCode } from 'eslint';
import type {
  ArrayExpression,
  BinaryExpression,
  CallExpression,
  Identifier,
  Node,
  ObjectExpression,
  Pattern,
} from 'estree';
import { REQUEST_BYTES } from '../../validators/core/limits.js';
import { isOpen, isRest, isUnknown, UnknownValue } from '../../validators/core/unknown.js';
import { type Fields, isObject, own } from '../../validators/core/values.js';
import {
  constantDefinitionOf,
  contains,
  dottedName,
  functionAround,
  functionOf,
  parentOf,
  resultOf,
  variableOf,
  wrappedBy,
} from './syntax.js';
import { ANY, type Use, type Uses } from './uses.js';

const CAUSE = 'is known only at run time';
const UNKNOWN = new UnknownValue(CAUSE);
const REST = new UnknownValue(CAUSE, true);
const REST_KEY = '...';
/** Whatever an unknown spread brings, an object is meant as the kind that it names. */
const TYPE_META = ['apiVersion', 'kind'];
/** Spreads can double a list with each line. */
const LONGEST_LIST = 100_000;

/** These libraries spell the fields that are no identifiers in their own way: `_from`, `x_kubernetes_list_type`. */
const CLIENTS = /^@(?:kubernetes\/client-node|pulumi\/kubernetes)/;
const wireName = (key: string): string =>
  key.startsWith('x_kubernetes_') ? key.replaceAll('_', '-') : key.replace(/^_(?=(?:default|enum|from|int)$)/, '');

/** A field or an item, with the property or the element that writes it. */
type Member = [value: unknown, writer?: Node];

const isScalar = (value: unknown): value is string | number | boolean =>
  ['string', 'number', 'boolean'].includes(typeof value);

export class Values {
  /** The expressions met that run time may or may not evaluate, such as the arms of a condition, and that were left out. */
  readonly branches: Node[] = [];
  readonly #source: SourceCode;
  readonly #uses: Uses;
  readonly #taken: readonly Node[];
  readonly #speaksClient: boolean;
  readonly #helpers = new Set<Node>();
  readonly #found = new Map<Node, unknown>();
  readonly #writers = new WeakMap<object, Map<string, Node | undefined>>();

  /** `taken` are the branches to evaluate as if run time had chosen them. */
  constructor(source: SourceCode, uses: Uses, taken: readonly Node[]) {
    this.#source = source;
    this.#uses = uses;
    this.#taken = taken;
    this.#speaksClient = source.ast.body.some(
      (one) => one.type === 'ImportDeclaration' && CLIENTS.test(String(one.source.value)),
    );
  }

  of(node: Node): unknown {
    if (!this.#found.has(node)) {
      // A constant that is defined by itself has no value.
      this.#found.set(node, UNKNOWN);
      this.#found.set(node, this.#evaluate(node));
    }
    return this.#found.get(node);
  }

  /** The property or the element that gives an object or a list one of its members. */
  writerOf(holder: unknown, key: string | number): Node | undefined {
    return this.#writers.get(holder as object)?.get(String(key));
  }

  /** The properties and elements that give an object or a list its members. */
  writersOf(holder: unknown): (Node | undefined)[] {
    return [...(this.#writers.get(holder as object)?.values() ?? [])];
  }

  #evaluate(node: Node): unknown {
    const wrapped = wrappedBy(node);
    if (wrapped) return this.of(wrapped);
    switch (node.type) {
      case 'Literal':
        return isScalar(node.value) || node.raw === 'null' ? node.value : UNKNOWN;
      case 'TemplateLiteral':
        return joined(
          node.quasis.flatMap(({ value, tail }, i) =>
            tail ? [value.cooked] : [value.cooked, this.of(node.expressions[i]!)],
          ),
        );
      case 'UnaryExpression': {
        const operand = this.of(node.argument);
        if (node.operator === '!' && isScalar(operand)) return !operand;
        return node.operator === '-' && typeof operand === 'number' ? -operand : UNKNOWN;
      }
      case 'BinaryExpression':
        return calculated(node.operator, this.of(node.left), this.of(node.right));
      case 'ConditionalExpression': {
        const test = this.of(node.test);
        if (isScalar(test)) return this.of(test ? node.consequent : node.alternate);
        const taken = this.#choose(node, node.consequent, node.alternate);
        return taken ? this.of(taken) : UNKNOWN;
      }
      case 'LogicalExpression': {
        const left = this.of(node.left);
        if (isUnknown(left)) return this.#choose(node, node.right) ? this.of(node.right) : UNKNOWN;
        const goesOn = { '&&': !!left, '||': !left, '??': left === undefined || left === null }[node.operator];
        return goesOn ? this.of(node.right) : left;
      }
      case 'CallExpression':
        return this.#ofCall(node);
      case 'Identifier':
        return this.#ofVariable(node);
      case 'MemberExpression':
        return memberOf(this.of(node.object), this.#keyOf(node.property, node.computed));
      case 'ObjectExpression':
        return this.#ofObject(node);
      case 'ArrayExpression':
        return this.#ofList(node);
      default:
        return UNKNOWN;
    }
  }

  /** The one of some branches that is taken, if any is. */
  #choose(fork: Node, ...branches: Node[]): Node | undefined {
    if (this.#isInHelper(fork)) return undefined;
    const taken = branches.find((branch) => this.#taken.some((one) => contains(branch, one)));
    if (!taken) this.branches.push(...branches);
    return taken;
  }

  /** A helper may serve several kinds, and its arguments may rule a branch out. */
  #isInHelper(node: Node): boolean {
    return this.#helpers.has(functionAround(node)!);
  }

  /** A function of the file is read with its parameters unknown. The callback of `map` is a branch, as it may never run. */
  #ofCall(call: CallExpression): unknown {
    const isMap = dottedName(call.callee).endsWith('.map') && call.arguments[0]?.type !== 'Identifier';
    const called = functionOf(isMap ? call.arguments[0] : call.callee, this.#source);
    const result = called && resultOf(called, this.#source);
    if (!result) return UNKNOWN;
    this.#helpers.add(called);
    if (!isMap) return this.of(result);
    return this.#choose(call, result) ? this.#listOf([[this.of(result), result], [REST]]) : UNKNOWN;
  }

  #keyOf(key: Node, computed: boolean): string | undefined {
    const value = computed || key.type === 'Literal' ? this.of(key) : dottedName(key);
    if (!isScalar(value)) return undefined;
    return this.#speaksClient ? wireName(String(value)) : String(value);
  }

  #ofVariable(name: Identifier): unknown {
    const variable = variableOf(name, this.#source);
    if (name.name === 'undefined' && !variable?.defs.length) return undefined;
    const definition = constantDefinitionOf(variable);
    if ((definition?.type as string) === 'TSEnumName') return this.#ofEnum(definition!.node as TsEnum);
    return definition?.type === 'Variable' ? this.#boundTo(definition.name) : UNKNOWN;
  }

  /** The value of a declaration's pattern, or of a part of one. */
  #boundTo(pattern: Pattern): unknown {
    const parent = parentOf(pattern)!;
    if (parent.type === 'VariableDeclarator') return parent.init ? this.of(parent.init) : UNKNOWN;
    if (parent.type === 'ArrayPattern')
      return memberOf(this.#boundTo(parent), String(parent.elements.indexOf(pattern)));
    if (parent.type !== 'Property') return UNKNOWN;
    return memberOf(this.#boundTo(parentOf(parent) as Pattern), this.#keyOf(parent.key, parent.computed));
  }

  #ofEnum(declaration: TsEnum): Fields {
    const { members = [] } = declaration.body ?? declaration;
    return Object.fromEntries(
      members.map(({ id, initializer }) => [this.#keyOf(id, false), initializer ? this.of(initializer) : UNKNOWN]),
    );
  }

  #ofObject(literal: ObjectExpression): Fields {
    const fields = new Map<string, Member>();
    const blur = (key: string): void => void fields.set(key, [key === REST_KEY ? REST : UNKNOWN, fields.get(key)?.[1]]);
    /** Any field may be added, and so any that is there may be replaced. */
    const open = (): void => [...fields.keys(), REST_KEY].filter((key) => !TYPE_META.includes(key)).forEach(blur);

    for (const property of literal.properties) {
      if (property.type === 'Property') {
        const key = this.#keyOf(property.key, property.computed);
        // A computed key is there to add an entry, as a label, and not to replace one that stands beside it.
        if (key === undefined || key === '__proto__') blur(REST_KEY);
        else fields.set(key, [this.of(property.value), property]);
        continue;
      }
      const outcomes = this.#outcomesOf(property.argument);
      for (const spread of outcomes) {
        if (isUnknown(spread) || (isObject(spread) && isOpen(spread))) open();
        for (const [key, value] of Object.entries(isObject(spread) ? spread : {})) {
          const isInDoubt = outcomes.length > 1 && key !== REST_KEY;
          fields.set(key, [isInDoubt ? UNKNOWN : value, this.writerOf(spread, key)]);
        }
      }
    }
    for (const { action, path } of this.#changesTo(literal)) {
      if (path[0] === ANY) open();
      else if (action !== 'append') blur(path[0] ?? REST_KEY);
    }
    const entries = [...fields].filter(([, [value]]) => value !== undefined);
    const object = Object.fromEntries(entries.map(([key, [value]]) => [key, value]));
    this.#writers.set(object, new Map(entries.map(([key, [, writer]]) => [key, writer])));
    return object;
  }

  /** The values of which an expression has one. `...(isOn && { a })` leaves only `a` in doubt. */
  #outcomesOf(node: Node): unknown[] {
    const wrapped = wrappedBy(node);
    if (wrapped) return this.#outcomesOf(wrapped);
    const value = this.of(node);
    if (!isUnknown(value) || this.#isInHelper(node)) return [value];
    if (node.type === 'ConditionalExpression')
      return [node.consequent, node.alternate].flatMap((one) => this.#outcomesOf(one));
    if (node.type === 'LogicalExpression' && node.operator === '&&') return [false, ...this.#outcomesOf(node.right)];
    return [value];
  }

  #ofList(literal: ArrayExpression): unknown {
    const changes = this.#changesTo(literal);
    const items = literal.elements.flatMap((element): Member[] => {
      if (element?.type !== 'SpreadElement') return [element ? [this.of(element), element] : [undefined]];
      const spread = this.of(element.argument);
      return Array.isArray(spread) ? spread.map((item, i) => [item, this.writerOf(spread, i)]) : [[REST]];
    });
    if (items.length > LONGEST_LIST || changes.some(({ action }) => action === 'set')) return UNKNOWN;
    return this.#listOf(changes.length > 0 ? [...items, [REST]] : items);
  }

  #listOf(items: Member[]): unknown[] {
    const list = items.map(([item]) => item);
    this.#writers.set(list, new Map(items.map(([, writer], i) => [String(i), writer])));
    return list;
  }

  /** The later changes to a literal's own members. The literals within it see to theirs. */
  #changesTo(literal: Node): Use[] {
    const isOwn = ({ action, path }: Use): boolean =>
      action === 'set' ? path.length === 1 : (action === 'append' || action === 'fill') && path.length === 0;
    return this.#uses.of(literal).filter(isOwn);
  }
}

interface TsEnum {
  members?: { id: Node; initializer?: Node }[];
  body?: TsEnum;
}

function memberOf(holder: unknown, key: string | undefined): unknown {
  if (key === undefined || !(isObject(holder) || (Array.isArray(holder) && !isOpen(holder)))) return UNKNOWN;
  const member = Object.hasOwn(holder, key) ? own(holder as Fields, key) : UNKNOWN;
  return isRest(member) ? UNKNOWN : member;
}

function joined(parts: unknown[]): unknown {
  if (!parts.every(isScalar)) return UNKNOWN;
  const text = parts.join('');
  return text.length > REQUEST_BYTES ? UNKNOWN : text;
}

function calculated(operator: BinaryExpression['operator'], a: unknown, b: unknown): unknown {
  if (operator === '===' || operator === '!==')
    return isScalar(a) && isScalar(b) ? (a === b) === (operator === '===') : UNKNOWN;
  if (typeof a !== 'number' || typeof b !== 'number') {
    return operator === '+' && (typeof a === 'string' || typeof b === 'string') ? joined([a, b]) : UNKNOWN;
  }
  const results: Record<string, number> = { '+': a + b, '-': a - b, '*': a * b, '/': a / b, '**': a ** b };
  return results[operator] ?? UNKNOWN;
}
