import type { Conversion } from '../meta/conversion.js';
import { POD_GROUPS, RUNTIME_CLASS } from '../moves.js';

export const SCHEDULING: Conversion[] = [POD_GROUPS, RUNTIME_CLASS];
