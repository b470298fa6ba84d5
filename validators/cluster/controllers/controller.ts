/** What the controllers share. They are clients like any other, but run to the end before a write returns. */
import type { Request, Response } from '../request.js';
import type { Storage } from '../storage.js';
import type { Address, Change } from '../store.js';

/**
 * Hears of each change once, in order. The store may have moved on since, so it acts on what the store holds now.
 * `isSeed` says that the change comes from an object which the cluster is given. Nothing is deleted for that.
 */
export type Controller = (change: Change, isSeed: boolean) => void;

export interface Client {
  storage: Storage;
  write(this: void, request: Request): Response;
}

/** The field managers of a real cluster's own writes. */
export const SYSTEM_MANAGER = 'kube-apiserver';
export const CONTROLLER_MANAGER = 'kube-controller-manager';

/** Sends a request for a stored object, in its own version if that is still served. A refusal leaves it as it is. */
export function send(client: Client, address: Address, request: Omit<Request, 'resource'>): void {
  const [key, namespace, name] = address;
  const { store, registry } = client.storage;
  const object = store.get(address)?.object;
  const resource = object && (registry.find(object) ?? registry.versionsOf(key)[0]);
  if (resource)
    client.write({ resource, namespace, name, fieldManager: CONTROLLER_MANAGER, patchType: 'merge', ...request });
}

export function removeFinalizer(
  client: Client,
  address: Address,
  finalizer: string,
  fieldManager = CONTROLLER_MANAGER,
): void {
  const finalizers = client.storage.store
    .get(address)
    ?.object.metadata.finalizers?.filter((name) => name !== finalizer);
  send(client, address, { verb: 'patch', body: { metadata: { finalizers } }, fieldManager });
}

/** Deletes the objects of a resource that are not being deleted yet. Without a namespace, those of all namespaces. */
export function deleteAll(client: Client, key: string, namespace?: string): void {
  for (const { object } of client.storage.store.list(key, namespace)) {
    const { namespace: place = '', name, deletionTimestamp } = object.metadata;
    if (!deletionTimestamp) send(client, [key, place, name], { verb: 'delete', propagationPolicy: 'Background' });
  }
}
