/** The schemas of a custom kind and its list, as a server publishes them. */
import type { Resource } from '../../validators/cluster/index.js';
import { type Fields, isObject, mapMembers } from '../../validators/core/values.js';
import { groupVersionKind } from '../discovery.js';
import { listKindOf } from '../resources.js';
import { declarationOf } from '../versions.js';
import { descriptionOf, type Schemas } from './schemas.js';

const PRESERVES = 'x-kubernetes-preserve-unknown-fields';

interface Schema extends Fields {
  properties?: Record<string, Schema> | undefined;
  required?: string[] | undefined;
}

export function customSchema(schemas: Schemas, resource: Resource): Fields {
  const stated = declarationOf(resource)?.schema?.openAPIV3Schema as Schema | undefined;
  return referToKind(schemas, resource, resource.kind, () => {
    // A v2 client would refuse all the fields that are not listed.
    if (!stated || (!schemas.isV3 && stated[PRESERVES])) return { type: 'object' };
    const schema = published(schemas, stated);
    return { ...schema, properties: { ...schema.properties, ...identity(schemas, 'ObjectMeta') } };
  });
}

export function customListSchema(schemas: Schemas, resource: Resource): Fields {
  return referToKind(schemas, resource, listKindOf(resource), () => ({
    type: 'object',
    required: ['items'],
    properties: { ...identity(schemas, 'ListMeta'), items: { type: 'array', items: customSchema(schemas, resource) } },
  }));
}

function referToKind(
  schemas: Schemas,
  { apiVersion, group, version }: Resource,
  kind: string,
  make: () => Fields,
): Fields {
  return schemas.refer([...group.split('.').reverse(), version, kind].join('.'), () => ({
    ...make(),
    'x-kubernetes-group-version-kind': [groupVersionKind({ apiVersion, kind })],
  }));
}

function identity(schemas: Schemas, metadata: string): Record<string, Schema> {
  const described = (field: string): Fields => ({ description: descriptionOf(`core/v1.ConfigMap:${field}`) });
  return {
    apiVersion: { type: 'string', ...described('apiVersion') },
    kind: { type: 'string', ...described('kind') },
    metadata: schemas.annotated(schemas.builtIn(`meta/v1.${metadata}`), described('metadata')),
  };
}

function published(schemas: Schemas, stated: Schema): Schema {
  const schema = schemas.isV3 ? { ...stated } : forV2(stated);
  const inner = (member: unknown): unknown => (isObject(member) ? published(schemas, member) : member);
  for (const keyword of ['items', 'additionalProperties']) schema[keyword] = inner(schema[keyword]);
  schema.properties = mapMembers(schema.properties, inner) as Schema['properties'];
  if (schema['x-kubernetes-embedded-resource'] && (schemas.isV3 || !schema[PRESERVES])) {
    schema.properties = { ...schema.properties, ...identity(schemas, 'ObjectMeta') };
    schema.required = [...new Set([...(schema.required ?? []), 'kind', 'apiVersion'])];
  }
  return schema;
}

/** Leaves out what v2 cannot say, so that a client's own check refuses nothing that the server accepts. */
function forV2(stated: Schema): Schema {
  const { allOf: _all, anyOf: _any, oneOf: _one, not: _not, default: _default, nullable, ...schema }: Schema = stated;
  const required = stated.required?.filter((name) => !stated.properties?.[name]?.['nullable']);
  const isOpen = nullable || stated[PRESERVES];
  return {
    ...schema,
    required: required?.length ? required : undefined,
    ...(isOpen ? { type: undefined, items: undefined, properties: undefined } : {}),
  };
}
