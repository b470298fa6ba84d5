/** Gives objects the form that a client asks for: as they are, as their metadata alone, or as a table. */
import type { ListMeta } from 'kubeshape/output/meta/v1';
import type { Resource, Stored } from '../validators/cluster/index.js';
import type { TypeMeta } from '../validators/core/kind-facts.js';
import type { Exchange } from './exchange.js';
import { negotiate, objectTypes, reply, YAML_TYPE } from './media-types.js';
import { type Address, listKindOf } from './resources.js';

export interface Form {
  one(object: Stored): TypeMeta;
  many(objects: Stored[], metadata: ListMeta): TypeMeta;
}

export interface Presenter extends Form {
  mediaType: string;
  send(code: number, object: TypeMeta): Promise<void>;
}

/** It refuses a request that accepts no form, and so is asked before anything is written. */
export async function presenterFor(
  exchange: Exchange,
  address: Address,
  reads: 'one' | 'many' | 'events',
): Promise<Presenter> {
  const { resource, subresource } = address;
  const shown = subresource?.name === 'scale' ? exchange.api.registry.find(subresource.type)! : resource;
  const kinds = [`PartialObjectMetadata${reads === 'many' ? 'List' : ''}`, ...(resource.isStored ? ['Table'] : [])];
  const canBe = ({ apiVersion, kind }: TypeMeta): boolean =>
    /^meta\.k8s\.io\/v1(?:beta1)?$/.test(apiVersion) && kinds.includes(kind);
  const types = objectTypes(resource.isCustom).filter((type) => reads !== 'events' || type !== YAML_TYPE);
  const { type, as } = negotiate(exchange, types, canBe);
  const form =
    as?.kind === 'Table'
      ? (await import('./tables/index.js')).asTable(shown, as.apiVersion, exchange.query.get('includeObject'))
      : as
        ? asMetadata(as.apiVersion)
        : asTheyAre(resource);
  return { ...form, mediaType: type, send: (code, object) => reply(exchange, type, code, object) };
}

function asTheyAre(resource: Resource): Form {
  // The items of a built-in list do not say what they are.
  const asItem = ({ apiVersion: _, kind: _kind, ...item }: Stored): object => item;
  return {
    one: (object) => object,
    many: (objects, metadata) => ({
      apiVersion: resource.apiVersion,
      kind: listKindOf(resource),
      metadata,
      items: resource.isCustom ? objects : objects.map(asItem),
    }),
  };
}

function asMetadata(apiVersion: string): Form {
  const one = ({ metadata }: Stored): Stored => ({ apiVersion, kind: 'PartialObjectMetadata', metadata });
  return {
    one,
    many: (objects, metadata) => ({ apiVersion, kind: 'PartialObjectMetadataList', metadata, items: objects.map(one) }),
  };
}
