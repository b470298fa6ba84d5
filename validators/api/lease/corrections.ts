import { configKey, dnsSubdomain } from '../../formats/names.js';
import { semanticVersion } from '../../go/semver.js';
import type { Correction } from '../../model/correction.js';
import { leaseStrategy } from './formats.js';
import { candidateEmulatesNoLaterVersion } from './leases.js';

export const leases: Correction = {
  reason: 'A lease lasts for some time, and a candidate for one states the versions by which it is ranked.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34; for LeaseCandidate, the validation source',
  definitions: {
    'coordination/{v1,v1beta1}.Lease': { name: dnsSubdomain },
    'coordination/{v1,v1beta1}.LeaseSpec': {
      fields: { leaseDurationSeconds: { min: 1 }, leaseTransitions: { min: 0 } },
    },
    'coordination/v1beta1.LeaseCandidate': { name: configKey },
    'coordination/v1beta1.LeaseCandidateSpec': {
      fields: {
        binaryVersion: { required: true, format: semanticVersion },
        emulationVersion: { format: semanticVersion },
        leaseName: { required: true },
        strategy: { required: true, format: leaseStrategy },
      },
      rules: [candidateEmulatesNoLaterVersion],
    },
  },
};
