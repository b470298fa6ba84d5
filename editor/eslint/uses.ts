/** Follows a value from the expression that makes it to all that a file does with it. */
import type { SourceCode } from 'eslint';
import type { CallExpression, Function as FunctionNode, MemberExpression, NewExpression, Node, Property } from 'estree';
import { constantDefinitionOf, dottedName, parentOf, typeTextOf, variableOf, wrappedBy } from './syntax.js';

/** In a path, a member whose key is not known. */
export const ANY = null;
export type Key = string | typeof ANY;

export interface Use {
  /**
   * - `set`: the member at the path is assigned or deleted.
   * - `append`: the list at the path gets more items.
   * - `spread`: the members of what is at the path are copied into another literal.
   * - `name`: what is at the path is held under the name of a variable, a field or a type, or is passed to a function.
   */
  action: 'set' | 'append' | 'spread' | 'name';
  path: Key[];
  name?: string;
}

const REORDERS = /^(?:unshift|splice|pop|shift|sort|reverse|fill|copyWithin)$/;
/** Functions of other modules are taken to leave their arguments alone, but for the first argument of these. */
const CHANGES_ARGUMENT = /(?:^|\.)(?:assign|merge|mergeWith|extend|defaults|defaultsDeep|set|unset|defineProperty)$/;

const named = (name: string): Use[] => (name ? [{ action: 'name', path: [], name }] : []);
const below = (key: Key, uses: Use[]): Use[] => uses.map((use) => ({ ...use, path: [key, ...use.path] }));
const ofMembers = (uses: Use[]): Use[] => uses.filter(({ path }) => path.length > 0);
const isFunction = (node: Node | null | undefined): node is FunctionNode =>
  !!node && 'params' in node && 'body' in node;

export class Uses {
  readonly #source: SourceCode;
  readonly #found = new Map<object, Use[]>();

  constructor(source: SourceCode) {
    this.#source = source;
  }

  of(node: Node): Use[] {
    return this.#remembered(node, () => this.#usesBy(parentOf(node)!, node));
  }

