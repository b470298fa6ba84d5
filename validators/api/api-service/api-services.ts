import type { APIService } from 'kubeshape/input/apiregistration/v1';
import type { Report } from '../../core/report.js';
import { nameIs } from '../meta/composed-names.js';

export function apiServiceIsNamedForItsApi({ metadata, spec }: APIService, at: Report): void {
  const { version, group = '' } = spec;
  if (version && (group || version === 'v1'))
    nameIs(`${version}.${group}`, 'spec.version, a dot and spec.group', metadata, at);
}
