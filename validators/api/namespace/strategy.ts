import type * as output from 'kubeshape/output/core/v1';
import type { Report } from '../../core/report.js';
import type { Server } from '../../core/target.js';
import { deepCopy } from '../../core/values.js';
import type { Editable, Strategies } from '../../model/strategy.js';
import { NAME_LABEL } from './namespaces.js';

type Namespace = Editable<output.Namespace>;

/** Holds a deleted Namespace until it is empty. */
export const NAMESPACE_FINALIZER = 'kubernetes';

function labelWithName({ metadata }: Namespace, server: Server): void {
  if (metadata.name && server.enabled('NamespaceDefaultLabelName'))
    (metadata.labels ??= {})[NAME_LABEL] = metadata.name;
}

function phaseFollowsDeletion({ metadata, status }: Namespace, _old: Namespace, at: Report): void {
  at.oneOf(['status', 'phase'], status.phase, [metadata.deletionTimestamp ? 'Terminating' : 'Active']);
}

export const NAMESPACES: Strategies = {
  'core/v1.Namespace': {
    setDefaults: labelWithName,
    prepareForCreate({ spec }: Namespace) {
      if (!spec.finalizers?.includes(NAMESPACE_FINALIZER)) (spec.finalizers ??= []).push(NAMESPACE_FINALIZER);
    },
    prepareForUpdate(namespace: Namespace, old: Namespace) {
      namespace.spec = deepCopy(old.spec);
    },
    prepareForDelete({ metadata, status }: Namespace, _gracePeriod, { now }) {
      metadata.deletionTimestamp ??= now;
      status.phase = 'Terminating';
    },
    specFinalizers: ({ spec }: Namespace) => spec.finalizers,
    subresources: { status: { validateUpdate: [phaseFollowsDeletion] }, finalize: { resetFields: ['status'] } },
  },
};
