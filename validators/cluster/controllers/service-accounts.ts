/** Sees to it that every active namespace has the default ServiceAccount. */
import { NAMESPACES, SERVICE_ACCOUNTS } from '../registry.js';
import { type Client, CONTROLLER_MANAGER, type Controller } from './controller.js';

export const DEFAULT_SERVICE_ACCOUNT = 'default';

export function defaultServiceAccounts({ storage, write }: Client): Controller {
  return ({ address: [key, place, name] }) => {
    if (key !== NAMESPACES.key && key !== SERVICE_ACCOUNTS.key) return;
    const namespace = place || name;
    const metadata = storage.get(NAMESPACES, '', namespace)?.metadata;
    if (!metadata || metadata.deletionTimestamp || storage.get(SERVICE_ACCOUNTS, namespace, DEFAULT_SERVICE_ACCOUNT))
      return;
    const { apiVersion, kind } = SERVICE_ACCOUNTS;
    const body = { apiVersion, kind, metadata: { name: DEFAULT_SERVICE_ACCOUNT } };
    write({ verb: 'create', resource: SERVICE_ACCOUNTS, namespace, body, fieldManager: CONTROLLER_MANAGER });
  };
}
