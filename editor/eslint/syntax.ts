/** Reads the parts of a syntax tree that differ between parsers, or that ESTree's types leave out. */
import type { Rule, Scope, SourceCode } from 'eslint';
import type { Identifier, Node } from 'estree';

export const parentOf = (node: Node): Node | undefined => (node as Rule.Node).parent ?? undefined;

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
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed) return '';
  return `${dottedName(node.object)}.${dottedName(node.property)}`;
}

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
