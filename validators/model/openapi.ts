/** Reads an OpenAPI v2 document into facts. Anything unfamiliar stops it, with its place. */
import { UsageError } from '../core/issue.js';

export interface OpenApiSchema {
  $ref?: string;
  type?: string;
  format?: string;
  description?: string;
  enum?: string[];
  items?: OpenApiSchema;
  additionalProperties?: OpenApiSchema;
  properties?: Record<string, OpenApiSchema>;
  required?: string[];
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-patch-merge-key'?: string;
  'x-kubernetes-patch-strategy'?: string;
}

export interface OpenApiDocument {
  definitions: Record<string, OpenApiSchema>;
}

/**
 * What one release says: for each subject, a definition (`apps/v1.DeploymentSpec`) or one of its fields
 * (`apps/v1.DeploymentSpec:replicas`), words such as `type=int32` and `required`. docs/catalog.md lists them.
 */
export type Facts = Map<string, string[]>;

const FAMILIAR_KEYS = new Set(
  `$ref type format description default enum items additionalProperties properties required x-kubernetes-unions
   x-kubernetes-group-version-kind x-kubernetes-list-type x-kubernetes-list-map-keys x-kubernetes-map-type
   x-kubernetes-patch-merge-key x-kubernetes-patch-strategy`.split(/\s+/),
);

const SCALARS = new Map([
  ['string/', 'string'],
  ['string/byte', 'byte'],
  ['boolean/', 'boolean'],
  ['integer/int32', 'int32'],
  ['integer/int64', 'int64'],
  ['number/double', 'number'],
]);

/** Types that Go encodes by hand, of which OpenAPI says too little. */
const HAND_ENCODED = new Map([
  ['Quantity', 'quantity'],
  ['IntOrString', 'int-or-string'],
  ['Duration', 'string'],
  ['Time', 'date-time'],
  ['MicroTime', 'micro-time'],
  ['RawExtension', 'json'],
  ['JSON', 'json'],
  ['Fields', 'json'],
  ['FieldsV1', 'json'],
  ['Patch', 'json'],
  ['JSONSchemaPropsOrArray', 'JSONSchemaProps|JSONSchemaProps[]'],
  ['JSONSchemaPropsOrBool', 'JSONSchemaProps|boolean'],
  ['JSONSchemaPropsOrStringArray', 'JSONSchemaProps|string[]'],
]);

const BUILT_IN =
  /^io\.k8s\.(?:api|(?:apimachinery|apiextensions-apiserver|kube-aggregator)\.pkg\.apis)\.(\w+)\.(v\w+)\.(\w+)$/;
const MACHINERY = /^io\.k8s\.apimachinery\.pkg\./;

/** Our id for upstream's name of a built-in definition: `apps/v1.Deployment` for `io.k8s.api.apps.v1.Deployment`. */
export function builtInId(name: string): string | undefined {
  const [, group, version, type] = BUILT_IN.exec(name) ?? [];
  return group && `${group}/${version}.${type}`;
}

function handEncoded(name: string): string | undefined {
  const encoded = MACHINERY.test(name) || name.startsWith('io.k8s.apiextensions-apiserver.');
  return encoded ? HAND_ENCODED.get(name.slice(name.lastIndexOf('.') + 1)) : undefined;
}

/** The facts about the built-in definitions of a document. */
export function factsOf({ definitions }: OpenApiDocument): Facts {
  const facts: Facts = new Map();
  for (const [name, definition] of Object.entries(definitions)) {
    const id = builtInId(name);
    if (id === undefined || handEncoded(name)) continue;
    expectFamiliar(definition, name);
    if (definition.type !== 'object') throw unfamiliar(name, 'a definition that is not an object');
    facts.set(id, definitionFacts(definition));
    for (const [field, schema] of Object.entries(definition.properties ?? {})) {
      const required = definition.required?.includes(field) ? ['required'] : [];
      const type = `type=${typeOf(schema, id, `${name}.${field}`)}`;
      facts.set(`${id}:${field}`, [
        type,
        ...required,
        ...mergeFacts(schema),
        ...patchFacts(schema),
        ...enumFacts(schema),
      ]);
    }
  }
  return facts;
}

