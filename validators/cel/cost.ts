/** Bounds the work of an evaluation. The units are roughly the server's, and its limits apply. */
import { Undecided } from './errors.js';

const PER_EXPRESSION = 1_000_000;
export const PER_OBJECT = 10_000_000;
export const CHARACTERS_PER_UNIT = 10;

/** Evaluation is synchronous and never nested, so one meter serves all. */
const meter = { left: 0 };

export function spend(units: number): void {
  if ((meter.left -= units) < 0) throw new Undecided('it costs more than a server is likely to allow');
}

/** Starts on an expression with what its object has left. Returns how much the expression may spend. */
export function allow(budget: number): number {
  return (meter.left = Math.min(budget, PER_EXPRESSION));
}

export function unspent(): number {
  return Math.max(meter.left, 0);
}
