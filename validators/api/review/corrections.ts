import type { Correction } from '../../model/correction.js';
import { patchNamesItsType } from './reviews.js';

const GENERIC = { generic: true } as const;
const REQUIRED = { required: true };

export const webhookReviews: Correction = {
  reason: 'A server always sends a whole request, and takes an answer only if it names that request.',
  evidence: 'the Go types, and a webhook that 1.34 called',
  definitions: {
    '*/*.{Admission,Conversion}Review': { fields: { request: { written: true } } },
    'admission/*.AdmissionRequest': {
      fields: {
        uid: REQUIRED,
        operation: { required: true, enum: ['CONNECT', 'CREATE', 'DELETE', 'UPDATE'] },
        object: GENERIC,
        oldObject: GENERIC,
      },
    },
    'admission/*.AdmissionResponse': { fields: { patchType: { enum: ['JSONPatch'] } } },
    'admission/v1.AdmissionResponse': { fields: { uid: REQUIRED }, rules: [patchNamesItsType] },
    'apiextensions/*.ConversionRequest': { fields: { objects: { generic: true, written: true } } },
    'apiextensions/*.ConversionResponse': { fields: { convertedObjects: { generic: true, required: false } } },
    'apiextensions/v1.ConversionResponse': { fields: { uid: REQUIRED } },
  },
};

export const views: Correction = {
  reason: 'These are only ever read, so they have no rules, and their metadata may lack what a stored object has.',
  evidence: 'the Go types, whose clients have no verb that writes',
  definitions: {
    'meta/v1.PartialObjectMetadata': { name: false },
    'metrics/*.{Node,Pod}Metrics': { name: false },
    'meta/v1.TableRow': { fields: { object: GENERIC } },
  },
};
