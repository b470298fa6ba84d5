/** The kinds that differ from the plain way of storing in nothing but a flag or two. */
import type { Strategies } from '../../model/strategy.js';
import { GENERATION_OF_SPEC, STATUS_ONLY } from './updates.js';

export const PLAIN_KINDS: Strategies = {
  'coordination/*.Lease{,Candidate}': { allowCreateOnUpdate: true, allowUnconditionalUpdate: false },
  '{core,events}/*.Event': { allowCreateOnUpdate: true },
  'flowcontrol/*.{FlowSchema,PriorityLevelConfiguration}': { ...GENERATION_OF_SPEC, ...STATUS_ONLY },
  'policy/*.PodDisruptionBudget': { ...GENERATION_OF_SPEC, allowUnconditionalUpdate: false },
  'scheduling/*.PriorityClass': { generationFields: () => 0 },
};
