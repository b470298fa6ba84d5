/** Turns a schema into closures that check a value. Each part is built when a value first reaches it. */

import { entry } from '../../../core/report.js';
import { canonical, isObject, own } from '../../../core/values.js';
import { either, printable, show, typeOf } from '../../../core/wording.js';
import { stringFormat } from '../../../formats/openapi.js';
import {
  anywhere,
  defaulter,
  isMerged,
  itemsOf,
  orDefault,
  propertyOf,
  RESOURCE_FIELDS,
  type Schema,
  valuesOf,
  withoutNulls,
} from '../../../model/members.js';
import { presenceOf, propertyCount, sizeFaults, uniqueness, unknownFields } from './collection-limits.js';
import { embeddedResource } from './embedded.js';
import { allOf, type Faults, fault, joined, type ValueCheck } from './faults.js';
import { FieldTable } from './field-table.js';
import { hasJunctors, junctors } from './junctors.js';
import { formatRange, numberLimits, stringLimits } from './scalar-limits.js';

/** What is known of the values that a check will get. */
export interface Given {
  /** The structure check has seen to types, unknown fields, required fields and enums of primitives. */
  readonly decoded: boolean;
  /** The value is part of a patch, and will be merged with a live one. */
  readonly partial: boolean;
  /** The value is a schema's own `default`, which the server checks as it is written, duplicates and all. */
  readonly verbatim?: boolean;
  /** The value is a whole custom resource. */
  readonly root?: boolean;
}

const RAW: Given = { decoded: false, partial: false };
const LONGEST_CHOICE = 64;

const TYPES: Readonly<Record<string, [expected: string, test: (value: unknown) => boolean]>> = {
  string: ['a string', (value) => typeof value === 'string'],
  integer: ['a whole number', Number.isInteger],
  number: ['a number', (value) => typeof value === 'number'],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  array: ['a list', Array.isArray],
  object: ['an object', isObject],
  'int-or-string': ['a whole number or a string', (value) => typeof value === 'string' || Number.isInteger(value)],
};

/** Returns nothing if the schema asks nothing more. */
export function schemaCheck(schema: Schema, outer: Given): ValueCheck | undefined {
  if (outer.decoded && !anywhere(schema, asksMoreThanStructure)) return undefined;
  if (outer.decoded && isUntypedParent(schema)) return undecoded(schema, outer);
  const given = outer.partial && !isMerged(schema) ? { ...outer, partial: false } : outer;
  const { decoded, partial } = given;
  const embedded = schema['x-kubernetes-embedded-resource'];
  const required = [...(schema.required ?? []), ...(embedded ? ['apiVersion', 'kind'] : [])];
  return allOf([
    !decoded && typeCheck(schema, given),
    stringLimits(schema),
    numberLimits(schema),
    formatRange(schema),
    listCheck(schema, given),
    !partial && !given.verbatim && uniqueness(schema),
    !partial && presenceOf(required.filter((name) => !isSeenTo(name, schema, given))),
    onceDefaulted(schema, given, [
      !partial && !(decoded && hasPlainEnum(schema)) && enumCheck(schema),
      propertyCount(schema, partial),
      !partial &&
        !(decoded && onlyRestatesIntOrString(schema)) &&
        junctors(schema, (branch) => schemaCheck(branch, RAW)),
      embedded && embeddedResource,
    ]),
    propertiesCheck(schema, given),
    valuesCheck(schema, given),
  ]);
}

