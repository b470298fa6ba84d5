/** Keeps objects out of a namespace that does not exist or is being deleted, and keeps the system's namespaces. */
import { didYouMean, show } from '../../core/wording.js';
import { NAMESPACES } from '../registry.js';
import type { Write } from '../write.js';
import type { Plugin } from './plugin.js';

const IMMORTAL = ['default', 'kube-system', 'kube-public'];
const FIELD = ['metadata', 'namespace'];

function mutate(write: Write): void {
  const { operation, resource, object, namespace: name, storage, run } = write;
  if (operation === 'DELETE') {
    if (resource === NAMESPACES && IMMORTAL.includes(object.metadata.name)) {
      run.forbidden(['metadata', 'name'], 'is a namespace of the system, which cannot be deleted');
    }
    return;
  }
  if (!name || write.request.isSeed) return;
  const namespace = storage.get(NAMESPACES, '', name);
  if (!namespace && !write.isPartial) {
    const known = storage.list(NAMESPACES).map(({ metadata }) => metadata.name);
    const advice = didYouMean(run.suggest(name, known)) || '; create it first';
    write.cause = { reason: 'NotFound', namespace: 'missing' };
    run.refuse(FIELD, 'not-found', `the cluster has no namespace ${show(name)}${advice}`);
  } else if (namespace?.metadata.deletionTimestamp && operation === 'CREATE') {
    write.cause = { reason: 'Forbidden', namespace: 'terminating' };
    run.forbidden(FIELD, `${show(name)} is being deleted, and takes no new objects`);
  }
}

export const namespaceLifecycle: Plugin = {
  name: 'NamespaceLifecycle',
  operations: ['CREATE', 'UPDATE', 'DELETE'],
  mutate,
};
