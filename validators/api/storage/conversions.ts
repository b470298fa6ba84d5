import type { Conversion } from '../meta/conversion.js';

export const STORAGE: Conversion[] = [
  {
    kinds: ['StorageVersionMigration'],
    from: ['storagemigration.k8s.io/v1alpha1'],
    to: ['storagemigration.k8s.io/v1beta1', 'storagemigration.k8s.io/v1'],
    drops: {
      spec: { continueToken: 'a migration can no longer be resumed by a token' },
      'spec.resource': { version: 'the server now chooses the version' },
    },
  },
];
