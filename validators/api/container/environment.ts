import type { EnvFromSource, EnvVar, EnvVarSource } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { atMostOneOf, exactlyOneOf } from '../meta/unions.js';
import { fieldPathIsOneOf } from '../volume/downward-api.js';

const SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef', 'fileKeyRef'] as const;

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

export function valueExcludesSource({ value, valueFrom }: EnvVar, at: Report): void {
  if (value && valueFrom) at.forbidden('valueFrom', 'cannot be set together with value');
}

export function variableSourceIsSound(source: EnvVarSource, at: Report): void {
  atMostOneOf(source, SOURCES, at);
  // The last two fields came in 1.17 and 1.29.
  const fields = at.minor >= 29 ? FIELDS : FIELDS.slice(0, at.minor >= 17 ? -1 : -2);
  at.in('fieldRef', source.fieldRef, fieldPathIsOneOf, fields);
}

export function variableHasSource(source: EnvVarSource, at: Report): void {
  for (const _ in source) return;
  exactlyOneOf(source, at.minor >= 35 ? SOURCES : SOURCES.slice(0, -1), at);
}

export function envFromHasOneSource(source: EnvFromSource, at: Report): void {
  exactlyOneOf(source, ['configMapRef', 'secretRef'], at);
}
