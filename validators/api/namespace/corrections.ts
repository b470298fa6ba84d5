import { dnsLabel } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { namespaceFinalizer } from './formats.js';
import { nameLabelIsTheServers, podSecurityLabelsAreReadable } from './namespaces.js';

export const namespaces: Correction = {
  reason: "A namespace's name is one DNS label, and its own finalizers are named as those in metadata are.",
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'core/v1.Namespace': {
      name: dnsLabel,
      invariants: [finalizersHaveDomain, nameLabelIsTheServers, podSecurityLabelsAreReadable],
    },
    'core/v1.NamespaceSpec': { fields: { finalizers: { items: { format: namespaceFinalizer } } } },
    'core/v1.NamespaceStatus': { fields: { phase: { default: 'Active' } } },
  },
};