function definitionFacts(definition: OpenApiSchema): string[] {
  const facts = definition['x-kubernetes-map-type'] === 'atomic' ? ['atomic'] : [];
  // DeleteOptions and WatchEvent are listed under every group, but are not kinds of their own.
  const kinds = definition['x-kubernetes-group-version-kind'] ?? [];
  const [own] = kinds;
  if (own && (kinds.length === 1 || own.kind === 'Status')) {
    facts.unshift(`kind=${own.group ? `${own.group}/` : ''}${own.version}`);
  }
  return facts;
}

function typeOf(schema: OpenApiSchema, owner: string, place: string): string {
  expectFamiliar(schema, place);
  if (schema.properties) throw unfamiliar(place, 'an object written in place');
  if (schema.$ref !== undefined) {
    const name = schema.$ref.replace('#/definitions/', '');
    const type = handEncoded(name) ?? builtInId(name);
    if (type === undefined) throw unfamiliar(place, `a reference to ${name}`);
    const ownModule = owner.slice(0, owner.indexOf('.') + 1);
    return type.startsWith(ownModule) ? type.slice(ownModule.length) : type;
  }
  if (schema.type === 'array' && schema.items) return `${typeOf(schema.items, owner, place)}[]`;
  if (schema.type === 'object' && schema.additionalProperties) {
    return `{${typeOf(schema.additionalProperties, owner, place)}}`;
  }
  const scalar = SCALARS.get(`${schema.type}/${schema.format ?? ''}`);
  if (scalar === undefined) throw unfamiliar(place, `type ${schema.type} with format ${schema.format ?? 'none'}`);
  return scalar;
}

/** How server-side apply merges the field. A list that says nothing is replaced whole. */
function mergeFacts(schema: OpenApiSchema): string[] {
  const mapType = schema['x-kubernetes-map-type'];
  // `granular` is news only where it overrules a type that is atomic elsewhere.
  if (schema.type !== 'array') return mapType === 'atomic' || (mapType && schema.$ref) ? [mapType] : [];
  const mergeKey = schema['x-kubernetes-patch-merge-key'];
  const merged = schema['x-kubernetes-patch-strategy']?.includes('merge') ? (mergeKey ? 'map' : 'set') : 'atomic';
  const listType = schema['x-kubernetes-list-type'] ?? merged;
  if (listType === 'map') return [`keys=${schema['x-kubernetes-list-map-keys']?.join(',') ?? mergeKey}`];
  return listType === 'set' ? ['set'] : [];
}

/** How a strategic merge patch treats the field, which need not be as server-side apply does. */
function patchFacts(schema: OpenApiSchema): string[] {
  const strategies = schema['x-kubernetes-patch-strategy']?.split(/[,|]/) ?? [];
  const isList = schema.type === 'array';
  return [
    isList && strategies.includes('merge') && `patch=${schema['x-kubernetes-patch-merge-key'] ?? ''}`,
    strategies.includes('retainKeys') && 'retainKeys',
    !isList && strategies.includes('replace') && 'replace',
  ].filter((fact) => typeof fact === 'string');
}

function enumFacts(schema: OpenApiSchema): string[] {
  return ((schema.items ?? schema).enum ?? []).map((value) => `enum=${encodeURI(value)}`);
}

function expectFamiliar(schema: OpenApiSchema, place: string): void {
  const key = Object.keys(schema).find((candidate) => !FAMILIAR_KEYS.has(candidate));
  if (key !== undefined) throw unfamiliar(place, `the keyword ${key}`);
}

function unfamiliar(place: string, what: string): UsageError {
  return new UsageError(`${place} has ${what}, which kubeshape does not know how to read`);
}
