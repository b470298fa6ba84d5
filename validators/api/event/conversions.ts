import type { Conversion } from '../meta/conversion.js';
import { EVENT } from '../moves.js';

export const EVENTS: Conversion[] = [
  EVENT,
  {
    kinds: ['Event'],
    from: ['v1', 'events.k8s.io/v1beta1'],
    to: ['events.k8s.io/v1'],
    drops: { series: { state: 'a series has no state from 1.19' } },
  },
];
