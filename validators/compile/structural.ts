/** A TypeBox schema as a CRD must state it: structural, with `enum` for unions of literals, and with RE2 patterns. */

import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import { goPattern } from '../api/crd/formats.js';
import type { Choice } from '../checks/choices.js';
import { INT64 } from '../checks/scalars.js';
import { conforms } from '../core/format.js';
import { UsageError } from '../core/issue.js';
import { holds } from '../core/limits.js';
import { NEWEST, Target } from '../core/target.js';
import { deepCopy, definedIn, equal, type Fields } from '../core/values.js';
import { either, show } from '../core/wording.js';
import { EXCLUSIVE_BOUNDS } from '../model/crd.js';
import { DEFINITION, FACTS, isOurs, type Node, targetOf, type View, viewOf } from '../model/node.js';
import type { Literal } from '../model/schema.js';
import { kindOf, refinementsOf } from './typebox.js';

/** The keywords that mean the same in a CRD. */
const SHARED =
  /^(?:description|title|example|default|enum|nullable|format|pattern|multipleOf|m(?:in|ax)(?:imum|Length|Items|Properties)|x-kubernetes-.+)$/;
const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object'];
const ANY_JSON: JSONSchemaProps = { 'x-kubernetes-preserve-unknown-fields': true };
const INT_OR_STRING: JSONSchemaProps = {
  'x-kubernetes-int-or-string': true,
  anyOf: [{ type: 'integer' }, { type: 'string' }],
};
const QUANTITY = '^[+-]?([0-9]+([.][0-9]*)?|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$';
const ZEROS: Partial<Record<string, unknown>> = { string: '', integer: 0, boolean: false, array: [], object: {} };

/** Where a schema stands: its path, for an error, and the schemas around it. */
interface Place {
  path: string;
  around: readonly Node[];
}

export const structural = (node: Node, path: string): JSONSchemaProps => convert(node, { path, around: [] });

function cannot({ path }: Place, what: string): never {
  throw new UsageError(`${path}: a CRD cannot state ${what}; use Type.Unknown() to keep the value unchecked`);
}

function convert(node: Node, outer: Place, step = ''): JSONSchemaProps {
  const place = { path: outer.path + step, around: [...outer.around, node] };
  if (outer.around.includes(node)) cannot(place, 'a schema that contains itself');
  if (refinementsOf(node).length > 0) cannot(place, 'a refinement, but as a CEL rule');
  const stated: Fields = Object.fromEntries(definedIn(node).filter(([keyword]) => SHARED.test(keyword)));
  for (const [exclusive, bound] of EXCLUSIVE_BOUNDS) {
    if (typeof node[exclusive] === 'number') Object.assign(stated, { [bound]: node[exclusive], [exclusive]: true });
  }
  const schema = { ...typeOfNode(node, place), ...deepCopy(stated) };
  if (isOurs(node)) addFacts(schema, viewOf(node));
  if (schema['x-kubernetes-list-map-keys']) schema['x-kubernetes-list-type'] ??= 'map';
  if (node['uniqueItems'] && schema.items && !(schema.items as JSONSchemaProps).properties)
    schema['x-kubernetes-list-type'] ??= 'set';
  return schema;
}

function typeOfNode(node: Node, place: Place): JSONSchemaProps {
  const { anyOf, items, $ref } = node;
  const type = node.type as JSONSchemaProps['type'];
  const allOf = node['allOf'] as Node[] | undefined;
  if ($ref !== undefined) {
    const target = targetOf(node) ?? cannot(place, `a reference to ${show($ref)}, which is not in { references }`);
    return convert(target, place);
  }
  if (kindOf(node) === 'Enum')
    return unionOf(
      (node['enum'] as Literal[]).map((one) => ({ type: typeof one, const: one })),
      place,
    );
  if (anyOf) return unionOf(anyOf, place);
  if (allOf) return intersectionOf(allOf, place);
  if ('const' in node) return { type: Number.isInteger(node.const) ? 'integer' : type!, enum: [node.const] };
  if (type === undefined && !('not' in node)) return node['x-kubernetes-int-or-string'] ? {} : { ...ANY_JSON };
  if (!TYPES.includes(type!) || kindOf(node) === 'Tuple') cannot(place, `TypeBox's ${kindOf(node)}`);
  if (type === 'array') return { type, items: items ? convert(items, place, '[]') : { ...ANY_JSON } };
  return type === 'object' ? objectOf(node, place) : { type: type! };
}