  /** Aliases may form a circle, or lead to one use in many ways. */
  #remembered(key: object, find: () => Use[]): Use[] {
    if (!this.#found.has(key)) {
      this.#found.set(key, []);
      this.#found.set(key, [...new Map(find().map((use) => [JSON.stringify(use), use])).values()]);
    }
    return this.#found.get(key)!;
  }

  #usesBy(parent: Node, node: Node): Use[] {
    if (wrappedBy(parent) === node) return [...named(typeTextOf(parent, this.#source)), ...this.of(parent)];
    switch (parent.type) {
      case 'ConditionalExpression':
      case 'LogicalExpression':
      case 'AwaitExpression':
        return this.of(parent);
      case 'VariableDeclarator':
        return this.#through(parent.id);
      case 'AssignmentExpression':
      case 'AssignmentPattern':
        return parent.right === node ? this.#through(parent.left) : [];
      case 'PropertyDefinition':
        return named(`${dottedName(parent.key)} ${typeTextOf(parent, this.#source)}`);
      case 'Property':
        return parent.value === node ? this.#within(parentOf(parent)!, keyOf(parent)) : [];
      case 'ArrayExpression':
        return this.#within(parent, ANY);
      case 'SpreadElement':
        return [{ action: 'spread', path: [] }, ...this.#ofSharedMembers(parentOf(parent)!)];
      case 'MemberExpression':
        return parent.object === node ? this.#ofMember(parent) : [];
      case 'CallExpression':
      case 'NewExpression':
        return this.#asArgument(parent, node);
      case 'ForOfStatement':
        return below(
          ANY,
          this.#through(parent.left.type === 'VariableDeclaration' ? parent.left.declarations[0]!.id : parent.left),
        );
      case 'ReturnStatement':
      case 'ArrowFunctionExpression':
        return this.#asResult(parent);
      default:
        return [];
    }
  }

  /** The uses of a value that is bound to a pattern. */
  #through(pattern: Node | null | undefined): Use[] {
    switch (pattern?.type) {
      case 'Identifier': {
        const variable = variableOf(pattern, this.#source);
        const reads = (): Use[] =>
          variable!.references.flatMap((one) => (one.isRead() ? this.of(one.identifier as Node) : []));
        return [
          ...named(`${pattern.name} ${typeTextOf(pattern, this.#source)}`),
          ...(variable ? this.#remembered(variable, reads) : []),
        ];
      }
      case 'ObjectPattern':
        return pattern.properties.flatMap((one) =>
          one.type === 'Property'
            ? below(keyOf(one), this.#through(one.value))
            : ofMembers(this.#through(one.argument)),
        );
      case 'ArrayPattern':
        return pattern.elements.flatMap((one) => below(ANY, this.#through(one)));
      case 'AssignmentPattern':
        return this.#through(pattern.left);
      case 'MemberExpression':
        // What is done with it under its new holder cannot be followed.
        return [...named(dottedName(pattern)), { action: 'spread', path: [] }];
      default:
        return [];
    }
  }

  /** A member of a literal shares its names, and has the uses that are made of it through the literal. */
  #within(literal: Node, key: Key): Use[] {
    const uses = this.of(literal).flatMap((use): Use[] => {
      const [first, ...path] = use.path;
      if (first === undefined) return use.action === 'name' ? [use] : [];
      const isThis = first === ANY || key === ANY || first === key;
      return isThis && (path.length > 0 || use.action !== 'set') ? [{ ...use, path }] : [];
    });
    return [...named(key ?? ''), ...uses];
  }

  /** A spread makes a shallow copy, so changes below the copy's own members reach the original. */
  #ofSharedMembers(copy: Node): Use[] {
    const uses = this.of(copy).filter(({ action, path }) => path.length > Number(action === 'set'));
    return copy.type === 'ObjectExpression' ? uses : uses.map((use) => ({ ...use, path: [ANY, ...use.path.slice(1)] }));
  }

  #ofMember(member: MemberExpression): Use[] {
    const key = keyOf({ key: member.property, computed: member.computed });
    let outer: Node = member;
    while (wrappedBy(parentOf(outer)!) === outer) outer = parentOf(outer)!;
    const parent = parentOf(outer)!;
    if (parent.type === 'CallExpression' && parent.callee === outer) return this.#byMethod(key ?? '', parent);
    const isSet =
      (parent.type === 'AssignmentExpression' && parent.left === outer) ||
      parent.type === 'UpdateExpression' ||
      (parent.type === 'UnaryExpression' && parent.operator === 'delete');
    return isSet ? [{ action: 'set', path: [key] }] : below(key, this.of(member));
  }

  /** A list's items get to the method's callback, and into its result. */
  #byMethod(method: string, call: CallExpression): Use[] {
    if (method === 'push') return [{ action: 'append', path: [] }];
    if (REORDERS.test(method)) return [{ action: 'set', path: [ANY] }];
    const result = /^(?:find|findLast|at)$/.test(method) ? below(ANY, this.of(call)) : this.#ofSharedMembers(call);
    return [...below(ANY, this.#through(this.#functionOf(call.arguments[0])?.params[0])), ...result];
  }

  #asArgument(call: CallExpression | NewExpression, argument: Node): Use[] {
    const position = (call.arguments as Node[]).indexOf(argument);
    if (position < 0) return [];
    const callee = dottedName(call.callee);
    const options = call.arguments.slice(position + 1).map((one) => this.#source.getText(one));
    const asPatch = options.some((text) => /\bas: *['"]patch['"]/.test(text));
    return [
      ...named(`${call.type === 'NewExpression' ? 'new ' : ''}${callee}()`),
      ...named(asPatch ? 'patch' : ''),
      ...this.#through(this.#functionOf(call.callee)?.params[position]),
      ...(position === 0 && CHANGES_ARGUMENT.test(callee) ? [{ action: 'set' as const, path: [ANY] }] : []),
    ];
  }

  /** What a function of this file returns is used wherever that is called. */
  #asResult(exit: Node): Use[] {
    let owner: Node | undefined = exit;
    while (owner && !isFunction(owner)) owner = parentOf(owner);
    if (!owner) return [];
    const holder = parentOf(owner)!;
    const name =
      owner.type === 'FunctionDeclaration'
        ? owner.id
        : holder.type === 'VariableDeclarator'
          ? holder.id
          : 'key' in holder
            ? holder.key
            : undefined;
    const references = name?.type === 'Identifier' ? variableOf(name, this.#source)?.references : undefined;
    const calls = (references ?? []).flatMap(({ identifier }) => {
      const call = parentOf(identifier as Node)!;
      return call.type === 'CallExpression' && call.callee === identifier ? call : [];
    });
    return [
      ...named(`${name ? dottedName(name) : ''} ${typeTextOf(owner, this.#source)}`),
      ...calls.flatMap((call) => this.of(call)),
    ];
  }

  /** The function that an expression is, or names within this file. */
  #functionOf(node: Node | undefined): FunctionNode | undefined {
    if (node?.type !== 'Identifier') return isFunction(node) ? node : undefined;
    const definition = constantDefinitionOf(variableOf(node, this.#source));
    const defined =
      definition?.type === 'Variable'
        ? definition.node.init
        : definition?.type === 'FunctionName'
          ? definition.node
          : undefined;
    return isFunction(defined) ? defined : undefined;
  }
}

function keyOf({ key, computed }: Pick<Property, 'computed'> & { key: Node }): Key {
  if (key.type === 'Literal') return String(key.value);
  return computed ? ANY : dottedName(key);
}
