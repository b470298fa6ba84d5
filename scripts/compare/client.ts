/** Just enough of a Kubernetes client to ask for verdicts. */
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

export interface Connection {
  url: string;
  token: string;
  /** The server's certificate, as PEM. */
  ca: string;
}

export interface KubernetesObject {
  apiVersion: string;
  kind: string;
  metadata?: { name?: string; namespace?: string };
  [field: string]: unknown;
}

export interface Reply {
  status: number;
  body: unknown;
  /** The texts of its `Warning` headers. */
  warnings: string[];
}

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: string[];
}

/** `299 - "text"` without its code, its agent and its quoting. */
const warningText = (header: string): string => header.replace(/^\d+ \S+ "|"$/g, '').replace(/\\(.)/g, '$1');

export class Client {
  readonly #connection: Connection;
  readonly #agent: Agent;
  readonly #discovered = new Map<string, Promise<Resource[]>>();

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#agent = new Agent({ keepAlive: true, ca: connection.ca });
  }

  request(method: string, path: string, body?: unknown, contentType = 'application/json'): Promise<Reply> {
    const { url, token } = this.#connection;
    const json = body === undefined ? '' : JSON.stringify(body);
    // Without a length, Node sends the body of a DELETE as if it were the next request.
    const content = { 'content-type': contentType, 'content-length': Buffer.byteLength(json) };
    const headers = { authorization: `Bearer ${token}`, accept: 'application/json', ...content };
    return new Promise((resolve, reject) => {
      request(url + path, { method, headers, agent: this.#agent }, (response) => {
        const isJson = response.headers['content-type']?.includes('json');
        const warnings = response.headersDistinct['warning']?.map(warningText) ?? [];
        text(response)
          .then((reply) =>
            resolve({ status: response.statusCode ?? 0, body: isJson ? JSON.parse(reply) : reply, warnings }),
          )
          .catch(reject);
      })
        .on('error', reject)
        .end(json);
    });
  }

  /** The URL path of the collection that an object belongs in, if the server can create its kind. */
  async collectionOf({ apiVersion, kind, metadata }: KubernetesObject): Promise<string | undefined> {
    const base = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    if (!this.#discovered.has(base)) {
      const listing = this.request('GET', base).then(
        ({ body }) => (body as { resources?: Resource[] }).resources ?? [],
      );
      this.#discovered.set(base, listing);
    }
    const resources = await this.#discovered.get(base)!;
    const resource = resources.find(
      (one) => one.kind === kind && !one.name.includes('/') && one.verbs.includes('create'),
    );
    if (!resource?.namespaced) return resource && `${base}/${resource.name}`;
    const namespace = metadata?.namespace;
    const inUrl = typeof namespace === 'string' && /^[\w-][\w.-]*$/.test(namespace) ? namespace : 'default';
    return `${base}/namespaces/${inUrl}/${resource.name}`;
  }

  /** Creates an object, or with `dryRun` only asks what would happen. */
  async create(object: KubernetesObject, dryRun = true): Promise<Reply> {
    const collection = await this.collectionOf(object);
    if (!collection) return { status: 404, body: { message: 'the server cannot create this kind' }, warnings: [] };
    return this.request('POST', `${collection}?fieldValidation=Strict${dryRun ? '&dryRun=All' : ''}`, object);
  }
}
