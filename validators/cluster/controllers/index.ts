import type { Client, Controller } from './controller.js';
import { crdFinalizer, crdNaming, crdServing } from './custom-resource-definitions.js';
import { garbageCollector } from './garbage-collector.js';
import { namespaceDeletion } from './namespaces.js';
import { defaultServiceAccounts } from './service-accounts.js';

export type { Controller };

/** A part of a cluster is left as it was found: only the kinds of its CRDs are served. */
export function controllersOf(client: Client): Controller[] {
  const all = [crdNaming, crdServing, crdFinalizer, defaultServiceAccounts, namespaceDeletion, garbageCollector];
  return (client.storage.isPartial ? [crdServing] : all).map((controller) => controller(client));
}
