import type { APIService, APIServiceSpec } from 'kubeshape/input/apiregistration/v1';
import type { Report } from '../../core/report.js';
import { nameIs } from '../meta/composed-names.js';

export function apiServiceIsNamedForItsApi({ metadata, spec }: APIService, at: Report): void {
  const { version, group = '' } = spec;
  if (version && !group && version !== 'v1') at.required(['spec', 'group'], 'for any version but the core "v1"');
  else if (version) nameIs(`${version}.${group}`, 'spec.version, a dot and spec.group', metadata, at);
}

export function tlsSettingsFitService({ service, caBundle, insecureSkipTLSVerify }: APIServiceSpec, at: Report): void {
  if (!service && caBundle) at.forbidden('caBundle', 'can be set only together with service');
  if (!insecureSkipTLSVerify) return;
  if (!service) at.forbidden('insecureSkipTLSVerify', 'can be true only together with service');
  else if (caBundle) at.forbidden('insecureSkipTLSVerify', 'cannot be true together with caBundle');
}
