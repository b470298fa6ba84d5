import { labelValue, qualifiedName } from '../../validators/formats/names.js';
import { requirementHasFittingValues } from '../../validators/rules/selectors.js';
import type { Correction } from './correction.js';

export const labelSelectors: Correction = {
  reason: 'A selector is made of well-formed labels, and its operator decides whether it has values.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'meta/v1.LabelSelector': {
      fields: { matchLabels: { keys: qualifiedName, items: { format: labelValue } } },
    },
    'meta/v1.LabelSelectorRequirement': {
      fields: {
        key: { required: true, format: qualifiedName },
        operator: { required: true, enum: ['DoesNotExist', 'Exists', 'In', 'NotIn'] },
        values: { items: { format: labelValue, since: 27 } },
      },
      rules: [requirementHasFittingValues],
    },
  },
};
