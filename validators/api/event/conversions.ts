import type { Conversion } from '../meta/conversion.js';
import { EVENT } from '../moves.js';

const ONLY_OLD = 'v1 does not allow it on a new event';

export const EVENTS: Conversion[] = [
  EVENT,
  {
    kinds: ['Event'],
    from: ['v1', 'events.k8s.io/v1beta1'],
    to: ['events.k8s.io/v1'],
    drops: { series: { state: 'a series has no state from 1.19' } },
  },
  {
    kinds: ['Event'],
    from: ['events.k8s.io/v1beta1'],
    to: ['events.k8s.io/v1'],
    drops: {
      '': {
        deprecatedCount: ONLY_OLD,
        deprecatedFirstTimestamp: ONLY_OLD,
        deprecatedLastTimestamp: ONLY_OLD,
        deprecatedSource: ONLY_OLD,
      },
    },
  },
];
