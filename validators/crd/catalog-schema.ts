/** Reads a schema from a catalog for kubeconform or Flux, and undoes what its converter did to the CRD's own. */

import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import { ValidationError } from '../core/issue.js';
import { judge } from '../core/judge.js';
import { type Check, Run } from '../core/run.js';
import { NEWEST, Target } from '../core/target.js';
import { canonical, definedIn, type Fields, isObject } from '../core/values.js';
import { type CustomKind, EXCLUSIVE_BOUNDS } from '../model/crd.js';

export interface Named {
  group: string;
  version: string;
  kind: string;
}

/** The kind that a schema says it is for. A file's name has it only in lower case. */
export function statedKind({ properties, 'x-kubernetes-group-version-kind': kinds }: Fields): Partial<Named> {
  if (Array.isArray(kinds) && isObject(kinds[0])) return kinds[0];
  const only = (name: string): string | undefined => {
    const { enum: values, const: value } = ((isObject(properties) && properties[name]) || {}) as Fields;
    const text: unknown = Array.isArray(values) && values.length === 1 ? values[0] : value;
    return typeof text === 'string' ? text : undefined;
  };
  return { group: only('apiVersion')?.split('/')[0], kind: only('kind') };
}

/** `check` is that of a JSONSchemaProps. Throws a `ValidationError` if the document is no schema. */
export function kindOfSchema(document: Fields, named: Named, check: Check): CustomKind {
  const result = judge<JSONSchemaProps>(new Run(new Target(NEWEST), 'convert'), check, restored(document));
  if (!result.ok) throw new ValidationError('schema', result.issues);
  const schema = result.value;
  // A catalog says nothing of subresources. Nearly every status is one, unless it is required.
  const hasStatus = !!schema.properties?.['status'] && !schema.required?.includes('status');
  return {
    ...named,
    listKind: `${named.kind}List`,
    namespaced: true,
    anyScope: true,
    hasStatus,
    schema: { ...schema, type: 'object' },
  };
}

function isIntOrString(oneOf: unknown): boolean {
  const types = Array.isArray(oneOf)
    ? oneOf.map((one) => canonical(one)).filter((one) => one !== '{"type":"null"}')
    : [];
  return types.sort().join() === '{"type":"integer"},{"type":"string"}';
}

function restored(node: unknown): unknown {
  if (!isObject(node)) return node === true ? { 'x-kubernetes-preserve-unknown-fields': true } : node;
  const schema: Fields = { ...node };
  const { type, oneOf, properties, additionalProperties: others } = node;
  if (Array.isArray(type)) {
    const [only, other] = type.filter((one) => one !== 'null') as unknown[];
    Object.assign(schema, { type: other ? undefined : only }, type.includes('null') && { nullable: true });
  }
  if (isIntOrString(oneOf) || node['format'] === 'int-or-string') {
    Object.assign(schema, { oneOf: undefined, type: undefined, format: undefined, 'x-kubernetes-int-or-string': true });
  }
  if ('const' in node) schema['enum'] = [node['const']];
  for (const [exclusive, bound] of EXCLUSIVE_BOUNDS) {
    if (typeof node[exclusive] === 'number') Object.assign(schema, { [bound]: node[exclusive], [exclusive]: true });
  }
  // The converter closes every object that has properties, even one that keeps unknown fields, and even a field named so.
  schema['additionalProperties'] = isObject(others) ? restored(others) : others === true || undefined;
  if (isObject(properties)) {
    const fields = definedIn(properties).filter(([, field]) => field !== false);
    schema['properties'] = Object.fromEntries(fields.map(([name, field]) => [name, restored(field)]));
  }
  for (const keyword of ['items', 'not', 'allOf', 'anyOf', 'oneOf']) {
    const inner = schema[keyword];
    schema[keyword] = Array.isArray(inner) ? inner.map(restored) : restored(inner);
  }
  return Object.fromEntries(definedIn(schema));
}
