import type { AdmissionResponse } from 'kubeshape/input/admission/v1';
import type { Report } from '../../core/report.js';

export function patchNamesItsType({ patch, patchType }: AdmissionResponse, at: Report): void {
  if (patch && !patchType) at.refuse('patchType', 'required', 'is required with a patch: "JSONPatch"');
  if (patchType && !patch) at.refuse('patch', 'required', 'is required with a patchType');
}
