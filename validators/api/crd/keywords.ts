/** What holds of each node of a CRD's schema, wherever the node stands. */

import { entry, type Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { stringFormat } from '../../formats/openapi.js';
import { isZero } from '../meta/go-values.js';
import { itemsOf, propertyOf, type Schema } from './members.js';

export type Keyword = keyof Schema;

/** Whether a schema uses a keyword, as the server sees it: most are unused when they are empty or false. */
export function states(schema: Schema, keyword: Keyword): boolean {
  const value = schema[keyword];
  if (value === undefined) return false;
  switch (keyword) {
    case '$ref':
    case 'additionalItems':
    case 'additionalProperties':
    case 'default':
    case 'items':
    case 'x-kubernetes-preserve-unknown-fields':
      return true;
    case 'definitions':
    case 'patternProperties':
    case 'properties':
      return Object.keys(value as object).length > 0;
    default:
      return !isZero(value);
  }
}

export function junctorsOf({ allOf = [], anyOf = [], oneOf = [], not }: Schema): Schema[] {
  return [...allOf, ...anyOf, ...oneOf, ...(not ? [not] : [])];
}

const UNSUPPORTED = ['$ref', 'additionalItems', 'definitions', 'dependencies', 'id', 'patternProperties'] as const;

export function keywordsAreSupported(schema: Schema, at: Report): void {
  for (const keyword of UNSUPPORTED) {
    if (states(schema, keyword)) at.forbidden(keyword, 'is not supported in a CustomResourceDefinition');
  }
  const { uniqueItems, items, additionalProperties = true } = schema;
  if (uniqueItems) at.forbidden('uniqueItems', 'cannot be true; use x-kubernetes-list-type: set');
  if (Array.isArray(items) && items.length > 0) at.forbidden('items', 'must be one schema, not a list of them');
  if (additionalProperties !== true && states(schema, 'properties')) {
    at.forbidden('additionalProperties', 'cannot be set together with properties');
  }
  if (schema['x-kubernetes-preserve-unknown-fields'] === false) {
    at.invalid('x-kubernetes-preserve-unknown-fields', 'must be true or left out');
  }
}

export function stringFormatIsKnown({ type, format }: Schema, at: Report): void {
  if (type !== 'string' || !format || format === 'password') return;
  const known = stringFormat(format);
  if (!known || at.minor < (known.since ?? 0)) {
    at.warn('format', 'ignored', `limits nothing, since 1.${at.minor} does not know the format ${show(format)}`);
  }
}

export function typeIs(type: string, when: string, schema: Schema, at: Report): void {
  if (!schema.type) at.required('type', `to be ${type} ${when}`);
  else if (schema.type !== type) at.invalid('type', `must be ${type} ${when}`);
}

export function mergeStrategyFitsType(schema: Schema, at: Report): void {
  const listType = schema['x-kubernetes-list-type'];
  const keys = schema['x-kubernetes-list-map-keys'];
  if (schema['x-kubernetes-map-type']) typeIs('object', 'with x-kubernetes-map-type', schema, at);
  if (listType) typeIs('array', 'with x-kubernetes-list-type', schema, at);
  if (listType === 'map') {
    if (!keys?.length) at.required('x-kubernetes-list-map-keys', 'when x-kubernetes-list-type is map');
    if (isZero(schema.items)) at.required('items');
    at.in('items', itemsOf(schema), itemIsKeyed, keys ?? []);
    at.each('x-kubernetes-list-map-keys', keys, keyIsProperty, itemsOf(schema));
  } else if (keys?.length) {
    at.invalid('x-kubernetes-list-type', 'must be map with x-kubernetes-list-map-keys');
  }
  if (listType === 'set' && at.minor >= 17) at.in('items', itemsOf(schema), itemIsAtomic);
  if ((listType === 'set' || listType === 'map') && itemsOf(schema)?.nullable && at.minor >= 18) {
    at.forbidden(['items', 'nullable'], `cannot be true when x-kubernetes-list-type is ${listType}`);
  }
}

function itemIsAtomic(item: Schema, at: Report): void {
  if (item.type === 'array' && (item['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic') {
    at.invalid('x-kubernetes-list-type', 'must be atomic in the items of a set');
  } else if (item.type === 'object' && item['x-kubernetes-map-type'] !== 'atomic') {
    at.invalid('x-kubernetes-map-type', 'must be atomic in the items of a set');
  }
}

function keyIsProperty(key: string, at: Report, item: Schema | undefined): void {
  if (item?.type === 'object' && !propertyOf(item, key)) at.notFound([], 'item property', key, namesOf(item));
}

/** Lazily, since only the first few faults get a suggestion. */
function* namesOf({ properties }: Schema): Iterable<string> {
  for (const name in properties) yield name;
}

function itemIsKeyed(item: Schema, at: Report, keys: readonly string[]): void {
  if (item.type !== 'object') return typeIs('object', 'when x-kubernetes-list-type is map', item, at);
  const required = new Set(item.required);
  for (const key of keys) {
    const property = propertyOf(item, key);
    const where = ['properties', entry(key)];
    if (property?.type === 'array' || property?.type === 'object') {
      at.invalid([...where, 'type'], 'must be a scalar type, since the property is a key of the list');
    }
    if (!property || at.minor < 18) continue;
    if (property.nullable) at.forbidden([...where, 'nullable'], 'cannot be true for a key of the list');
    if (property.default === undefined && !required.has(key)) {
      at.required([...where, 'default'], 'for a key of the list, unless the key is in `required`');
    }
  }
}
