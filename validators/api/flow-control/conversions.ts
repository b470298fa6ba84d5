import type { Conversion } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';
import { PRIORITY_LEVEL } from '../moves.js';
import { DEFAULT_SHARES, ZERO_SHARES } from './priority-levels.js';

const GROUP = 'flowcontrol.apiserver.k8s.io';
const SHARES = 'spec.limited.nominalConcurrencyShares';
/** Before v1, no shares meant the default, unless v1beta3 had this annotation. */
const MEANS_ZERO = ['metadata', 'annotations', ZERO_SHARES];

export const FLOW_CONTROL: Conversion[] = [
  PRIORITY_LEVEL,
  {
    kinds: PRIORITY_LEVEL.kinds,
    from: [...PRIORITY_LEVEL.from, `${GROUP}/v1beta3`],
    to: [`${GROUP}/v1`],
    convert: readZeroShares,
    revert(level) {
      if (level.get(SHARES) === 0) level.set(MEANS_ZERO, '');
    },
  },
];

function readZeroShares(level: Draft): void {
  if (!level.has(MEANS_ZERO)) {
    if (level.get(SHARES) === 0) level.set(SHARES, DEFAULT_SHARES);
    return;
  }
  if (level.has('spec.limited')) level.keep(SHARES, 0);
  level.remove(level.keys('metadata.annotations').length > 1 ? MEANS_ZERO : 'metadata.annotations');
}
