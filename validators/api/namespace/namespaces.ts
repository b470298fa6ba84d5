import type { Namespace } from 'kubeshape/input/core/v1';
import { entry, type Report } from '../../core/report.js';

const NAME_LABEL = 'kubernetes.io/metadata.name';

/** The server overwrites this label before it checks any. */
export function nameLabelIsTheServers({ metadata }: Namespace, at: Report): void {
  if (at.minor >= 21 && metadata?.labels?.[NAME_LABEL]) at.overlook([['metadata', 'labels', entry(NAME_LABEL)]]);
}
