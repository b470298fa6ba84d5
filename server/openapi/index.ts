/** `/openapi/v2` and `/openapi/v3`. They are made from the catalog and the CRDs when they are asked for. */
import { createHash } from 'node:crypto';
import type { Resource } from '../../validators/cluster/index.js';
import { type Exchange, JSON_TYPE } from '../exchange.js';
import { negotiate } from '../media-types.js';
import type { Release } from '../release.js';
import { pathOf, resourcesOf } from '../resources.js';
import { noSuchPath } from '../status.js';
import { pathsOf } from './paths.js';
import { Schemas } from './schemas.js';

/** Clients ask for the first of these, but cannot read it in a reply. */
const V2_PROTOBUF = ['@', '.'].map((mark) => `application/com.github.proto-openapi.spec.v2${mark}v1.0+protobuf`);

interface Encoded {
  body: string | Uint8Array;
  etag: string;
}

/** By the list of served resources, which is replaced when they change. */
const CACHES = new WeakMap<object, Map<string, Encoded>>();

export async function sendOpenApi(exchange: Exchange, [version, ...rest]: string[]): Promise<void> {
  const { api, release, path, request, response } = exchange;
  const isWhole = version === 'v2' && rest.length === 0;
  const isProtobuf = negotiate(exchange, [JSON_TYPE, ...(isWhole ? V2_PROTOBUF : [])]).type !== JSON_TYPE;
  const codec = isProtobuf ? (await import('../protobuf/openapi.js')).OPENAPI_V2 : undefined;
  const all = resourcesOf(api);
  if (version === 'v3' && rest.length === 0) return exchange.sendJson(200, indexOf(all));
  const resources = isWhole
    ? all
    : all.filter((resource) => version === 'v3' && pathOf(resource) === `/${rest.join('/')}`);
  if (resources.length === 0) throw noSuchPath(path);

  const cache = CACHES.get(api.registry.served()) ?? new Map<string, Encoded>();
  CACHES.set(api.registry.served(), cache);
  const key = [isProtobuf, ...rest].join('/');
  if (!cache.has(key)) {
    const document = documentOf(resources, release, !isWhole);
    const body = codec?.encode(document) ?? JSON.stringify(document);
    cache.set(key, { body, etag: `"${createHash('sha256').update(body).digest('hex')}"` });
  }
  const { body, etag } = cache.get(key)!;
  response.setHeader('ETag', etag);
  if (request.headers['if-none-match'] === etag) response.writeHead(304).end();
  else exchange.send(200, isProtobuf ? V2_PROTOBUF[1]! : JSON_TYPE, body);
}

function indexOf(resources: Resource[]): object {
  const paths = resources.map(pathOf).map((path) => [path.slice(1), { serverRelativeURL: `/openapi/v3${path}` }]);
  return { paths: Object.fromEntries(paths) as object };
}

function documentOf(resources: Resource[], release: Release, isV3: boolean): object {
  const schemas = new Schemas(release, isV3);
  const paths = Object.fromEntries(resources.flatMap((resource) => pathsOf(schemas, resource)));
  const info = { title: 'Kubernetes', version: `1.${release.minor}` };
  return isV3
    ? { openapi: '3.0.0', info, paths, components: { schemas: schemas.byName } }
    : { swagger: '2.0', info, paths, definitions: schemas.byName };
}
