/** Holds Pods to the Pod Security levels that their Namespace's labels name, and warns of workloads. */
import { meetsPodSecurity } from '../../api/pod-security/admission.js';
import { NAMESPACES } from '../registry.js';
import type { Plugin } from './plugin.js';

export const podSecurity: Plugin = {
  name: 'PodSecurity',
  operations: ['CREATE', 'UPDATE'],
  validate({ object, old, request: { subresource }, namespace, storage, run }) {
    if (!namespace || (subresource && subresource !== 'ephemeralcontainers')) return;
    meetsPodSecurity(object, run, storage.get(NAMESPACES, '', namespace)?.metadata.labels, old?.object);
  },
};
