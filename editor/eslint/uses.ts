/** Follows a value from the expression that makes it to all that a file does with it. */
import type { SourceCode } from 'eslint';
import type { CallExpression, MemberExpression, NewExpression, Node } from 'estree';
import {
  constantDefinitionOf,
  dottedName,
  functionAround,
  functionOf,
  hasKey,
  isWritten,
  keyOf,
  nameOf,
  parentOf,
  typeTextOf,
  variableOf,
  wrappedBy,
} from './syntax.js';

/** In a path, a member whose key is not known. */
export const ANY = null;
export type Key = string | typeof ANY;

export interface Use {
  /**
   * - `set`: the member at the path is assigned or deleted.
   * - `append`: the list at the path gets more items.
   * - `fill`: what is at the path, and anything within it, may get more members.
   * - `spread`: the members of what is at the path are copied into another literal.
   * - `name`: what is at the path is held under the name of a variable, a field or a type, or is passed to a function.
   */
  action: 'set' | 'append' | 'fill' | 'spread' | 'name';
  path: Key[];
  name?: string;
}

const REORDERS = /^(?:unshift|splice|pop|shift|sort|reverse|fill|copyWithin)$/;
/** A function of another module is taken to leave its arguments alone, unless its name says otherwise. */
const SETS_ARGUMENT = /(?:^|\.)(?:assign|merge|mergeWith|extend|defaults|defaultsDeep|set|unset|defineProperty)$/;
const FILLS_ARGUMENT =
  /(?:^|\.)(?:add(?!Manifest|Resource|Object)|append|attach|inject|fill|collect|populate|set|mutate|modify|customize|configure|decorate|with)(?![a-z])\w*$|Defaults$|\.push\.(?:apply|call)$/;
