/** A structural schema gives every field a type, and uses `allOf`, `anyOf`, `oneOf` and `not` only to limit values. */

import { entry, type Report, type Step } from '../../core/report.js';
import { isZero } from '../meta/go-values.js';
import { goPattern } from './formats.js';
import { type Keyword, states, typeIs } from './keywords.js';
import { itemsOf, propertyOf, RESOURCE_FIELDS, type Schema } from './members.js';
import { defaultsFit } from './schema-defaults.js';
import { rulesAreTypedAndBounded, transitionRulesFindOldValues } from './validations.js';
import { eachJunctor, eachMember, eachProperty } from './walks.js';

/** What describes a field, and so cannot stand within a junctor. */
const STRUCTURE: readonly Keyword[] = [
  'default',
  'description',
  'nullable',
  'title',
  'type',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-list-type',
  'x-kubernetes-map-type',
  'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-validations',
];

/** What would tie `status` to the rest of the object, which is written separately. */
const ABOUT_WHOLE_OBJECT: readonly Keyword[] = [
  '$schema',
  'additionalProperties',
  'allOf',
  'anyOf',
  'default',
  'enum',
  'maxProperties',
  'minProperties',
  'not',
  'oneOf',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-map-type',
];

export function rootIsNotNullable({ nullable }: Schema, at: Report): void {
  if (nullable) at.forbidden('nullable', 'cannot be true at the root');
}

function rootIsObject({ type }: Schema, at: Report): void {
  if (type && type !== 'object') at.invalid('type', 'must be object at the root');
}

export function rootAllowsStatus(root: Schema, at: Report): void {
  rootIsObject(root, at);
  for (const keyword of ABOUT_WHOLE_OBJECT) {
    // Here alone, an empty list counts.
    if (states(root, keyword) || Array.isArray(root[keyword])) {
      at.forbidden(keyword, 'cannot be used at the root together with the status subresource');
    }
  }
}

export function schemaIsStructural(root: Schema, at: Report): void {
  rootIsNotNullable(root, at);
  rootIsObject(root, at);
  if (states(root, 'additionalProperties')) at.forbidden('additionalProperties', 'cannot be used at the root');
  nodeIsStructural(root, at);
  resourceFieldsAreTyped(root, at);
  eachProperty(root, at, (field, at, name) => name === 'metadata' && onlyNamesAreLimited(field, at));
  // The server asks this of the junctors at the root alone.
  eachJunctor(root, at, limitsDeclaredFields, root);
  transitionRulesFindOldValues(root, at);
  if (!at.wellFormed) return;
  defaultsFit(root, at);
  rulesAreTypedAndBounded(root, at);
}

function nodeIsStructural(schema: Schema, at: Report): void {
  const keepsUnknown = schema['x-kubernetes-preserve-unknown-fields'];
  const intOrString = schema['x-kubernetes-int-or-string'];
  if (schema['x-kubernetes-embedded-resource']) {
    embeddedResourceIsObject(schema, at);
  } else if (!schema.type && !intOrString && !keepsUnknown && !states(schema, '$ref')) {
    at.required('type', 'unless x-kubernetes-int-or-string or x-kubernetes-preserve-unknown-fields is true');
  }
  if (intOrString && keepsUnknown) {
    at.invalid('x-kubernetes-preserve-unknown-fields', 'cannot be true together with x-kubernetes-int-or-string');
  }
  if (schema.type === 'array' && isZero(schema.items)) at.required('items');
  limitsAreUsable(schema, at, schema);
  eachMember(schema, at, nodeIsStructural);
}

