import type { EnvVarSource } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { fieldPathIsOneOf } from '../volume/downward-api.js';

const FIELDS = [
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.podIP',
  'status.podIPs',
  'status.hostIPs',
];

export function variableReadsExposedField(source: EnvVarSource, at: Report): void {
  // The last two fields came in 1.17 and 1.29.
  const fields = at.minor >= 29 ? FIELDS : FIELDS.slice(0, at.minor >= 17 ? -1 : -2);
  at.in('fieldRef', source.fieldRef, fieldPathIsOneOf, fields);
}
