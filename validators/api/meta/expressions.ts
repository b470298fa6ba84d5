import type { Report } from '../../core/report.js';

/** Has an expression parsed where CEL is at hand, and warns that it is unchecked elsewhere. */
export function celParses(expression: string, at: Report): void {
  const fault = at.cel?.().parse(expression);
  if (fault !== undefined) at.refuse([], 'cel', `is not valid CEL: ${fault}`);
  else if (!at.cel) at.warn([], 'unchecked', 'is CEL, which only createValidator, createCluster and the command check');
}

/** A blank expression is either absent or refused by its field's format. */
export function expressionParses(expression: string, at: Report): void {
  if (expression.trim()) celParses(expression, at);
}
