import type { EnvVarSource, ObjectFieldSelector } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { fieldPathIsOneOf } from '../volume/downward-api.js';
import { FILE_FIELD_PATHS } from '../volume/volumes.js';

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
  if (!source.fieldRef) return;
  // The last field has a gate, and the one before it came in 1.17.
  at.in(
    'fieldRef',
    source.fieldRef,
    fieldPathIsOneOf,
    at.enabled('PodHostIPs') ? FIELDS : FIELDS.slice(0, at.minor >= 17 ? -1 : -2),
  );
}

export function selectorNamesExposedField(selector: ObjectFieldSelector, at: Report): void {
  fieldPathIsOneOf(selector, at, [...new Set([...FIELDS, ...FILE_FIELD_PATHS])]);
}