function asksMoreThanStructure(schema: Schema): unknown {
  const { minimum, maximum, multipleOf, maxLength, maxItems, maxProperties, required } = schema;
  return (
    (minimum ?? maximum ?? multipleOf ?? maxLength ?? maxItems ?? maxProperties) !== undefined ||
    schema.pattern ||
    schema.minLength ||
    schema.minItems ||
    schema.minProperties ||
    stringFormat(schema.format) ||
    formatRange(schema) ||
    (schema.enum && !hasPlainEnum(schema)) ||
    (hasJunctors(schema) && !onlyRestatesIntOrString(schema)) ||
    required?.some((name) => !propertyOf(schema, name)) ||
    (schema['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic' ||
    schema['x-kubernetes-embedded-resource'] ||
    schema.additionalProperties === true ||
    isUntypedParent(schema)
  );
}

/** It states no type, so the structure check takes any value, and yet it has something to say of members. */
function isUntypedParent({ type, properties, items, additionalProperties }: Schema): boolean {
  return !type && Boolean(properties ?? items ?? additionalProperties);
}

function undecoded(schema: Schema, given: Given): ValueCheck {
  const check = schemaCheck(schema, { ...given, decoded: false });
  return (value, minor) => joined(unknownFields(value, schema), check?.(withoutNulls(value, schema), minor));
}

/** Whether a required field is sure to be there. */
function isSeenTo(name: string, schema: Schema, { decoded, verbatim }: Given): boolean {
  const property = propertyOf(schema, name);
  return property !== undefined && (decoded || (!verbatim && property.default !== undefined));
}

/** An enum that the structure check enforces in full. */
function hasPlainEnum({ enum: values = [], type, nullable }: Schema): boolean {
  return !nullable && type !== 'object' && type !== 'array' && values.every((value) => typeof value !== 'object');
}

function onlyRestatesIntOrString({ anyOf, allOf, oneOf, not }: Schema): boolean {
  return (
    !allOf && !oneOf && !not && anyOf?.length === 2 && canonical(anyOf) === '[{"type":"integer"},{"type":"string"}]'
  );
}

/** Checks that look at a value as a whole are the only ones for which its defaults are filled in. */
function onceDefaulted(
  schema: Schema,
  { verbatim, partial }: Given,
  checks: (ValueCheck | undefined | false)[],
): ValueCheck | undefined {
  const check = allOf(checks);
  const fill = check && !verbatim && !partial && defaulter(schema);
  return fill ? (value, minor) => check(fill(value), minor) : check;
}

function typeCheck(schema: Schema, { verbatim }: Given): ValueCheck | undefined {
  const type = schema['x-kubernetes-int-or-string'] && !verbatim ? 'int-or-string' : (schema.type ?? '');
  if (!Object.hasOwn(TYPES, type)) return undefined;
  const [expected, test] = TYPES[type]!;
  return (value) =>
    test(value) || (value === null && schema.nullable)
      ? undefined
      : fault('type', `must be ${expected}, not ${typeOf(value)}`);
}

/** The server finds `null` in no enum, not even in one that lists it. */
function enumCheck({ enum: values = [] }: Schema): ValueCheck | undefined {
  if (values.length === 0) return undefined;
  const allowed = new Set(values.filter((value) => value !== null).map(canonical));
  const choices = either([...allowed].map((text) => printable(text, LONGEST_CHOICE)));
  return (value) =>
    allowed.has(canonical(value)) ? undefined : fault('enum', `must be ${choices}, not ${show(value)}`);
}

/** The check of a member that is there, for which a `null` may stand for its default. */
function memberCheck(schema: Schema | undefined, given: Given): ValueCheck | undefined {
  const check = schema && schemaCheck(schema, given.root ? { ...given, root: false } : given);
  if (!check || given.verbatim || schema.default === undefined) return check;
  return (value, minor) => check(value ?? orDefault(value, schema), minor);
}

function listCheck(schema: Schema, given: Given): ValueCheck | undefined {
  const min = given.partial ? 0 : (schema.minItems ?? 0);
  const max = schema.maxItems ?? Infinity;
  const check = memberCheck(itemsOf(schema), given);
  if (!check && min === 0 && max === Infinity) return undefined;
  return (list, minor) => {
    if (!Array.isArray(list)) return undefined;
    let faults = sizeFaults(list.length, min, max, 'item');
    for (let i = 0; check && i < list.length; i++) faults = joined(faults, check(list[i], minor), i);
    return faults;
  };
}

function valuesCheck(schema: Schema, given: Given): ValueCheck | undefined {
  const { additionalProperties: allowed } = schema;
  const check: ValueCheck | undefined =
    allowed === false
      ? () => fault('unknown-field', 'is not a known field')
      : allowed === true && given.decoded
        ? (value) => unknownFields(value)
        : memberCheck(valuesOf(schema), given);
  if (!check) return undefined;
  return (map, minor) => {
    if (!isObject(map)) return undefined;
    let faults: Faults;
    for (const key in map) {
      const found = map[key] === undefined || propertyOf(schema, key) ? undefined : check(map[key], minor);
      if (found) faults = joined(faults, found, entry(key));
    }
    return faults;
  };
}

function propertyCheck(schema: Schema, key: string, given: Given): ValueCheck | undefined {
  const property = propertyOf(schema, key);
  const isResource = given.root || schema['x-kubernetes-embedded-resource'];
  if (!property || !given.decoded || !isResource || !RESOURCE_FIELDS.includes(key)) return memberCheck(property, given);
  // The structure check has its own idea of these fields, and knows nothing of what the schema adds.
  const adds = Object.keys(property).some((keyword) => keyword !== 'type' && keyword !== 'description');
  return adds ? memberCheck(property, { ...given, decoded: false }) : undefined;
}

function propertiesCheck(schema: Schema, given: Given): ValueCheck | undefined {
  if (!schema.properties) return undefined;
  const checks = new FieldTable((key) => propertyCheck(schema, key, given), schema.properties);
  // A CRD's defaults are valid as written, but one that is an object may not be once its own defaults are in.
  const suspects = Object.entries(given.verbatim || given.partial ? {} : schema.properties)
    .filter(([key, { default: value }]) => typeof value === 'object' && value && checks.get(key)?.(value, Infinity))
    .map(([key]) => key);
  return (object, minor) => {
    if (typeof object !== 'object' || object === null || Array.isArray(object)) return undefined;
    const fields = object as Record<string, unknown>;
    let faults: Faults;
    for (const key in fields) {
      const check = checks.get(key);
      const found = check && fields[key] !== undefined ? check(fields[key], minor) : undefined;
      if (found) faults = joined(faults, found, key);
    }
    for (let i = 0; i < suspects.length; i++) {
      const key = suspects[i]!;
      if (own(fields, key) === undefined) faults = joined(faults, checks.get(key)!(undefined, minor), key);
    }
    return faults;
  };
}
