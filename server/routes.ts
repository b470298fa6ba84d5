/** From a request to the function that answers it. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { discover, versionOf } from './discovery.js';
import { type Context, Exchange } from './exchange.js';
import { isWatch } from './options.js';
import { get, list } from './reads.js';
import { type Address, deprecationsOf, resourcesOf, subresourcesOf, type Verb, verbsOf } from './resources.js';
import { failure, noSuchPath, notAllowed, statusFor } from './status.js';
import { watch } from './watch.js';
import { create, patch, remove, removeAll, update } from './writes.js';

const HANDLERS: Record<Verb, (exchange: Exchange, address: Address) => Promise<void>> = {
  get,
  list,
  watch,
  create,
  update,
  patch,
  delete: remove,
  deletecollection: removeAll,
};

const OF_OBJECT: Record<string, Verb> = { GET: 'get', PUT: 'update', PATCH: 'patch', DELETE: 'delete' };
const OF_COLLECTION: Record<string, Verb> = { GET: 'list', POST: 'create', DELETE: 'deletecollection' };

/** Never rejects: whatever goes wrong is answered with a `Status`. */
export async function answer(context: Context, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const exchange = new Exchange(context, request, response);
  try {
    authenticate(exchange);
    await route(exchange);
  } catch (error) {
    const status = statusFor(error);
    if (response.headersSent) return void response.destroy();
    if (status.details?.retryAfterSeconds) response.setHeader('Retry-After', status.details.retryAfterSeconds);
    exchange.sendJson(status.code!, status);
  }
}

function authenticate({ credentials, request: { headers } }: Exchange): void {
  const [, token = ''] = /^bearer +(.*)$/i.exec(headers.authorization ?? '') ?? [];
  if (!credentials.isToken(token)) throw failure('Unauthorized', 'Unauthorized');
  if (headers['impersonate-user'] !== undefined) {
    throw failure('NotImplemented', 'kubeshape cannot act as another user, since it does not evaluate RBAC');
  }
}

async function route(exchange: Exchange): Promise<void> {
  const { method, path } = exchange;
  const segments = segmentsOf(path);
  const [first = ''] = segments;
  const prefix = first === 'api' ? 2 : first === 'apis' ? 3 : 0;
  if (prefix > 0 && segments.length > prefix) {
    return routeResource(exchange, segments.slice(1, prefix).join('/'), segments.slice(prefix));
  }
  if (method !== 'GET' && method !== 'HEAD') throw notAllowed(method, path);
  if (prefix > 0) return discover(exchange, segments);
  if (first === 'openapi') return (await import('./openapi/index.js')).sendOpenApi(exchange, segments.slice(1));
  if (first === 'version') return exchange.sendJson(200, versionOf(exchange.release));
  if (/^(?:health|live|ready)z$/.test(first)) return exchange.send(200, 'text/plain; charset=utf-8', 'ok');
  if (first !== '') throw noSuchPath(path);
  exchange.sendJson(200, {
    paths: ['/api', '/apis', '/healthz', '/livez', '/openapi/v2', '/openapi/v3', '/readyz', '/version'],
  });
}

function segmentsOf(path: string): string[] {
  try {
    return path.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    throw failure('BadRequest', `the path has a malformed escape: ${path}`);
  }
}

function routeResource(exchange: Exchange, apiVersion: string, segments: string[]): Promise<void> {
  const { method, path } = exchange;
  // `/api/v1/watch/pods` is the old form of `/api/v1/pods?watch=true`.
  const isOldWatch = segments[0] === 'watch' && segments.length > 1;
  const address = addressOf(exchange, apiVersion, segments.slice(Number(isOldWatch)));
  const { resource, namespace, name, subresource } = address;
  if (subresource?.lacks) {
    throw failure(
      'NotImplemented',
      `kubeshape does not serve ${resource.plural}/${subresource.name}: ${subresource.lacks}`,
    );
  }
  const named = (name === undefined ? OF_COLLECTION : OF_OBJECT)[method];
  const verb = (isOldWatch && method === 'GET') || (named === 'list' && isWatch(exchange)) ? 'watch' : named;
  const needsNamespace = resource.namespaced && namespace === undefined && method !== 'GET';
  if (!verb || needsNamespace || !(subresource?.verbs ?? verbsOf(resource)).includes(verb)) {
    throw notAllowed(method, path);
  }
  if (method === 'GET') exchange.warnOf(deprecationsOf(resource, exchange.api));
  return HANDLERS[verb](exchange, address);
}

/** `segments` are `[namespaces/NAMESPACE/]PLURAL[/NAME[/SUBRESOURCE]]`. */
function addressOf({ api, release, path }: Exchange, apiVersion: string, segments: string[]): Address {
  const find = (plural: string | undefined): Address['resource'] | undefined =>
    resourcesOf(api).find((one) => one.plural === plural && one.apiVersion === apiVersion);
  const inNamespace = segments[0] === 'namespaces' ? find(segments[2]) : undefined;
  const namespace = inNamespace && segments[1];
  const [plural, name, subresourceName, ...rest] = segments.slice(inNamespace ? 2 : 0);
  const resource = inNamespace ?? find(plural);
  if (!resource || (inNamespace ? !resource.namespaced : resource.namespaced && name !== undefined)) {
    throw noSuchPath(path);
  }
  const subresource = subresourceName
    ? subresourcesOf(resource, release).find((one) => one.name === subresourceName)
    : undefined;
  if ((subresourceName && !subresource) || (rest.length > 0 && subresourceName !== 'proxy')) throw noSuchPath(path);
  return { resource, namespace, name, subresource };
}
