/** The members of a schema as a CRD writes it, for the rules that judge the CRD itself. */
import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';

export { RESOURCE_FIELDS } from '../../model/crd.js';

export type Schema = JSONSchemaProps;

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
export function somePart(schema: Schema | undefined, test: (schema: Schema) => unknown): boolean {
  if (!schema) return false;
  if (test(schema)) return true;
  const { properties } = schema;
  for (const key in properties) if (somePart(properties[key], test)) return true;
  return somePart(itemsOf(schema) ?? valuesOf(schema), test);
}
