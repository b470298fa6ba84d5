/** How a schema leads to the members of a value, and what the server fills in among them. */
import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';

import { edit, type Fields, isObject, own } from '../core/values.js';

export type Schema = JSONSchemaProps;

/** The fields that every resource has, whatever its schema says. */
export const RESOURCE_FIELDS: readonly string[] = ['apiVersion', 'kind', 'metadata'];

export function itemsOf({ items }: Schema): Schema | undefined {
  return Array.isArray(items) ? undefined : items;
}

export function valuesOf({ additionalProperties }: Schema): Schema | undefined {
  return typeof additionalProperties === 'object' ? additionalProperties : undefined;
}

export function propertyOf({ properties }: Schema, key: string): Schema | undefined {
  return properties && Object.hasOwn(properties, key) ? properties[key] : undefined;
}

/** Whether the test holds of the schema, or of the schema of a member at any depth. */
export function anywhere(schema: Schema | undefined, test: (schema: Schema) => unknown): boolean {
  if (!schema) return false;
  if (test(schema)) return true;
  const { properties } = schema;
  for (const key in properties) if (anywhere(properties[key], test)) return true;
  return anywhere(itemsOf(schema) ?? valuesOf(schema), test);
}

/** Server-side apply merges such a value with the live one, where it replaces any other. */
export function isMerged(schema: Schema): boolean {
  if (schema.type === 'array') return (schema['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic';
  if (schema.type === 'object') return schema['x-kubernetes-map-type'] !== 'atomic';
  return !schema.type && !schema['x-kubernetes-int-or-string'];
}

export function hasDefault(schema: Schema): boolean {
  return schema.default !== undefined && schema.default !== null;
}

/** A member, or the default that takes the place of an absent one and of a `null` that is not allowed. */
export function orDefault(value: unknown, schema: Schema): unknown {
  return value === undefined || (value === null && !schema.nullable) ? (schema.default ?? value) : value;
}

/** Prunes the fields and entries that are `null` where that is neither allowed nor stands for a default. */
export function withoutNulls(value: unknown, schema: Schema | undefined): unknown {
  if (schema && Array.isArray(value)) return value.map((item) => withoutNulls(item, itemsOf(schema)));
  if (!schema || !isObject(value)) return value;
  const kept = Object.entries(value).flatMap(([key, member]) => {
    const field = propertyOf(schema, key) ?? valuesOf(schema);
    return member === null && field && !field.nullable && !hasDefault(field)
      ? []
      : [[key, withoutNulls(member, field)]];
  });
  return Object.fromEntries(kept);
}

type Fill = (value: unknown) => unknown;

/** Applies the defaults within a value, copying what changes. Returns nothing if there are none to apply. */
export function defaulter(schema: Schema): Fill | undefined {
  const items = itemsOf(schema);
  const values = valuesOf(schema);
  const fillMember = memberDefaulter(items ?? values);
  if (fillMember && items) return (list) => (Array.isArray(list) ? list.map(fillMember) : list);
  if (fillMember) return (map) => (isObject(map) ? filled(map, Object.keys(map), () => fillMember) : map);
  const declared = Object.entries(schema.properties ?? {}).filter(([, member]) => anywhere(member, hasDefault));
  if (declared.length === 0) return undefined;
  const keys = declared.map(([key]) => key);
  const fills: Fill[] = [];
  const fillAt = (i: number): Fill => (fills[i] ??= memberDefaulter(declared[i]![1])!);
  return (object) => (isObject(object) ? filled(object, keys, fillAt) : object);
}

function memberDefaulter(schema: Schema | undefined): Fill | undefined {
  if (!schema || !anywhere(schema, hasDefault)) return undefined;
  const within = defaulter(schema);
  return within ? (value) => within(orDefault(value, schema)) : (value) => orDefault(value, schema);
}

function filled(object: Fields, keys: string[], fillAt: (index: number) => Fill): Fields {
  let current = object;
  keys.forEach((key, i) => {
    const given = own(object, key);
    const value = fillAt(i)(given);
    if (value !== given) current = edit(object, current, key, value);
  });
  return current;
}

/** The schema of a resource, with the fields that its CEL rules can read whether or not it declares them. */
export function withIdentity(schema: Schema): Schema {
  const text: Schema = { type: 'string' };
  const metadata = propertyOf(schema, 'metadata');
  const properties = { name: text, generateName: text, ...metadata?.properties };
  return {
    ...schema,
    properties: {
      apiVersion: text,
      kind: text,
      ...schema.properties,
      metadata: { ...metadata, type: 'object', properties },
    },
  };
}