function objectOf(node: Node, place: Place): JSONSchemaProps {
  const [[keys, entries] = []] = Object.entries((node['patternProperties'] ?? {}) as Record<string, Node>);
  if (keys !== undefined && keys !== '^(.*)$' && keys !== '^.*$')
    cannot(place, 'a pattern for the keys of a map, but by a CEL rule');
  const { properties = {}, required = [], additionalProperties: others } = node;
  const fields = Object.entries(properties).filter(([, field]) => !field[FACTS]?.discarded);
  const values = entries ?? (typeof others === 'object' ? others : undefined);
  if (values && fields.length === 0) return { type: 'object', additionalProperties: convert(values, place, '.*') };
  return {
    type: 'object',
    ...(fields.length > 0 && {
      properties: Object.fromEntries(fields.map(([name, field]) => [name, convert(field, place, `.${name}`)])),
    }),
    ...(required.length > 0 && { required: [...required] }),
    ...(others && ANY_JSON),
  };
}

function unionOf(nodes: Node[], place: Place): JSONSchemaProps {
  const members = nodes.filter(({ type }) => type !== 'null').map((member) => convert(member, place));
  return { ...joined(members, place), ...(members.length < nodes.length && { nullable: true }) };
}

/** The schema of a value that fits any of several. */
function joined(members: JSONSchemaProps[], place: Place): JSONSchemaProps {
  const [first = cannot(place, 'null alone')] = members;
  if (members.every((member) => equal(member, first))) return first;
  const types = [...new Set(members.map(({ type }) => type ?? 'any'))].sort();
  if (types.length === 1 && members.every((member) => member.enum)) {
    return { ...first, enum: [...new Set(members.flatMap((member) => member.enum!))] };
  }
  if (/^(?:integer,|number,)+string$/.test(types.join())) {
    const limits = members.map(({ type: _, ...rest }) => rest);
    const choices = members.every((member) => member.enum) ? members.flatMap((member) => member.enum!) : undefined;
    const { enum: _, ...both } = Object.assign({}, ...limits) as JSONSchemaProps;
    return { ...deepCopy(INT_OR_STRING), ...both, ...(choices && { enum: choices }) };
  }
  if (types.length > 1 || types[0] === 'array' || types[0] === 'any') cannot(place, `a union of ${either(types)}`);
  if (types[0] !== 'object') return { type: first.type!, anyOf: members.map(limitsOf) };
  const properties = fieldsOf(members, (versions, name) =>
    joined(versions, { ...place, path: `${place.path}.${name}` }),
  );
  return { type: 'object', properties, anyOf: members.map(limitsOf) };
}

/** What a member of a union asks beyond the structure that all members share. */
function limitsOf({ properties = {}, ...schema }: JSONSchemaProps): JSONSchemaProps {
  const tags = Object.entries(properties).flatMap(([name, field]) =>
    field.enum ? [[name, { enum: field.enum }]] : [],
  );
  const limits = Object.entries(schema).filter(([keyword]) =>
    /^(?:required|enum|format|pattern|m|exclusive)/.test(keyword),
  );
  return Object.fromEntries([
    ...limits,
    ...(tags.length > 0 ? [['properties', Object.fromEntries(tags)]] : []),
  ]) as JSONSchemaProps;
}

function intersectionOf(nodes: Node[], place: Place): JSONSchemaProps {
  const members = nodes.map((member) => convert(member, place));
  if (!members.every(({ type }) => type === 'object')) cannot(place, 'an intersection of anything but objects');
  const gathered = <K extends 'required' | 'x-kubernetes-validations'>(keyword: K): JSONSchemaProps => {
    const all = [...new Set<unknown>(members.flatMap((member): unknown[] => member[keyword] ?? []))];
    return all.length > 0 ? { [keyword]: all } : {};
  };
  const junctors = members.flatMap(({ anyOf, oneOf, allOf = [] }) => [
    ...allOf,
    ...(anyOf ? [{ anyOf }] : []),
    ...(oneOf ? [{ oneOf }] : []),
  ]);
  return {
    type: 'object',
    properties: fieldsOf(members, (versions) => Object.assign({}, ...versions) as JSONSchemaProps),
    ...gathered('required'),
    ...gathered('x-kubernetes-validations'),
    ...(junctors.length > 0 && { allOf: junctors }),
  };
}

