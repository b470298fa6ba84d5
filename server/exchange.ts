/** One request and its response, with the server that they belong to. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ApiServer } from '../validators/cluster/index.js';
import type { Issue } from '../validators/core/issue.js';
import type { Credentials } from './credentials.js';
import type { Release } from './release.js';
import { failure } from './status.js';

export interface Context {
  api: ApiServer;
  release: Release;
  credentials: Credentials;
}

/** Whoever has the token. */
export const ADMIN = { username: 'admin', groups: ['system:masters', 'system:authenticated'] };

export const JSON_TYPE = 'application/json';

/** Both limits are a real server's. */
const MAX_BODY_BYTES = 3 * 1024 * 1024;
const MAX_WARNING_CHARACTERS = 4096;

export class Exchange implements Context {
  readonly api: ApiServer;
  readonly release: Release;
  readonly credentials: Credentials;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly method: string;
  readonly path: string;
  readonly query: URLSearchParams;
  #warningRoom = MAX_WARNING_CHARACTERS;

  constructor({ api, release, credentials }: Context, request: IncomingMessage, response: ServerResponse) {
    const [path = '', ...query] = request.url!.split('?');
    this.api = api;
    this.release = release;
    this.credentials = credentials;
    this.request = request;
    this.response = response;
    this.method = request.method!;
    this.path = path;
    this.query = new URLSearchParams(query.join('?'));
  }

  async body(): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let size = 0;
    // The rest of an oversized body is read and dropped, since a client may not look for a reply until it has sent all.
    for await (const chunk of this.request as AsyncIterable<Buffer>) {
      if ((size += chunk.length) <= MAX_BODY_BYTES) chunks.push(chunk);
    }
    if (size > MAX_BODY_BYTES) {
      throw failure('RequestEntityTooLarge', `the body is larger than ${MAX_BODY_BYTES} bytes`);
    }
    return Buffer.concat(chunks);
  }

  warn(text: string): void {
    if (this.#warningRoom <= 0) return;
    // Each header has a cost of its own, and clients limit their sum.
    this.#warningRoom -= Math.max(text.length, 64);
    const shown = this.#warningRoom > 0 ? text : `${text.slice(0, 256)} (further warnings are left out)`;
    const quoted = shown.replace(/\p{Cc}/gu, ' ').replace(/["\\]/g, '\\$&');
    this.response.appendHeader('Warning', Buffer.from(`299 - "${quoted}"`).toString('latin1'));
  }

  warnOf(issues: Issue[]): void {
    for (const { code, field, message } of issues) {
      if (code === 'unknown-field') this.warn(`unknown field "${field}"`);
      else this.warn(field && field !== 'apiVersion' ? `${field}: ${message}` : message);
    }
  }

  send(code: number, contentType: string, body: string | Uint8Array): void {
    this.response.statusCode = code;
    // With a string for a body, Node would encode the headers as UTF-8 once more.
    this.response.setHeader('Content-Type', contentType).end(typeof body === 'string' ? Buffer.from(body) : body);
  }

  sendJson(code: number, value: unknown): void {
    this.send(code, JSON_TYPE, `${JSON.stringify(value, null, this.query.get('pretty') === 'true' ? 2 : 0)}\n`);
  }
}
