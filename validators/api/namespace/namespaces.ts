import type { Namespace } from 'kubeshape/input/core/v1';
import { entry, type Report } from '../../core/report.js';
import { standardVersion } from './formats.js';

export const NAME_LABEL = 'kubernetes.io/metadata.name';

/** The server overwrites this label before it checks any. */
export function nameLabelIsTheServers({ metadata }: Namespace, at: Report): void {
  if (metadata?.labels?.[NAME_LABEL] && at.enabled('NamespaceDefaultLabelName'))
    at.overlook([['metadata', 'labels', entry(NAME_LABEL)]]);
}

/** The Pod Security plugin, which is on by default, refuses a level or a version that it cannot read. */
export function podSecurityLabelsAreReadable({ metadata }: Namespace, at: Report): void {
  for (const [key, value] of Object.entries(metadata?.labels ?? {})) {
    const [isRead, version] = /^pod-security\.kubernetes\.io\/(?:audit|enforce|warn)(-version)?$/.exec(key) ?? [];
    if (!isRead || !at.enabled('PodSecurity')) continue;
    const where = ['metadata', 'labels', entry(key)];
    if (version) at.format(where, value, standardVersion);
    else at.oneOf(where, value, ['privileged', 'baseline', 'restricted']);
  }
}
