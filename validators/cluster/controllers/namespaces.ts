/** Empties a deleted namespace, and then lets it go. */
import type { Namespace } from 'kubeshape/output/core/v1';
import { NAMESPACE_FINALIZER } from '../../api/namespace/strategy.js';
import { NAMESPACES, PODS } from '../registry.js';
import { timeNow } from '../write.js';
import { type Client, type Controller, deleteAll, send } from './controller.js';

/** From this release the other objects stay until the Pods are gone. */
const PODS_FIRST = 33;

export function namespaceDeletion(client: Client): Controller {
  const { store } = client.storage;
  return ({ type, address: [key, place, name], item, previous }, isSeed) => {
    if (isSeed) return;
    const isNewlyDeleted =
      key === NAMESPACES.key && item.object.metadata.deletionTimestamp && !previous?.object.metadata.deletionTimestamp;
    // Only the last object of a resource can change what is left to do.
    if (isNewlyDeleted) empty(client, name);
    else if (type === 'DELETED' && place && !store.has(key, place)) empty(client, place);
  };
}

function empty(client: Client, name: string): void {
  const { storage } = client;
  const { store, target } = storage;
  const namespace = storage.get<Namespace>(NAMESPACES, '', name);
  const finalizers = namespace?.spec.finalizers ?? [];
  if (!namespace?.metadata.deletionTimestamp || !finalizers.includes(NAMESPACE_FINALIZER)) return;
  deleteAll(client, PODS.key, name);
  const awaitsPods = target.minor >= PODS_FIRST && store.has(PODS.key, name);
  // Until the Pods are gone, the real controller does not look at the other objects, and so reports none.
  const keys = (): string[] => (awaitsPods ? [] : store.resourcesIn(name));
  for (const key of keys()) deleteAll(client, key, name);
  const remaining = keys().flatMap((key) => store.list(key, name).map(({ object }) => object));
  const address = NAMESPACES.addressOf('', name);
  const conditions = conditionsOf(
    remaining.length,
    new Set(remaining.flatMap(({ metadata }) => metadata.finalizers ?? [])),
  );
  send(client, address, { verb: 'patch', subresource: 'status', body: { status: { conditions } } });
  if (awaitsPods || remaining.length > 0) return;
  const spec = { finalizers: finalizers.filter((one) => one !== NAMESPACE_FINALIZER) };
  send(client, address, { verb: 'patch', subresource: 'finalize', body: { spec } });
}

/** The conditions by which a user learns what a namespace is waiting for. */
function conditionsOf(objects: number, finalizers: ReadonlySet<string>): object[] {
  const rows = [
    ['NamespaceDeletionDiscoveryFailure', 'False', 'ResourcesDiscovered', 'all resources are known'],
    ['NamespaceDeletionGroupVersionParsingFailure', 'False', 'ParsedGroupVersions', 'all group versions are known'],
    ['NamespaceDeletionContentFailure', 'False', 'ContentDeleted', 'no delete has failed'],
    objects > 0
      ? ['NamespaceContentRemaining', 'True', 'SomeResourcesRemain', `objects that remain: ${objects}`]
      : ['NamespaceContentRemaining', 'False', 'ContentRemoved', 'no object is known to remain'],
    finalizers.size > 0
      ? [
          'NamespaceFinalizersRemaining',
          'True',
          'SomeFinalizersRemain',
          `finalizers that remain: ${[...finalizers].join(', ')}`,
        ]
      : ['NamespaceFinalizersRemaining', 'False', 'ContentHasNoFinalizers', 'no finalizer remains'],
  ];
  const lastTransitionTime = timeNow();
  return rows.map(([type, status, reason, message]) => ({ type, status, lastTransitionTime, reason, message }));
}
