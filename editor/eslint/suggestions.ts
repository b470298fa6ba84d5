/** The edits that mend an issue, where we know them. */
import type { Rule, SourceCode } from 'eslint';
import type { Node } from 'estree';
import type { Issue, IssueCode } from '../../validators/core/issue.js';
import { constantDefinitionOf, hasKey, parentOf, variableOf, wrappedBy } from './syntax.js';

/** With these codes, the issue's `suggestion` is a whole value. */
const OF_VALUES: readonly IssueCode[] = ['enum', 'not-found', 'unknown-kind', 'unavailable-kind'];

/** `writer` is the property or the element at the issue's path, and `value` is what it gives. */
export function suggestionsFor(
  issue: Issue,
  writer: Node,
  value: unknown,
  source: SourceCode,
): Rule.SuggestionReportDescriptor[] {
  const replace = (node: Node, text: string, label = text): Rule.SuggestionReportDescriptor[] => [
    { messageId: 'text', data: { text: `Change to ${label}` }, fix: (fixer) => fixer.replaceText(node, text) },
  ];
  if (issue.code === 'unknown-field') {
    if (issue.suggestion === undefined || writer.type !== 'Property' || writer.computed) return [];
    if (hasKey(parentOf(writer)!, issue.suggestion)) return [];
    const isBare = writer.key.type === 'Identifier' && /^[A-Za-z_$][\w$]*$/.test(issue.suggestion);
    const key = isBare ? issue.suggestion : written(issue.suggestion, writer.key, source);
    return writer.shorthand ? replace(writer, `${key}: ${source.getText(writer)}`, key) : replace(writer.key, key);
  }
  const literal = literalOf(writer.type === 'Property' ? writer.value : writer, source);
  const mended = mendedValue(issue, value);
  return literal && mended !== undefined ? replace(literal, written(mended, literal, source)) : [];
}

function mendedValue(
  { code, expected, suggestion, inKey }: Issue,
  value: unknown,
): string | number | boolean | undefined {
  if (code !== 'type') return OF_VALUES.includes(code) && !inKey ? suggestion : undefined;
  if (expected === 'a string')
    return typeof value === 'number' || typeof value === 'boolean' ? String(value) : undefined;
  if (expected === 'true or false') return value === 'true' || (value === 'false' ? false : undefined);
  const isNumeral = typeof value === 'string' && value === String(Number(value)) && Number.isSafeInteger(Number(value));
  return isNumeral && (expected === 'a whole number' || expected === 'a number') ? Number(value) : undefined;
}

/** The literal that an expression is, or that a constant names which nothing else uses. */
function literalOf(node: Node, source: SourceCode): Node | undefined {
  const wrapped = wrappedBy(node);
  if (wrapped) return literalOf(wrapped, source);
  if (node.type !== 'Identifier')
    return node.type === 'Literal' || (node.type === 'TemplateLiteral' && node.expressions.length === 0)
      ? node
      : undefined;
  const variable = variableOf(node, source);
  const definition = constantDefinitionOf(variable);
  const isAlone = variable?.references.filter((one) => one.isRead()).length === 1;
  const init = definition?.type === 'Variable' && definition.node.id.type === 'Identifier' && definition.node.init;
  return isAlone && init ? literalOf(init, source) : undefined;
}

/** A value as source text, in the quotes that the node has, or else those of its file. */
function written(value: string | number | boolean, node: Node, source: SourceCode): string {
  const json = JSON.stringify(value);
  const quote = /['"]/.exec(source.getText(node) + source.text)?.[0];
  return typeof value === 'string' && quote === "'" && !/['\\]/.test(json) ? `'${value}'` : json;
}
