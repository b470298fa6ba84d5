import { createCluster } from 'kubeshape/cluster';
import { changed } from './changed.js';

export const clusterOf = (...objects) => createCluster({ kubernetes: '1.34', objects });

/** The value of a write that must pass. */
export function stored(result) {
  if (!result.ok) throw new Error(JSON.stringify(result.issues));
  return result.value;
}

const API_VERSIONS = {
  Ingress: 'networking.k8s.io/v1',
  IngressClass: 'networking.k8s.io/v1',
  PriorityClass: 'scheduling.k8s.io/v1',
  RuntimeClass: 'node.k8s.io/v1',
  StorageClass: 'storage.k8s.io/v1',
};

/** An object of a built-in kind, with values set at paths as `changed` takes them. */
export const objectOf = (kind, name, changes = {}) =>
  changed({ apiVersion: API_VERSIONS[kind] ?? 'v1', kind, metadata: { name } }, changes);

export const podOf = (changes = {}, name = 'web') =>
  objectOf('Pod', name, { 'spec.containers': [{ name: 'web', image: 'web:1' }], ...changes });
