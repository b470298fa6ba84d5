/** Adds the finalizer that holds a deleted volume, claim or attributes class until a controller finds it unused. */
import type { Plugin } from './plugin.js';

const FINALIZERS: Record<string, string> = {
  PersistentVolume: 'kubernetes.io/pv-protection',
  PersistentVolumeClaim: 'kubernetes.io/pvc-protection',
  VolumeAttributesClass: 'kubernetes.io/vac-protection',
};

export const storageObjectInUseProtection: Plugin = {
  name: 'StorageObjectInUseProtection',
  kinds: Object.keys(FINALIZERS),
  operations: ['CREATE'],
  mutate({ object: { metadata }, resource }) {
    const finalizer = FINALIZERS[resource.kind]!;
    if (!metadata.finalizers?.includes(finalizer)) (metadata.finalizers ??= []).push(finalizer);
  },
};
