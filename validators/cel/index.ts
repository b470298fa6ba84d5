/** CEL as Kubernetes has it. Loading this is slow, so other modules import only its types. */
import type { CelParser } from '../run/report.js';
import { parse } from './syntax.js';
import { startEvaluation, validations } from './validations.js';

export interface Cel {
  parse: CelParser;
  startEvaluation: typeof startEvaluation;
  validations: typeof validations;
}

const MOST_KEPT = 4096;
/** A CRD repeats its rules in each version, and parsing is slow. */
const wellFormed = new Set<string>();

function syntaxFault(expression: string): string | undefined {
  if (wellFormed.has(expression)) return undefined;
  try {
    parse(expression);
  } catch (error) {
    return (error as SyntaxError).message;
  }
  if (wellFormed.size >= MOST_KEPT) wellFormed.clear();
  wellFormed.add(expression);
  return undefined;
}

export const cel: Cel = { parse: syntaxFault, startEvaluation, validations };
