/** Reads the parts of a syntax tree that differ between parsers, or that ESTree's types leave out. */
import type { Rule, Scope, SourceCode } from 'eslint';
import type { Function as FunctionNode, Identifier, Node } from 'estree';

export const parentOf = (node: Node): Node | undefined => (node as Rule.Node).parent ?? undefined;

export const contains = ({ range: outer }: Node, { range: inner }: Node): boolean =>
  outer![0] <= inner![0] && inner![1] <= outer![1];

const WRAPPERS = [
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSNonNullExpression',
  'TSTypeAssertion',
  'TypeCastExpression',
  'ChainExpression',
  'ParenthesizedExpression',
];
const IDENTITIES = ['Object.freeze', 'Object.seal', 'structuredClone'];

/** The expression that a node only wraps, as `x as T` and `Object.freeze(x)` do. */
export function wrappedBy(node: Node): Node | undefined {
  if (WRAPPERS.includes(node.type)) return (node as { expression: Node }).expression;
  return node.type === 'CallExpression' && IDENTITIES.includes(dottedName(node.callee)) ? node.arguments[0] : undefined;
}

/** `client.patch` for a callee or a target of that form. */
export function dottedName(node: Node): string {
  if (WRAPPERS.includes(node.type)) return dottedName(wrappedBy(node)!);
  if (node.type === 'Super') return 'super';
  if (node.type === 'Identifier' || node.type === 'PrivateIdentifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed) return '';
  return `${dottedName(node.object)}.${dottedName(node.property)}`;
}

/** The name of a property or a member, unless that is computed. */
export function keyOf({ key, computed }: { key: Node; computed: boolean }): string | null {
  if (key.type === 'Literal') return String(key.value);
  return computed ? null : dottedName(key);
}

export const hasKey = (node: Node, ...keys: (string | null)[]): boolean =>
  node.type === 'ObjectExpression' &&
  node.properties.some((one) => one.type === 'Property' && keys.includes(keyOf(one)));

/** The text of the type that a variable, a cast or a function's result is given. */
export function typeTextOf(node: Node, source: SourceCode): string {
  const { typeAnnotation, returnType } = node as { typeAnnotation?: Node; returnType?: Node };
  const type = typeAnnotation ?? returnType;
  return type ? source.getText(type) : '';
}

export function variableOf(name: Identifier, source: SourceCode): Scope.Variable | undefined {
  let scope: Scope.Scope | null = source.getScope(name);
  while (scope && !scope.set.has(name.name)) scope = scope.upper;
  return scope?.set.get(name.name);
}

/** The definition of a variable that has just one, and that nothing assigns to afterwards. */
export function constantDefinitionOf(variable: Scope.Variable | undefined): Scope.Definition | undefined {
  // In TypeScript a type may have the name of a value.
  const [definition, other] = variable?.defs.filter(({ type }) => (type as string) !== 'Type') ?? [];
  return other || variable?.references.some((one) => one.isWrite() && !one.init) ? undefined : definition;
}

const isFunction = (node: Node | null | undefined): node is FunctionNode =>
  !!node && 'params' in node && 'body' in node;

/** The function that an expression is, or names within this file. */
export function functionOf(node: Node | null | undefined, source: SourceCode): FunctionNode | undefined {
  if (node?.type !== 'Identifier') return isFunction(node) ? node : undefined;
  const definition = constantDefinitionOf(variableOf(node, source));
  if (definition?.type === 'FunctionName') return isFunction(definition.node) ? definition.node : undefined;
  return definition?.type === 'Variable' && isFunction(definition.node.init) ? definition.node.init : undefined;
}

export function functionAround(node: Node | undefined): FunctionNode | undefined {
  return !node || isFunction(node) ? node : functionAround(parentOf(node));
}

/** A function is named by its declaration, or by the variable or the member that holds it. */
export function nameOf(owner: FunctionNode): Node | undefined {
  const holder = parentOf(owner)!;
  if (owner.type === 'FunctionDeclaration') return owner.id ?? undefined;
  if (holder.type === 'VariableDeclarator') return holder.id;
  return 'key' in holder ? holder.key : undefined;
}

/** The expression that a function returns, if it has no other way to end. */
export function resultOf(owner: FunctionNode, source: SourceCode): Node | undefined {
  if (owner.async || owner.generator) return undefined;
  if (owner.body.type !== 'BlockStatement') return owner.body;
  const last = owner.body.body.at(-1);
  const returns = source.getTokens(owner.body).filter(({ value }) => value === 'return');
  return last?.type === 'ReturnStatement' && returns.length === 1 ? (last.argument ?? undefined) : undefined;
}

/** Whether a node is assigned to or deleted, by itself or as a part of a pattern. */
export function isWritten(node: Node): boolean {
  const parent = parentOf(node)!;
  switch (parent.type) {
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return parent.left === node;
    case 'Property':
      return parent.value === node && parentOf(parent)!.type === 'ObjectPattern';
    case 'UnaryExpression':
      return parent.operator === 'delete';
    default:
      return ['UpdateExpression', 'ArrayPattern', 'RestElement'].includes(parent.type);
  }
}
