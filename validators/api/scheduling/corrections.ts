import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../formats/names.js';
import { containerResourceName } from '../../formats/resource-names.js';
import type { Correction } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { systemPrioritiesAreReserved } from './priority-classes.js';
import { overheadIsComplete, tolerationsAreDistinct } from './runtime-classes.js';

export const priorityClasses: Correction = {
  reason: 'The highest priorities, and the names that start with "system-", belong to Kubernetes.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'scheduling/{v1,v1beta1}.PriorityClass': {
      name: dnsSubdomain,
      fields: {
        preemptionPolicy: {
          enum: ['Never', 'PreemptLowerPriority'],
          default: 'PreemptLowerPriority',
          gate: 'NonPreemptingPriority',
        },
      },
      invariants: [finalizersHaveDomain, systemPrioritiesAreReserved],
    },
  },
};

export const runtimeClasses: Correction = {
  reason: "A class names its handler, and its overhead and scheduling are checked as a pod's are.",
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'node/{v1,v1beta1}.RuntimeClass': {
      name: dnsSubdomain,
      fields: { handler: { required: true, format: dnsLabel }, overhead: { gate: 'PodOverhead' } },
    },
    'node/{v1,v1beta1}.Overhead': {
      fields: { podFixed: { keys: containerResourceName, items: { min: 0 } } },
      rules: [overheadIsComplete],
    },
    'node/{v1,v1beta1}.Scheduling': {
      fields: { nodeSelector: { keys: qualifiedName, items: { format: labelValue } } },
      invariants: [tolerationsAreDistinct],
    },
  },
};
