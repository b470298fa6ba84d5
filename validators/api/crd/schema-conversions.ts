/** Makes a schema that never pruned structural, so that it accepts and keeps what it did. */
import { canonical } from '../../core/values.js';
import type { Draft } from '../meta/draft.js';
import { RESOURCE_FIELDS } from './members.js';

const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const INT_OR_STRING = 'x-kubernetes-int-or-string';
const JUNCTORS = ['allOf', 'anyOf', 'oneOf', 'not'];
/** The one way in which a junctor may state types. */
const EITHER = [{ type: 'integer' }, { type: 'string' }];

export function keepUnknownFields(root: Draft): void {
  root.keep('type', 'object', root.keys().slice(0, 1));
  if (root.get('additionalProperties') !== true) root.drop('additionalProperties', 'v1 does not allow it at the root');
  for (const name of RESOURCE_FIELDS) {
    for (const field of root.each(`properties.${name}`)) field.keep('type', name === 'metadata' ? 'object' : 'string');
  }
  root.each('properties.metadata').forEach(limitOnlyNames);
  convertNode(root, true);
}

function limitOnlyNames(metadata: Draft): void {
  const why = 'of the metadata, a v1 schema may describe only name and generateName';
  const others = (path: string, allowed: unknown[]): (string | number)[] =>
    metadata.keys(path).filter((key) => !allowed.includes(key));
  for (const key of others('', ['type', 'properties'])) metadata.drop([key], why);
  for (const name of others('properties', ['name', 'generateName'])) metadata.drop(['properties', name], why);
  for (const name of metadata.each('properties{}')) name.keep('type', 'string');
}

/** Pruning starts again at each object that the schema describes, so each needs the mark. */
function convertNode(schema: Draft, isRoot = false): void {
  schema.remove('$schema');
  if (!schema.get('type')) markIntOrString(schema);
  for (const junctor of JUNCTORS) convertJunctor(schema, junctor, isRoot);
  // With `true` here, the server prunes all that lies within the values.
  if (schema.get('additionalProperties') === true) schema.remove('additionalProperties');

  const type = schema.get('type');
  const isOpen = type ? type === 'object' && !schema.has('additionalProperties') : !schema.get(INT_OR_STRING);
  if (isOpen) schema.keep(PRESERVE, true, schema.has('properties') ? 'properties' : []);
  if (type === 'array' && schema.keys('items').length === 0) schema.set('items', {});

  const isResource = isRoot || schema.get('x-kubernetes-embedded-resource') === true;
  for (const name of schema.keys('properties')) {
    // Go reads a property that is `null` as an empty schema.
    if (!(isResource && name === 'metadata')) convertNode(schema.at(['properties', name]));
  }
  for (const member of [...schema.each('items'), ...schema.each('additionalProperties')]) convertNode(member);
}

function markIntOrString(schema: Draft): void {
  const spellings = [EITHER, EITHER.toReversed()].map(canonical);
  const junctor = ['anyOf', 'oneOf'].find((name) => spellings.includes(canonical(schema.get(name))));
  if (!junctor || schema.get(PRESERVE)) return;
  schema.keep(INT_OR_STRING, true);
  if (!spellsOutEither(schema, junctor)) schema.remove(junctor);
}

const spellsOutEither = (schema: Draft, junctor: string): boolean =>
  junctor === 'anyOf' && canonical(schema.get(junctor)) === canonical(EITHER);

const branchesOf = (schema: Draft, junctor: string): Draft[] => schema.each(junctor === 'not' ? 'not' : `${junctor}[]`);

/** A junctor may now only limit values. Leaving out a part of one could make it stricter, so it stays or goes whole. */
function convertJunctor(schema: Draft, junctor: string, isRoot: boolean): void {
  if (spellsOutEither(schema, junctor)) return;
  if (junctor === 'allOf' && schema.get(INT_OR_STRING) && spellsOutEither(schema.at(['allOf', 0]), 'anyOf')) return;
  const parts = branchesOf(schema, junctor).flatMap((branch) => nestedIn(branch, schema));
  const fits = ([part, field]: [Draft, Draft]): boolean =>
    (!part.get('type') || part.get('type') === field.get('type')) &&
    !['additionalProperties', 'nullable', 'properties.metadata'].some((keyword) => part.has(keyword)) &&
    (!isRoot || field.has(''));
  if (!parts.every(fits)) {
    return schema.drop(junctor, 'in v1 it may only limit the values of declared fields, so it is no longer checked');
  }
  for (const [part] of parts) for (const keyword of ['type', 'description', 'title', '$schema']) part.remove(keyword);
}

/** Each schema within a branch, with the schema outside the junctors of the value that it is about. */
function nestedIn(branch: Draft, field: Draft): [Draft, Draft][] {
  const members = branch.keys('properties').map((name) => ['properties', name]);
  if (branch.has('items')) members.push(['items']);
  return [
    [branch, field],
    ...JUNCTORS.flatMap((junctor) => branchesOf(branch, junctor)).flatMap((inner) => nestedIn(inner, field)),
    ...members.flatMap((path) => nestedIn(branch.at(path), field.at(path))),
  ];
}
