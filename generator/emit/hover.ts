/** The comments that an editor shows for a definition or a field. */

import { GATES } from '../../validators/core/gates.js';
import { holds, type Limits } from '../../validators/core/limits.js';
import { NEWEST, type Server, Target } from '../../validators/core/target.js';
import type { Definition, Field, Kind, Schema } from '../../validators/model/schema.js';

/** Others' text can neither end the comment nor add a tag to it. */
const inert = (text: string): string => text.replaceAll('*/', '*\\/').replace(/(^|[\s{])@/g, '$1\\@');

function comment(paragraphs: (string | undefined)[], tags: (string | false | undefined)[], indent: string): string {
  const text = paragraphs.filter(Boolean).join('\n\n').trim();
  const lines = [...(text ? inert(text).split(/\r\n|[\n\r\u2028\u2029]/) : []), ...tags.filter((tag) => !!tag)];
  if (lines.length === 0) return '';
  if (lines.length === 1) return `${indent}/** ${lines[0]} */\n`;
  return `${indent}/**\n${lines.map((line) => `${indent} * ${line}`.trimEnd()).join('\n')}\n${indent} */\n`;
}

export function definitionHover({ description, releases, kind }: Definition): string {
  const { since, before } = releases;
  const gone = before === undefined ? undefined : `Removed in 1.${before}.`;
  const stage = /v\d+(alpha|beta)\d+$/.exec(kind?.apiVersion ?? '')?.[1];
  return comment(
    [description],
    [!!since && `@since 1.${since}`, stage && `@${stage}`, deprecatedTag(kind ? kindDeprecation(kind) : gone)],
    '',
  );
}

const deprecatedTag = (advice: string | undefined): string | false =>
  advice !== undefined && `@deprecated ${inert(advice).replace(/\s+/g, ' ')}`.trim();

/** What to tell the users of a kind that is deprecated. */
export function kindDeprecation({
  deprecated = Infinity,
  removed,
  before,
  successor,
  replacement,
  kind,
  warning,
}: Kind): string | undefined {
  if (warning) return warning;
  if (deprecated > NEWEST && before === undefined) return undefined;
  const end = removed === undefined ? '' : `Not served from 1.${removed}. `;
  const next = successor ?? replacement?.apiVersion;
  return `${end}${next ? `Use ${next} ${kind}.` : 'It has no successor.'}`;
}

export function fieldHover(field: Field): string {
  const { description, releases: { since } = {} } = field;
  const stage = field.gate && GATES[field.gate].stage;
  return comment(
    [description, demandsOn(field, new Target(NEWEST)), stage ? undefined : gatingOf(field)],
    [
      field.default !== undefined && `@default ${inert(JSON.stringify(field.default).replace(/[\u2028\u2029]/g, ' '))}`,
      !!since && `@since 1.${since}`,
      stage && `@${stage} ${gatingOf(field)}`,
      deprecatedTag(fieldDeprecation(field)),
    ],
    '  ',
  );
}

export function gatingOf({ gate }: Partial<Field>): string | undefined {
  const on = gate && GATES[gate].on;
  return gate && `Feature gate \`${gate}\`, ${on === undefined ? 'off by default' : `on by default from 1.${on}`}.`;
}

/** The advice is empty where the description gives it, after the `Deprecated: ` with which a Go comment marks a field. */
export function fieldDeprecation({ description, limits, releases }: Partial<Field>): string | undefined {
  if (releases?.before !== undefined) return `Removed in 1.${releases.before}.`;
  const advice = limits?.find(({ deprecated }) => deprecated)?.deprecated;
  return advice ?? (description?.includes('Deprecated: ') ? '' : undefined);
}

/** What a server asks of a field, in sentences. */
export function demandsOn(field: Partial<Field>, server: Server): string {
  return [
    demandsOf(field, 'Must', server),
    demandsOf(field.items ?? field.additionalProperties ?? {}, 'Each must', server),
    field.immutable && 'An update cannot change it.',
  ]
    .filter(Boolean)
    .join(' ');
}

function demandsOf({ limits = [], keywords = {} }: Schema, lead: string, server: Server): string {
  const phrases = limits.filter((span) => holds(span, server)).flatMap(phrasesOf);
  phrases.push(
    ...Object.entries(keywords).flatMap(([keyword, value]) =>
      typeof value === 'string' || typeof value === 'number' ? `meet \`${keyword}: ${value}\`` : [],
    ),
  );
  return phrases.length > 0 ? `${lead} ${phrases.join(', and ')}.` : '';
}

function phrasesOf({ format, min, max, maxLength, maxItems, unique, keys }: Limits): string[] {
  const phrases = [
    format && `be ${format.expected}`,
    min !== undefined && (max === undefined ? `be at least ${min}` : `be from ${min} to ${max}`),
    min === undefined && max !== undefined && `be at most ${max}`,
    maxLength !== undefined && `be at most ${maxLength} bytes long`,
    maxItems !== undefined && `have at most ${maxItems} items`,
    unique && (unique === true ? 'not repeat an item' : `not repeat a \`${unique}\``),
    keys && `have keys that are each ${keys.expected}`,
  ];
  return phrases.filter((phrase) => typeof phrase === 'string');
}
