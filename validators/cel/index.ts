/** CEL as Kubernetes has it. Loading this is slow, so other modules import only its types. */
import type { CelChecker } from '../core/cel.js';
import { standardParser } from './program.js';
import { syntaxChecker } from './syntax.js';
import { startEvaluation, validations } from './validations.js';

export interface Cel {
  parse: CelChecker;
  startEvaluation: typeof startEvaluation;
  validations: typeof validations;
}

export const cel: Cel = { parse: syntaxChecker(standardParser), startEvaluation, validations };
