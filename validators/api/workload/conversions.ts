import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';

const EXTENSIONS = 'extensions/v1beta1';
const OLDEST = [EXTENSIONS, 'apps/v1beta1'];
const LATER = versionsOf('apps', 'v1beta2', 'v1');
/** The largest int32, which the controller reads as no limit. */
const UNLIMITED = 2 ** 31 - 1;

export const WORKLOADS: Conversion[] = [
  {
    kinds: ['Deployment'],
    from: [EXTENSIONS],
    to: ['apps/v1beta1', ...LATER],
    keeps: { spec: { revisionHistoryLimit: UNLIMITED, progressDeadlineSeconds: UNLIMITED } },
    convert: rollOnePodAtATime,
  },
  {
    kinds: ['Deployment'],
    from: OLDEST,
    to: LATER,
    keeps: { spec: { revisionHistoryLimit: 2 } },
    drops: { spec: { rollbackTo: 'use "kubectl rollout undo"' } },
  },
  {
    kinds: ['DaemonSet', 'StatefulSet'],
    from: OLDEST,
    to: LATER,
    keeps: { spec: { 'updateStrategy.type': 'OnDelete' } },
    drops: { spec: { templateGeneration: 'the server now counts the templates itself' } },
  },
  { kinds: ['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'], from: OLDEST, to: LATER, convert: writeOutLabels },
];

function rollOnePodAtATime(deployment: Draft): void {
  for (const spec of deployment.each('spec')) {
    if (spec.isPartial || (spec.get('strategy.type') || 'RollingUpdate') !== 'RollingUpdate') return;
    spec.keep('strategy.rollingUpdate.maxSurge', 1);
    spec.keep('strategy.rollingUpdate.maxUnavailable', 1);
  }
}

/** The template's labels stood in for the selector, and for the workload's own labels. */
function writeOutLabels(workload: Draft): void {
  const template = 'spec.template.metadata.labels';
  if (workload.isPartial || workload.keys(template).length === 0) return;
  const labels = workload.get(template);
  if (!workload.has('spec.selector')) workload.set('spec.selector.matchLabels', labels, 'spec.template');
  const own = workload.get('metadata.labels') ?? {};
  if (typeof own === 'object' && Object.keys(own).length === 0) workload.set('metadata.labels', labels);
}
