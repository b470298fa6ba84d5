import type { Limits } from '../../core/limits.js';
import { dnsSubdomain } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { unset, valuesFitOperator } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { limitType, quotaResourceName, resourceName } from './formats.js';
import * as limit from './limit-ranges.js';
import * as quota from './quotas.js';

const FIRST_SCOPES = ['BestEffort', 'NotBestEffort', 'NotTerminating', 'PriorityClass', 'Terminating'];
const SCOPES: Limits[] = [
  { without: 'PodAffinityNamespaceSelector', oneOf: FIRST_SCOPES },
  { with: 'PodAffinityNamespaceSelector', before: 33, oneOf: [...FIRST_SCOPES, 'CrossNamespacePodAffinity'] },
];

/** The only scopes that have values. */
const CLASS_SCOPES = { scopeName: ['PriorityClass', 'VolumeAttributesClass'] };

export const resourceQuotas: Correction = {
  reason: 'A quota limits known resources, and only those that its scopes can track.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'core/v1.ResourceQuota': { name: dnsSubdomain, invariants: [finalizersHaveDomain] },
    'core/v1.ResourceQuotaSpec': {
      fields: { hard: { keys: quotaResourceName, items: { min: 0 } }, scopes: SCOPES.map((items) => ({ items })) },
      invariants: [quota.hardCountsAreWhole, quota.scopesFitResources],
    },
    'core/v1.ScopedResourceSelectorRequirement': {
      fields: { scopeName: SCOPES },
      choices: [
        { unless: CLASS_SCOPES, has: { operator: ['Exists'] } },
        ...valuesFitOperator.map((choice) =>
          choice.has?.['values'] ? { ...choice, if: { ...CLASS_SCOPES, ...choice.if } } : choice,
        ),
      ],
    },
  },
};

export const limitRanges: Correction = {
  reason: 'Each type of object is limited once, by bounds that can all be met.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'core/v1.LimitRange': { name: dnsSubdomain, namesItself: true, invariants: [finalizersHaveDomain] },
    'core/v1.LimitRangeSpec': { fields: { limits: { unique: 'type' } } },
    'core/v1.LimitRangeItem': {
      fields: {
        type: { required: true, enum: ['Container', 'PersistentVolumeClaim', 'Pod'], open: true, format: limitType },
        ...Object.fromEntries(limit.LISTS.map((list) => [list, { keys: resourceName }])),
      },
      choices: [{ if: { type: ['Pod'] }, has: unset('default', 'defaultRequest') }],
      rules: [
        limit.resourcesFitLimitType,
        limit.claimLimitBoundsStorage,
        limit.boundsRise,
        limit.exclusiveDefaultsAreEqual,
        limit.ratioIsAttainable,
      ],
    },
  },
};
