import { textAt } from './fields.js';
import { failed, progressing, type Readiness, ready } from './verdict.js';

export function claimReadiness(live: unknown): Readiness {
  const phase = textAt(live, 'status', 'phase');
  if (phase === 'Bound') return ready('it is bound to a volume');
  return phase === 'Lost' ? failed('it has lost its volume') : progressing('it is not yet bound to a volume');
}