function fieldsOf(
  members: JSONSchemaProps[],
  merge: (versions: JSONSchemaProps[], name: string) => JSONSchemaProps,
): Record<string, JSONSchemaProps> {
  const names = new Set(members.flatMap(({ properties = {} }) => Object.keys(properties)));
  const versionsOf = (name: string): JSONSchemaProps[] => members.flatMap(({ properties }) => properties?.[name] ?? []);
  return Object.fromEntries([...names].map((name) => [name, merge(versionsOf(name), name)]));
}

/** What one of our schemas knows beyond JSON Schema: encodings, how it is merged, and which fields exclude each other. */
function addFacts(schema: JSONSchemaProps, view: View): void {
  const { format, atomic, struct, keywords, validations } = view;
  // Ours are JavaScript's patterns, a few of which look ahead.
  if (schema.pattern && ((format && format !== 'int-or-string') || !conforms(schema.pattern, goPattern)))
    delete schema.pattern;
  if (format === 'quantity') schema.pattern = QUANTITY;
  if (format === 'byte' || format === 'int32' || format === 'int64') schema.format = format;
  if (format === 'date-time' || format === 'micro-time') schema.format = 'date-time';
  if (format === 'int64' && schema.minimum === -INT64) delete schema.minimum;
  if (format === 'int64' && schema.maximum === INT64) delete schema.maximum;
  if (keywords?.pattern) schema.pattern = keywords.pattern;
  if (validations) schema['x-kubernetes-validations'] ??= deepCopy(validations);
  if (atomic && schema.type === 'object') schema['x-kubernetes-map-type'] = 'atomic';
  if (view.listKeys) addListKeys(schema, view);
  const choices = (view.definition?.choices ?? []).flatMap((choice) => exclusion(choice, view.fields!, struct!));
  if (choices.length > 0) schema.allOf = choices;
}

/** A CRD's key must be required or have a default. Where ours is neither, the list is replaced whole. */
function addListKeys(schema: JSONSchemaProps, { listKeys = [], items }: View): void {
  const item = schema.items as JSONSchemaProps;
  if (listKeys.length === 0 && item.type !== 'object') schema['x-kubernetes-list-type'] ??= 'set';
  const defaultOf = (key: string): unknown => viewOf(viewOf(items!).fields![key]!).default;
  const isKey = (key: string): boolean =>
    !!item.properties?.[key] &&
    item.properties[key].type !== 'object' &&
    (!!item.required?.includes(key) || defaultOf(key) !== undefined);
  if (listKeys.length === 0 || !listKeys.every(isKey) || schema['x-kubernetes-list-type']) return;
  for (const key of listKeys) if (!item.required?.includes(key)) item.properties![key]!.default = defaultOf(key);
  schema['x-kubernetes-list-map-keys'] = [...listKeys];
}

/** A plain either-or. Of a type from which fields have been taken, none need be set. */
function exclusion(choice: Choice, fields: Record<string, Node>, struct: Node): JSONSchemaProps[] {
  const { among = [], count, zeroIsUnset = [] } = choice;
  const names = among.filter((name) => Object.hasOwn(fields, name));
  const isPlain = !(choice.if ?? choice.unless ?? choice.in ?? choice.only) && holds(choice, new Target(NEWEST));
  if (!isPlain || names.length < 2) return [];
  const isSet = (name: string): JSONSchemaProps => {
    const zero = zeroIsUnset.includes(name) ? ZEROS[viewOf(fields[name]!).type ?? ''] : undefined;
    return { required: [name], ...(zero !== undefined && { properties: { [name]: { not: { enum: [zero] } } } }) };
  };
  const mayHaveNone = count === 'atMostOne' || names.length < among.length || struct[DEFINITION]!.shape === 'patch';
  if (count === 'atLeastOne') return mayHaveNone ? [] : [{ anyOf: names.map(isSet) }];
  return [{ oneOf: [...names.map(isSet), ...(mayHaveNone ? [{ not: { anyOf: names.map(isSet) } }] : [])] }];
}