function embeddedResourceIsObject(schema: Schema, at: Report): void {
  const when = 'with x-kubernetes-embedded-resource';
  typeIs('object', when, schema, at);
  if (states(schema, 'additionalProperties')) at.forbidden('additionalProperties', `cannot be used ${when}`);
  if (schema['x-kubernetes-int-or-string']) at.invalid('x-kubernetes-int-or-string', `cannot be true ${when}`);
  if (!schema['x-kubernetes-preserve-unknown-fields'] && !states(schema, 'properties')) {
    at.required('properties', `${when}, unless x-kubernetes-preserve-unknown-fields is true`);
  }
  resourceFieldsAreTyped(schema, at);
}

function resourceFieldsAreTyped(resource: Schema, at: Report): void {
  eachProperty(resource, at, (field, at, name) => {
    if (!RESOURCE_FIELDS.includes(name)) return;
    typeIs(name === 'metadata' ? 'object' : 'string', `for the ${name} of a resource`, field, at);
    embedsNoResource(field, at);
  });
}

function embedsNoResource(schema: Schema, at: Report): void {
  if (schema['x-kubernetes-embedded-resource']) {
    return at.forbidden('x-kubernetes-embedded-resource', 'cannot be used within apiVersion, kind or metadata');
  }
  eachMember(schema, at, embedsNoResource);
}

/** The keywords of a schema that bear on its structure or on its values, beside `type`. */
function keywordsOf(schema: Schema): Keyword[] {
  const keywords = Object.keys(schema) as Keyword[];
  return keywords.filter((key) => key !== 'type' && key !== 'example' && key !== 'externalDocs' && states(schema, key));
}

function onlyNamesAreLimited(metadata: Schema, at: Report): void {
  const refuse = (...where: Step[]): void =>
    at.forbidden(where, 'cannot be set: of the root metadata, a schema may describe only name and generateName');
  for (const keyword of keywordsOf(metadata)) if (keyword !== 'properties' && keyword !== 'default') refuse(keyword);
  for (const name in metadata.properties) {
    if (name !== 'name' && name !== 'generateName') refuse('properties', entry(name));
  }
}

/** `field` is the nearest schema outside the junctors. */
function limitsAreUsable(schema: Schema, at: Report, field: Schema): void {
  if (schema.$schema) at.forbidden('$schema', 'is not supported in a structural schema');
  if (schema.pattern) at.format('pattern', schema.pattern, goPattern);
  const exempt = (schema === field || schema === field.allOf?.[0]) && spellsOutIntOrString(schema);
  eachJunctor(exempt ? { ...schema, anyOf: [] } : schema, at, onlyLimitsValues, field);
}

/** The one `anyOf` that may state types, either in a field itself or in the first of its `allOf`. */
function spellsOutIntOrString({ anyOf }: Schema): boolean {
  return (
    anyOf?.length === 2 &&
    anyOf.every((option, i) => option.type === (i === 0 ? 'integer' : 'string') && keywordsOf(option).length === 0)
  );
}

function onlyLimitsValues(schema: Schema, at: Report, field: Schema): void {
  const refuse = (...where: Step[]): void =>
    at.forbidden(where, 'cannot be used within allOf, anyOf, oneOf or not, which may only limit values');
  for (const keyword of STRUCTURE) if (states(schema, keyword)) refuse(keyword);
  const { additionalProperties: values } = schema;
  if (values || (values === false && at.minor < 31)) refuse('additionalProperties');
  if (propertyOf(schema, 'metadata')) refuse('properties', entry('metadata'));
  limitsAreUsable(schema, at, field);
  at.in('items', itemsOf(schema), onlyLimitsValues, field);
  eachProperty(schema, at, (property, at) => onlyLimitsValues(property, at, field));
}

function limitsDeclaredFields(limits: Schema, at: Report, declared: Schema | undefined): void {
  if (!declared) return at.invalid([], 'must also be declared outside allOf, anyOf, oneOf and not');
  eachJunctor(limits, at, limitsDeclaredFields, declared);
  at.in('items', itemsOf(limits), limitsDeclaredFields, itemsOf(declared));
  eachProperty(limits, at, (property, at, name) => limitsDeclaredFields(property, at, propertyOf(declared, name)));
}
