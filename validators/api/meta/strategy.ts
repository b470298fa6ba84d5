/** The kinds that differ from the plain way of storing in nothing but a flag or two. */
import type { Strategies } from '../../model/strategy.js';
import { COUNTS_SPEC, STATUS_ALONE } from './updates.js';

export const PLAIN_KINDS: Strategies = {
  'coordination/*.Lease{,Candidate}': { createsOnUpdate: true, needsVersion: true },
  '{core,events}/*.Event': { createsOnUpdate: true },
  'flowcontrol/*.{FlowSchema,PriorityLevelConfiguration}': { ...COUNTS_SPEC, ...STATUS_ALONE },
  'policy/*.PodDisruptionBudget': { ...COUNTS_SPEC, needsVersion: true },
  'scheduling/*.PriorityClass': { counted: () => 0 },
};
