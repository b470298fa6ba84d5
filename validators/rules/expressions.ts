import type { Report } from '../run/report.js';

/** A blank expression is either absent or refused by its field's format. */
export function expressionParses(expression: string, at: Report): void {
  if (expression.trim()) at.cel([], expression);
}
