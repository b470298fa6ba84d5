/** Create, update, patch and delete: each becomes a request to the cluster. */
import { type Request, type Response, type Stored, statusOf } from '../validators/cluster/index.js';
import type { TypeMeta } from '../validators/core/kind-facts.js';
import { isObject } from '../validators/core/values.js';
import { ADMIN, type Exchange } from './exchange.js';
import { contentTypeOf, decode, objectTypes, PATCH_TYPES, patchTypes } from './media-types.js';
import { deleteOptions, listOptions, writeOptions } from './options.js';
import { presenterFor } from './presenter.js';
import { pageOf } from './reads.js';
import type { Address } from './resources.js';
import { review } from './reviews.js';
import { failure, STATUS, StatusError } from './status.js';

/** The kinds whose deletion is answered with the object. The others get a `Status`. */
const RETURNED_WHEN_DELETED = new Set(
  `Pod PodTemplate Service ServiceAccount Namespace ResourceQuota PersistentVolume PersistentVolumeClaim PodSecurityPolicy
   StorageClass CSIDriver CSINode VolumeAttachment VolumeAttributesClass
   DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice`.split(/\s+/),
);

export const create = (exchange: Exchange, address: Address): Promise<void> =>
  write(exchange, address, { verb: 'create' }, contentTypeOf(exchange, objectTypes(address.resource.isCustom)));

export const update = (exchange: Exchange, address: Address): Promise<void> =>
  write(exchange, address, { verb: 'update' }, contentTypeOf(exchange, objectTypes(address.resource.isCustom)));

export function patch(exchange: Exchange, address: Address): Promise<void> {
  const type = contentTypeOf(exchange, patchTypes(address.resource.isCustom));
  const patchType = PATCH_TYPES[type as keyof typeof PATCH_TYPES];
  return write(exchange, address, patchType === 'apply' ? { verb: 'apply' } : { verb: 'patch', patchType }, type);
}

type Action = Pick<Request, 'patchType'> & { verb: Exclude<Request['verb'], 'delete'> };

async function write(exchange: Exchange, address: Address, action: Action, contentType: string): Promise<void> {
  const { resource, subresource } = address;
  const presenter = await presenterFor(exchange, address, 'one');
  const options = writeOptions(exchange, action.verb);
  const type = subresource?.type ?? resource;
  const { value: sent, duplicates } = await decode(exchange, await exchange.body(), contentType, type);
  const repeats = duplicates.map((field) => `duplicate field "${field}"`);
  if (options.fieldValidation === 'Strict' && repeats.length > 0) throw failure('BadRequest', repeats.join(', '));
  if (options.fieldValidation === 'Warn') for (const repeat of repeats) exchange.warn(repeat);
  const isWhole = action.verb === 'create' || action.verb === 'update';
  const body = isWhole && (!resource.isCustom || type !== resource) ? withType(sent, type) : sent;
  if (!resource.isStored) return presenter.send(201, await review(exchange, resource, body));

  const { value, created } = submit(exchange, { ...requestTo(address), ...options, ...action, body });
  return presenter.send(created ? 201 : 200, presenter.one(value));
}

/** A built-in object may leave it to the URL to say what it is. */
function withType(body: unknown, { apiVersion, kind }: TypeMeta): unknown {
  return isObject(body) ? { ...body, apiVersion: body['apiVersion'] || apiVersion, kind: body['kind'] || kind } : body;
}

export async function remove(exchange: Exchange, address: Address): Promise<void> {
  const { group, plural, kind, isCustom } = address.resource;
  const presenter = await presenterFor(exchange, address, 'one');
  const { value, deleted } = submit(exchange, await deletionOf(exchange, address));
  if (!deleted || (!isCustom && RETURNED_WHEN_DELETED.has(kind))) return presenter.send(200, presenter.one(value));
  const details = { name: value.metadata.name, ...(group && { group }), kind: plural, uid: value.metadata.uid };
  const status = { ...STATUS, status: 'Success', details };
  return presenter.send(200, status);
}

export async function removeAll(exchange: Exchange, address: Address): Promise<void> {
  const { api } = exchange;
  const presenter = await presenterFor(exchange, address, 'many');
  const deletion = await deletionOf(exchange, address);
  const { objects, metadata } = pageOf(api, address, listOptions(exchange, address.namespace, false));
  // An object may have gone with its owner, earlier in the list.
  const exists = ({ metadata }: Stored): boolean => !!api.get(address.resource, metadata.namespace, metadata.name);
  for (const object of objects) if (exists(object)) submit(exchange, { ...deletion, name: object.metadata.name });
  return presenter.send(200, presenter.many(objects, metadata));
}

async function deletionOf(exchange: Exchange, address: Address): Promise<Request> {
  const body = await exchange.body();
  const type = { apiVersion: 'v1', kind: 'DeleteOptions' };
  const sent =
    body.length > 0 ? await decode(exchange, body, contentTypeOf(exchange, objectTypes(false)), type) : undefined;
  return { ...requestTo(address), ...deleteOptions(exchange, sent?.value), verb: 'delete' };
}

function requestTo({ resource, namespace, name, subresource }: Address): Omit<Request, 'verb'> {
  return { resource, namespace, name, subresource: subresource?.name as Request['subresource'], user: ADMIN };
}

function submit(exchange: Exchange, request: Request): Response & { ok: true } {
  const response = exchange.api.write(request);
  exchange.warnOf(response.warnings);
  if (!response.ok) throw new StatusError(statusOf(request, response));
  return response;
}
