/** Says a shaped schema in standard JSON Schema, as far as that can say it. */

import { INT32, INT64 } from '../../validators/checks/scalars.js';
import type { Format } from '../../validators/core/format.js';
import { holds, type Limits } from '../../validators/core/limits.js';
import { Target } from '../../validators/core/target.js';
import { base64, microTimestamp, timestamp } from '../../validators/go/encodings.js';
import { quantityText } from '../../validators/go/quantity.js';
import type { Schema } from '../../validators/model/schema.js';
import type { Shaped } from '../../validators/model/shapes.js';

export interface JsonSchema {
  type?: string;
  const?: unknown;
  anyOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  [keyword: string]: unknown;
}

const INT32_RANGE = { minimum: -INT32, maximum: INT32 - 1 };
const INT64_RANGE = { minimum: -INT64, maximum: INT64 };
const ENCODINGS: Partial<Record<string, Format>> = {
  byte: base64,
  'date-time': timestamp,
  'micro-time': microTimestamp,
  quantity: quantityText,
};

export interface Dialect {
  /** The release whose limits are stated. */
  minor: number;
  reference(schema: Schema): JsonSchema;
}

export function objectSchema({ properties, open }: Shaped, dialect: Dialect): JsonSchema {
  const fields = Object.entries(properties);
  const required = fields.filter(([, { presence }]) => presence !== 'optional').map(([name]) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(
      fields.map(([name, field]) => [name, field.discarded ? {} : valueSchema(field, dialect)]),
    ),
    ...(required.length > 0 && { required }),
    ...(!open && { additionalProperties: false }),
  };
}

function valueSchema(schema: Schema, dialect: Dialect): JsonSchema {
  const alternatives = alternativesOf(schema, dialect);
  if (schema.nullable && alternatives.some((one) => Object.keys(one).length > 0)) alternatives.push({ type: 'null' });
  return alternatives.length === 1 ? alternatives[0]! : { anyOf: alternatives };
}

function alternativesOf(schema: Schema, dialect: Dialect): JsonSchema[] {
  const { type, format, items, additionalProperties: values, anyOf, keywords = {} } = schema;
  if (schema.$ref) return [dialect.reference(schema)];
  if (anyOf) return anyOf.map((member) => valueSchema(member, dialect));
  if (schema.enum && !schema.open) return schema.enum.map((value) => ({ type: typeof value, const: value }));

  const limits: Limits = Object.assign(
    {},
    ...(schema.limits ?? []).filter((span) => holds(span, new Target(dialect.minor))),
  );
  const least = limits.nonEmpty && 1;
  const own = (pattern: RegExp): JsonSchema =>
    Object.fromEntries(Object.entries(keywords).filter(([name]) => pattern.test(name)));
  const numeric = (kind: string, bounds = {}): JsonSchema => ({
    type: kind,
    ...bounds,
    ...stated({ minimum: limits.min, maximum: limits.max }),
    ...own(/imum|multiple/),
  });
  const text = (): JsonSchema => stringSchema(schema, limits, own(/Length|pattern/));

  if (items) {
    const counts = stated({
      minItems: least,
      maxItems: limits.maxItems,
      uniqueItems: limits.unique === true || undefined,
    });
    return [{ type: 'array', items: valueSchema(items, dialect), ...counts, ...own(/Items/) }];
  }
  if (values) {
    const counts = stated({ minProperties: least, maxProperties: limits.maxItems });
    return [{ type: 'object', additionalProperties: valueSchema(values, dialect), ...counts, ...own(/Properties/) }];
  }
  if (type === 'string') return [text()];
  if (format === 'quantity') return [text(), numeric('number')];
  if (format) {
    const integer = numeric('integer', format.startsWith('int64') ? INT64_RANGE : INT32_RANGE);
    return type ? [integer] : [text(), integer];
  }
  return [type === 'number' ? numeric(type) : stated({ type })];
}

function stringSchema(schema: Schema, limits: Limits, keywords: JsonSchema): JsonSchema {
  const encoding = ENCODINGS[schema.format ?? ''];
  const { pattern, maxLength = encoding ? undefined : limits.maxLength } = encoding ?? limits.format ?? {};
  const spared = !encoding && !limits.nonEmpty && 'zeroIsUnset' in schema && !pattern?.test('') ? '^$|' : '';
  const own = stated({ minLength: limits.nonEmpty && 1, maxLength, pattern: pattern && spared + pattern.source });
  if (!isPortable(keywords['pattern'])) delete keywords['pattern'];
  return { type: 'string', ...own, ...keywords, ...(schema.enum && { examples: schema.enum }) };
}

/** A CRD's pattern is RE2. Only one that JavaScript reads the same way, with and without its `u` flag, is published. */
function isPortable(pattern: unknown): boolean {
  if (typeof pattern !== 'string' || /\[:|\\[pPsS]/.test(pattern)) return false;
  try {
    return !!new RegExp(pattern, 'u');
  } catch {
    return false;
  }
}

function stated(keywords: Record<string, unknown>): JsonSchema {
  return Object.fromEntries(Object.entries(keywords).filter(([, value]) => value !== undefined));
}
