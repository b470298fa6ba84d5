import type { Fields } from '../../core/values.js';
import type { Strategies } from '../../model/strategy.js';
import { COUNTS_SPEC, STATUS_ALONE } from '../meta/updates.js';

export const ADMISSION: Strategies = {
  'admissionregistration/*.*WebhookConfiguration': {
    counted: ({ webhooks = [] }: Fields) => webhooks,
    needsVersion: true,
  },
  'admissionregistration/*.*AdmissionPolicy{,Binding}': { ...COUNTS_SPEC, ...STATUS_ALONE, needsVersion: true },
};
