import type * as output from 'kubeshape/output/core/v1';
import type { Report } from '../../core/report.js';
import type { Server } from '../../core/target.js';
import { deepCopy } from '../../core/values.js';
import type { Editable, Strategies } from '../../model/strategy.js';
import { NAME_LABEL } from './namespaces.js';

type Namespace = Editable<output.Namespace>;

function labelWithName({ metadata }: Namespace, server: Server): void {
  if (metadata.name && server.enabled('NamespaceDefaultLabelName'))
    (metadata.labels ??= {})[NAME_LABEL] = metadata.name;
}

function phaseFollowsDeletion({ metadata, status }: Namespace, _old: Namespace, at: Report): void {
  at.oneOf(['status', 'phase'], status.phase, [metadata.deletionTimestamp ? 'Terminating' : 'Active']);
}

export const NAMESPACES: Strategies = {
  'core/v1.Namespace': {
    defaults: labelWithName,
    create({ spec }: Namespace) {
      if (!spec.finalizers?.includes('kubernetes')) (spec.finalizers ??= []).push('kubernetes');
    },
    update(namespace: Namespace, old: Namespace) {
      namespace.spec = deepCopy(old.spec);
    },
    statusTransitions: [phaseFollowsDeletion],
    delete({ status }: Namespace) {
      status.phase = 'Terminating';
    },
    // Only a controller removes these, so a deleted Namespace stays.
    lingers: ({ spec }: Namespace) => !!spec.finalizers?.length,
  },
};
