/** The labels by which nodes are selected. */

import type { NodeSelectorTerm } from 'kubeshape/input/core/v1';
import type { LabelSelector } from 'kubeshape/input/meta/v1';
import { entry, type Report, type Where } from '../../core/report.js';
import { labelValue } from '../../formats/names.js';

const SUCCESSORS = /* @__PURE__ */ new Map([
  ['beta.kubernetes.io/arch', 'kubernetes.io/arch'],
  ['beta.kubernetes.io/os', 'kubernetes.io/os'],
  ['beta.kubernetes.io/instance-type', 'node.kubernetes.io/instance-type'],
  ['failure-domain.beta.kubernetes.io/region', 'topology.kubernetes.io/region'],
  ['failure-domain.beta.kubernetes.io/zone', 'topology.kubernetes.io/zone'],
  ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane'],
]);

function isCurrent(where: Where, label: string | undefined, at: Report): void {
  const successor = SUCCESSORS.get(label!);
  if (successor && at.minor >= 22) at.warn(where, 'deprecated', `${label} is deprecated: use ${successor}`);
}

export function keyIsCurrent({ key }: { key?: string }, at: Report): void {
  isCurrent('key', key, at);
}

export function topologyKeyIsCurrent({ topologyKey }: { topologyKey?: string }, at: Report): void {
  isCurrent('topologyKey', topologyKey, at);
}

export function nodeSelectorIsCurrent({ nodeSelector }: { nodeSelector?: Record<string, string> }, at: Report): void {
  for (const key in nodeSelector) isCurrent(['nodeSelector', entry(key)], key, at);
}

export function topologyIsCurrent({ nodeTopology }: { nodeTopology?: LabelSelector }, at: Report): void {
  at.in('nodeTopology', nodeTopology, ({ matchLabels, matchExpressions }) => {
    for (const key in matchLabels) isCurrent(['matchLabels', entry(key)], key, at);
    at.each('matchExpressions', matchExpressions, keyIsCurrent);
  });
}

/** A required term is refused for the same fault. */
export function preferenceHasLabelValues({ preference }: { preference?: NodeSelectorTerm }, at: Report): void {
  preference?.matchExpressions?.forEach(({ values }, i) => {
    values?.forEach((value, k) => at.advise(['preference', 'matchExpressions', i, 'values', k], value, labelValue));
  });
}
