import { configKey, dnsSubdomain } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import * as config from './config.js';

const IMMUTABLE = { gate: 'ImmutableEphemeralVolumes' } as const;

export const configMaps: Correction = {
  reason: 'Keys become file names, and the values share one limit on size.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'core/v1.ConfigMap': {
      name: dnsSubdomain,
      fields: { binaryData: { keys: configKey }, data: { keys: configKey }, immutable: IMMUTABLE },
      invariants: [finalizersHaveDomain, config.keysAreTextOrBinary, config.configMapFits],
    },
  },
};

export const secrets: Correction = {
  reason: 'A Secret is limited as a ConfigMap is, and each built-in type needs certain keys.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'core/v1.Secret': {
      name: dnsSubdomain,
      fields: {
        data: { keys: configKey },
        immutable: IMMUTABLE,
        stringData: { keys: configKey },
        type: {
          enum: [
            'Opaque',
            'bootstrap.kubernetes.io/token',
            'kubernetes.io/basic-auth',
            'kubernetes.io/dockercfg',
            'kubernetes.io/dockerconfigjson',
            'kubernetes.io/service-account-token',
            'kubernetes.io/ssh-auth',
            'kubernetes.io/tls',
          ],
          open: true,
          default: 'Opaque',
        },
      },
      invariants: [finalizersHaveDomain, config.secretFits, config.registryCredentialsAreJson],
      rules: [config.secretHasKeysOfItsType],
    },
  },
};

export const serviceAccounts: Correction = {
  reason: 'Nothing but its metadata is checked.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: { 'core/v1.ServiceAccount': { name: dnsSubdomain, invariants: [finalizersHaveDomain] } },
};
