/** Lets a Pod stay for five minutes on a Node that is not ready or cannot be reached. */
import type { Pod } from 'kubeshape/input/core/v1';
import { objectOf, type Plugin } from './plugin.js';

const TAINTS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

export const defaultTolerationSeconds: Plugin = {
  name: 'DefaultTolerationSeconds',
  kinds: ['Pod'],
  operations: ['CREATE', 'UPDATE'],
  mutate(write) {
    const tolerations = (objectOf<Pod>(write).spec.tolerations ??= []);
    for (const taint of TAINTS) {
      if (tolerations.some(({ key = taint, effect = 'NoExecute' }) => key === taint && effect === 'NoExecute'))
        continue;
      tolerations.push({ key: taint, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 });
    }
  },
};
