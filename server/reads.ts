/** Get, and list with its pages. */
import type { ListMeta } from 'kubeshape/output/meta/v1';
import { type ApiServer, type Request, type Stored, statusOf } from '../validators/cluster/index.js';
import type { Exchange } from './exchange.js';
import { type ListOptions, listOptions } from './options.js';
import { presenterFor } from './presenter.js';
import type { Address } from './resources.js';
import { expired, failure, StatusError } from './status.js';

export async function get(exchange: Exchange, address: Address): Promise<void> {
  const { resource, namespace, name, subresource } = address;
  const presenter = await presenterFor(exchange, address, 'one');
  const object = exchange.api.get(resource, namespace, name!, subresource?.name as Request['subresource']);
  if (object) return presenter.send(200, presenter.one(object));
  const refusal = { ok: false as const, reason: 'NotFound' as const, issues: [], warnings: [] };
  throw new StatusError(statusOf({ verb: 'update', resource, namespace, name }, refusal));
}

export async function list(exchange: Exchange, address: Address): Promise<void> {
  const presenter = await presenterFor(exchange, address, 'many');
  const { objects, metadata } = pageOf(exchange.api, address, listOptions(exchange, address.namespace, false));
  return presenter.send(200, presenter.many(objects, metadata));
}

/** All the pages of a list are read at the revision of the first. */
interface Position {
  revision: number;
  /** The key of the last object that the client has. */
  after: string;
}

const keyOf = ({ metadata }: Stored): string => `${metadata.namespace}/${metadata.name}`;

export function pageOf(
  api: ApiServer,
  { resource }: Address,
  options: ListOptions,
): { objects: Stored[]; metadata: ListMeta } {
  const { selection, limit } = options;
  const start = { revision: (options.isExact && options.revision) || api.revision, after: '' };
  const { revision, after } = options.continue ? positionOf(options.continue) : start;
  expectReached(api, Math.max(revision, options.revision));
  if (!api.changesSince(revision, 0)) throw expired(revision);

  const rest = api.list(resource, { ...selection, revision }).filter((object) => keyOf(object) > after);
  const resourceVersion = String(revision);
  if (limit <= 0 || rest.length <= limit) return { objects: rest, metadata: { resourceVersion } };
  const objects = rest.slice(0, limit);
  const token = Buffer.from(`${revision} ${keyOf(objects.at(-1)!)}`).toString('base64url');
  const remainingItemCount = selection.labelSelector || selection.fieldSelector ? undefined : rest.length - limit;
  return { objects, metadata: { resourceVersion, continue: token, remainingItemCount } };
}

function positionOf(token: string): Position {
  const [, revision, after] = /^(\d+) (.+)$/s.exec(Buffer.from(token, 'base64url').toString()) ?? [];
  if (!after) throw failure('BadRequest', 'the continue token is not one that this server gave');
  return { revision: Number(revision), after };
}

export function expectReached(api: ApiServer, revision: number): void {
  if (revision <= api.revision) return;
  // Go clients know this refusal by its cause.
  const causes = [{ reason: 'ResourceVersionTooLarge', message: 'Too large resource version' }];
  throw failure('Timeout', `the resourceVersion ${revision} is yet to come; the latest is ${api.revision}`, {
    causes,
    retryAfterSeconds: 1,
  });
}
