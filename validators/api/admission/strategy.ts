import type { Fields } from '../../core/values.js';
import type { Strategies } from '../../model/strategy.js';
import { GENERATION_OF_SPEC, STATUS_ONLY } from '../meta/updates.js';

export const ADMISSION: Strategies = {
  'admissionregistration/*.*WebhookConfiguration': {
    generationFields: ({ webhooks = [] }: Fields) => webhooks,
    allowUnconditionalUpdate: false,
  },
  'admissionregistration/*.*AdmissionPolicy{,Binding}': {
    ...GENERATION_OF_SPEC,
    ...STATUS_ONLY,
    allowUnconditionalUpdate: false,
  },
};
