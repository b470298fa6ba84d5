/** Explains a field or a kind. Completion shows the same text. */
import type { MarkupContent } from 'vscode-languageserver';
import { demandsOn, fieldDeprecation, gatingOf, kindDeprecation } from '../../generator/emit/hover.js';
import { holds } from '../../validators/core/limits.js';
import type { Server } from '../../validators/core/target.js';
import { either } from '../../validators/core/wording.js';
import { type Field, nameOf, type Schema } from '../../validators/model/schema.js';
import { paragraphs, text } from './markdown.js';
import { definitionIn, holdsAnyKind, type KnownKind, type Schemas } from './schemas.js';
import type { Token } from './syntax.js';

export function documentationOf(token: Token, schemas: Schemas): MarkupContent | undefined {
  // An item of a list is explained by the list.
  const steps = token.steps.slice(0, token.steps.findLastIndex(({ key }) => typeof key === 'string') + 1);
  const step = steps.at(-1);
  if (!step) return undefined;

  const outer = schemas.at(steps.slice(0, -1));
  const namesKind = outer && holdsAnyKind(outer) && (step.key === 'kind' || step.key === 'apiVersion');
  const kind = namesKind && schemas.kindOf(step.from);
  if (kind) return kindDocumentation(kind);
  const slot = schemas.at(steps);
  if (!slot?.schema.presence) return undefined;
  // The rules of a custom kind's object are stated by its type.
  const field = { validations: definitionIn(slot)?.validations, ...slot.schema };
  return fieldDocumentation(String(step.key), field, schemas.target);
}

export function kindDocumentation({ facts, description = '' }: KnownKind): MarkupContent {
  const scope = facts.name && !facts.anyScope ? (facts.namespaced ? ', namespaced' : ', cluster-scoped') : '';
  return markdown(
    `**${text(facts.kind)}**: ${text(facts.apiVersion)}${scope}`,
    deprecated(kindDeprecation(facts)),
    text(description),
    facts.optIn && 'It is served only where a flag turns it on.',
  );
}

export function fieldDocumentation(name: string, field: Partial<Field>, server: Server): MarkupContent {
  const { enum: values, open } = field.items ?? field;
  const code = (value: unknown): string => `\`${JSON.stringify(value)}\``;
  const facts = [
    values && `${open ? 'Usually' : 'One of'} ${either(values, code)}.`,
    demandsOn(field, server),
    ...(field.validations ?? []).map(({ rule }) => `Must meet \`${rule.trim().replace(/\s+/g, ' ')}\`.`),
    field.default !== undefined && `Default: ${code(field.default)}.`,
    gatingOf(field),
  ];
  return markdown(
    `**${text(name)}**: ${text(typeName(field))}${isRequired(field) ? ', required' : ''}`,
    deprecated(deprecationOn(field, server)),
    text(field.description ?? ''),
    ...facts.map((fact) => fact && text(fact)),
  );
}

export const isRequired = ({ presence }: Partial<Field>): boolean => presence === 'required';

/** A field that a later release deprecates is not deprecated yet. */
export function deprecationOn(field: Partial<Field>, server: Server): string | undefined {
  return fieldDeprecation({ ...field, limits: field.limits?.filter((limit) => holds(limit, server)) });
}

export function typeName({ $ref, items, additionalProperties: values, anyOf, format, type }: Schema): string {
  // A custom kind's types have names that we made up.
  if ($ref) return $ref.startsWith('custom/') ? 'object' : nameOf($ref);
  if (items) return `list of ${typeName(items)}`;
  if (values) return `map of ${typeName(values)}`;
  if (anyOf) return either(anyOf, typeName);
  if (format?.endsWith('-or-string')) return 'integer or string';
  return format === 'quantity' ? format : (type ?? 'any value');
}

const deprecated = (advice: string | undefined): string | false =>
  advice !== undefined && (advice ? `**Deprecated:** ${text(advice)}` : '**Deprecated.**');

const markdown = (...parts: Parameters<typeof paragraphs>): MarkupContent => ({
  kind: 'markdown',
  value: paragraphs(...parts),
});