/** An argument that tells how the others are sent: an option, a content type, or the command of kubectl. */
const SAYS_PATCH = /\b(?:as|method): *['"]patch['"]|application\/[\w-]+-patch\+|\bfieldManager\b|^\[\s*['"]patch['"]/i;
const SERIALIZES = /(?:^|\.)(?:stringify|dump)$/;

const named = (name: string): Use[] => (name ? [{ action: 'name', path: [], name }] : []);
const below = (key: Key, uses: Use[]): Use[] => uses.map((use) => ({ ...use, path: [key, ...use.path] }));
const ofMembers = (uses: Use[]): Use[] => uses.filter(({ path }) => path.length > 0);

export class Uses {
  readonly #source: SourceCode;
  readonly #found = new Map<object, Use[]>();
  /**
   * A manifest gets to places where it cannot be followed, such as a field of a class or the result of a clone. So a
   * change to the `metadata` or `spec` of what is not plainly one literal may be a change to any manifest of the file.
   */
  readonly #untraced: Use[] = [];

  /** `accesses` are all of the file's expressions of the form `x.metadata` and `x.spec`. */
  constructor(source: SourceCode, accesses: MemberExpression[]) {
    this.#source = source;
    const untraced = accesses.filter(({ object }) => !this.#namesLiteral(object));
    this.#untraced = untraced
      .flatMap((access) => this.#ofMember(access))
      .filter(({ action }) => action !== 'name' && action !== 'spread');
    // What has been found so far lacks these.
    this.#found.clear();
  }

  of(node: Node): Use[] {
    return this.#remembered(node, () => [
      ...this.#usesBy(parentOf(node)!, node),
      ...(hasKey(node, 'kind', 'metadata', 'spec') ? this.#untraced : []),
    ]);
  }

  #namesLiteral(node: Node): boolean {
    const definition = node.type === 'Identifier' ? constantDefinitionOf(variableOf(node, this.#source)) : undefined;
    let value = definition?.type === 'Variable' ? definition.node.init : undefined;
    while (value && value.type !== 'CallExpression' && wrappedBy(value)) value = wrappedBy(value) as typeof value;
    return value?.type === 'ObjectExpression';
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
        return pattern.properties.flatMap((one): Use[] =>
          one.type === 'Property'
            ? below(keyOf(one), this.#through(one.value))
            : [{ action: 'spread', path: [] }, ...ofMembers(this.#through(one.argument))],
        );
      case 'ArrayPattern':
        return pattern.elements.flatMap((one) => below(ANY, this.#through(one)));
      case 'AssignmentPattern':
        return this.#through(pattern.left);
      case 'MemberExpression':
        return named(dottedName(pattern));
      default:
        return [];
    }
  }

  /** A member of a literal shares its names, and has the uses that are made of it through the literal. */
  #within(literal: Node, key: Key): Use[] {
    const uses = this.of(literal).flatMap((use): Use[] => {
      const [first, ...path] = use.path;
      if (first === undefined) return use.action === 'name' || use.action === 'fill' ? [use] : [];
      const isThis = first === ANY || key === ANY || first === key;
      return isThis && (path.length > 0 || use.action !== 'set') ? [{ ...use, path }] : [];
    });
    return [...named(key ?? ''), ...uses];
  }

  /** A spread makes a shallow copy, so changes below the copy's own members reach the original. */
  #ofSharedMembers(copy: Node): Use[] {
    const uses = this.of(copy)
      .map((use) => (use.action === 'fill' && use.path.length === 0 ? { ...use, path: [ANY] } : use))
      .filter(({ action, path }) => path.length > Number(action === 'set'));
    return copy.type === 'ObjectExpression' ? uses : uses.map((use) => ({ ...use, path: [ANY, ...use.path.slice(1)] }));
  }

  #ofMember(member: MemberExpression): Use[] {
    const key = keyOf({ key: member.property, computed: member.computed });
    let outer: Node = member;
    while (wrappedBy(parentOf(outer)!) === outer) outer = parentOf(outer)!;
    const parent = parentOf(outer)!;
    if (parent.type === 'CallExpression' && parent.callee === outer) return this.#byMethod(key ?? '', parent);
    return isWritten(outer) ? [{ action: 'set', path: [key] }] : below(key, this.of(member));
  }

  /** A list's items get to the method's callback, and into its result. */
  #byMethod(method: string, call: CallExpression): Use[] {
    if (method === 'push') return [{ action: 'append', path: [] }];
    if (REORDERS.test(method)) return [{ action: 'set', path: [ANY] }];
    const result = /^(?:find|findLast|at)$/.test(method) ? below(ANY, this.of(call)) : this.#ofSharedMembers(call);
    return [...below(ANY, this.#through(functionOf(call.arguments[0], this.#source)?.params[0])), ...result];
  }

  #asArgument(call: CallExpression | NewExpression, argument: Node): Use[] {
    const position = (call.arguments as Node[]).indexOf(argument);
    if (position < 0) return [];
    const callee = dottedName(call.callee);
    if (SERIALIZES.test(callee)) return this.of(call).filter(({ action }) => action === 'name');
    const uses = named(`${call.type === 'NewExpression' ? 'new ' : ''}${callee}()`);
    if (call.arguments.some((one) => SAYS_PATCH.test(this.#source.getText(one)))) uses.push(...named('patch'));

    const own = functionOf(call.callee, this.#source);
    if (own) return [...uses, ...this.#through(own.params[position])];
    if (position === 0 && SETS_ARGUMENT.test(callee)) return [...uses, { action: 'set', path: [ANY] }];
    const isCallback =
      call.callee.type === 'Identifier' && variableOf(call.callee, this.#source)?.defs[0]?.type === 'Parameter';
    // A literal that is written in the call can be changed to no purpose, unless the call gives it back.
    const isKept = argument.type !== 'ObjectExpression' || parentOf(call)!.type !== 'ExpressionStatement';
    return isKept && (isCallback || FILLS_ARGUMENT.test(callee)) ? [...uses, { action: 'fill', path: [] }] : uses;
  }

  /** What a function of this file returns is used wherever that is called. A callback's result is taken as an item. */
  #asResult(exit: Node): Use[] {
    const owner = functionAround(exit);
    if (!owner) return [];
    const holder = parentOf(owner)!;
    if (holder.type === 'CallExpression') return holder.callee === owner ? this.of(holder) : this.#within(holder, ANY);
    const name = nameOf(owner);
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
}
