import type { Report } from '../../core/report.js';

/** Has an expression parsed where a parser is loaded, and warns that it is unchecked elsewhere. */
export function celParses(expression: string, at: Report): void {
  const fault = at.checkCel?.(expression);
  if (fault !== undefined) at.refuse([], 'cel', `is not valid CEL: ${fault}`);
  else if (!at.checkCel) at.warn([], 'unchecked', 'is CEL, which only createValidator and the command parse');
}

/** A blank expression is either absent or refused by its field's format. */
export function expressionParses(expression: string, at: Report): void {
  if (expression.trim()) celParses(expression, at);
}
