/** The paths of a resource. From them clients learn its kind, the patches that it takes, and that the server validates fields. */
import type { Resource } from '../../validators/cluster/index.js';
import type { TypeMeta } from '../../validators/core/kind-facts.js';
import type { Fields } from '../../validators/core/values.js';
import { groupVersionKind } from '../discovery.js';
import { JSON_TYPE } from '../exchange.js';
import { objectTypes, patchTypes } from '../media-types.js';
import { idOf } from '../release.js';
import { listKindOf, pathOf, subresourcesOf, type Verb, verbsOf } from '../resources.js';
import { customListSchema, customSchema } from './custom.js';
import type { Schemas } from './schemas.js';

/** Query parameters, with their types. */
const WRITE = { dryRun: 'string', fieldManager: 'string', fieldValidation: 'string' };
const DELETE = {
  dryRun: 'string',
  gracePeriodSeconds: 'integer',
  orphanDependents: 'boolean',
  propagationPolicy: 'string',
};
const SELECT = {
  labelSelector: 'string',
  fieldSelector: 'string',
  limit: 'integer',
  continue: 'string',
  resourceVersion: 'string',
  resourceVersionMatch: 'string',
};
const WATCH = {
  watch: 'boolean',
  allowWatchBookmarks: 'boolean',
  sendInitialEvents: 'boolean',
  timeoutSeconds: 'integer',
};

interface Operation {
  method: string;
  /** Its `x-kubernetes-action`. */
  action: string;
  query: Record<string, string>;
}

const OPERATIONS: Record<Exclude<Verb, 'watch'>, Operation> = {
  list: { method: 'get', action: 'list', query: { ...SELECT, ...WATCH } },
  create: { method: 'post', action: 'post', query: WRITE },
  deletecollection: { method: 'delete', action: 'deletecollection', query: { ...SELECT, ...DELETE } },
  get: { method: 'get', action: 'get', query: {} },
  update: { method: 'put', action: 'put', query: WRITE },
  patch: { method: 'patch', action: 'patch', query: { ...WRITE, force: 'boolean' } },
  delete: { method: 'delete', action: 'delete', query: DELETE },
};

const OF_COLLECTION: readonly Verb[] = ['list', 'create', 'deletecollection'];

export function pathsOf(schemas: Schemas, resource: Resource): [string, Fields][] {
  const { plural, namespaced } = resource;
  const verbs = verbsOf(resource);
  const collection = `${pathOf(resource)}${namespaced ? '/namespaces/{namespace}' : ''}/${plural}`;
  const served = subresourcesOf(resource, schemas.release).filter(({ lacks }) => !lacks);
  const paths: [string, readonly Verb[], TypeMeta][] = [
    [`${pathOf(resource)}/${plural}`, verbs.filter((verb) => namespaced && verb === 'list'), resource],
    [collection, verbs.filter((verb) => OF_COLLECTION.includes(verb)), resource],
    [`${collection}/{name}`, verbs.filter((verb) => !OF_COLLECTION.includes(verb)), resource],
    ...served.map(({ name, verbs, type }): (typeof paths)[0] => [`${collection}/{name}/${name}`, verbs, type]),
  ];
  return paths.flatMap(([path, verbs, type]): [string, Fields][] => {
    const operations = verbs.flatMap((verb) =>
      verb === 'watch' ? [] : [[OPERATIONS[verb].method, operationOf(schemas, resource, verb, type)]],
    );
    const parameters = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) =>
      parameterOf(schemas, name!, 'path', 'string'),
    );
    return operations.length > 0 ? [[path, { ...(Object.fromEntries(operations) as Fields), parameters }]] : [];
  });
}

function parameterOf({ isV3 }: Schemas, name: string, place: 'path' | 'query', type: string): Fields {
  return { name, in: place, ...(place === 'path' && { required: true }), ...(isV3 ? { schema: { type } } : { type }) };
}

function operationOf(schemas: Schemas, resource: Resource, verb: keyof typeof OPERATIONS, type: TypeMeta): Fields {
  const { action, query, method } = OPERATIONS[verb];
  const { apiVersion, isCustom } = resource;
  const object = isCustom && type === resource ? customSchema(schemas, resource) : schemas.builtIn(idOf(type));
  const list = (): Fields =>
    isCustom ? customListSchema(schemas, resource) : schemas.builtIn(idOf({ apiVersion, kind: listKindOf(resource) }));
  const result = verb === 'list' ? list() : method === 'delete' ? schemas.builtIn('meta/v1.Status') : object;
  const body = {
    get: undefined,
    patch: schemas.builtIn('patch'),
    delete: schemas.builtIn('meta/v1.DeleteOptions'),
    post: object,
    put: object,
  }[method];
  const consumes = verb === 'patch' ? patchTypes(isCustom) : objectTypes(isCustom);
  const parameters = Object.entries(query).map(([name, type]) => parameterOf(schemas, name, 'query', type));
  const [code, required] = [verb === 'create' ? 201 : 200, method !== 'delete'];
  const content = (types: string[], schema: Fields): Fields =>
    Object.fromEntries(types.map((one) => [one, { schema }]));
  return {
    ...(schemas.isV3
      ? {
          parameters,
          requestBody: body && { required, content: content(consumes, body) },
          responses: { [code]: { description: 'OK', content: content([JSON_TYPE], result) } },
        }
      : {
          consumes,
          produces: objectTypes(isCustom),
          parameters: body ? [{ name: 'body', in: 'body', required, schema: body }, ...parameters] : parameters,
          responses: { [code]: { description: 'OK', schema: result } },
        }),
    'x-kubernetes-action': action,
    'x-kubernetes-group-version-kind': groupVersionKind(type),
  };
}
