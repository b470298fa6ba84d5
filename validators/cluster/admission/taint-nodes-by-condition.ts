/** Keeps Pods off a new Node until a controller has seen that it is ready. */
import type { Node } from 'kubeshape/input/core/v1';
import { objectOf, type Plugin } from './plugin.js';

const NOT_READY = { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' } as const;

export const taintNodesByCondition: Plugin = {
  name: 'TaintNodesByCondition',
  kinds: ['Node'],
  operations: ['CREATE'],
  mutate(write) {
    const taints = ((objectOf<Node>(write).spec ??= {}).taints ??= []);
    if (!taints.some(({ key, effect }) => key === NOT_READY.key && effect === NOT_READY.effect))
      taints.push({ ...NOT_READY });
  },
};
