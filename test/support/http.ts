/** A client of plain HTTPS, for our server and for a real one. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:https';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const MERGE = { 'content-type': 'application/merge-patch+json' };
export const APPLY = { 'content-type': 'application/apply-patch+yaml' };
export const as = (kind) => ({ accept: `application/json;as=${kind};g=meta.k8s.io;v=v1` });

export { connectionOf } from '../../scripts/serve/connection.js';

export function httpClient(connection) {
  const { url, token, ca } = connection;
  const agent = new Agent({ keepAlive: true, ca });
  const start = (method, path, headers) =>
    request(url + path, {
      method,
      agent,
      headers: { authorization: `Bearer ${token}`, 'user-agent': 'test/1.0', ...headers },
    });

  /** A body that is no string and no bytes is sent as JSON. */
  async function send(method, path, body?, headers?) {
    const bytes = typeof body === 'string' || body instanceof Uint8Array ? body : (JSON.stringify(body) ?? '');
    const sized = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(bytes), ...headers };
    const [response] = await once(start(method, path, sized).end(bytes), 'response');
    const [type, raw] = [response.headers['content-type'], await buffer(response)];
    const warnings = (response.headersDistinct.warning ?? []).map((text) => Buffer.from(text, 'latin1').toString());
    return {
      code: response.statusCode,
      type,
      warnings,
      raw,
      body: type?.includes('json') ? JSON.parse(raw) : String(raw),
    };
  }

  async function open(path, headers?) {
    const [response] = await once(start('GET', path, headers).end(), 'response');
    onTestFinished(() => void response.destroy());
    return response.on('error', () => {});
  }

  return {
    connection,
    start,
    open,
    send,
    get: (path, headers?) => send('GET', path, undefined, headers),
    post: (path, body, headers?) => send('POST', path, body, headers),
    put: (path, body, headers?) => send('PUT', path, body, headers),
    patch: (path, body, headers = MERGE) => send('PATCH', path, body, headers),
    delete: (path, body?) => send('DELETE', path, body),

    /** Gives a function that takes the next events: so many, or all until the watch ends. */
    async watch(path, headers?) {
      const lines = createInterface({ input: await open(path, headers) })[Symbol.asyncIterator]();
      return async (count = Infinity) => {
        const events = [];
        for (let line; events.length < count && !(line = await lines.next()).done; )
          events.push(JSON.parse(line.value));
        return events;
      };
    },

    /** A new namespace, and the paths of some of its collections. */
    async namespace() {
      const name = `test-${randomUUID().slice(0, 8)}`;
      await send('POST', '/api/v1/namespaces', { metadata: { name } });
      const path = `/api/v1/namespaces/${name}`;
      return {
        name,
        path,
        configMaps: `${path}/configmaps`,
        deployments: `/apis/apps/v1/namespaces/${name}/deployments`,
      };
    },
  };
}

export const namesIn = ({ body }) => body.items.map(({ metadata }) => metadata.name);
export const summaryOf = (events) => events.map(({ type, object }) => `${type} ${object.metadata.name}`);
