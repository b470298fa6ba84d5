/**
 * The two meters of an evaluation. Cost is what the server counts, and it refuses an object that costs too much. Work
 * is what takes time here, such as comparing deep values, of which the server counts little; past its bound we give up.
 */
import { TooCostly, Undecided } from './errors.js';

/** What the expressions of one object, or of one policy, may still use. */
export interface Budget {
  cost: number;
  work: number;
}

export const MOST_COST = 1_000_000;
const MOST_WORK = 2_000_000;
export const CHARACTERS_PER_UNIT = 10;

/** Evaluation is synchronous, so one meter serves all. */
const meter: Budget = { cost: 0, work: 0 };

export function newBudget(cost = 10 * MOST_COST): Budget {
  return { cost, work: 10 * MOST_WORK };
}

export function charge(units: number): void {
  if ((meter.cost -= units) < 0) throw new TooCostly('it costs more than the server allows');
}

export function spend(units: number): void {
  if ((meter.work -= units) < 0) giveUp();
}

export function giveUp(): never {
  throw new Undecided('it would take too long');
}

/** An expression's value, or the error that ended it. One that it evaluates on its way has a limit of its own. */
export function metered<A, R>(program: (argument: A) => R, argument: A, budget: Budget): R | Error {
  const { cost: outerCost, work: outerWork } = meter;
  const cost = (meter.cost = Math.min(budget.cost, MOST_COST));
  const work = (meter.work = Math.min(budget.work, MOST_WORK));
  try {
    return program(argument);
  } catch (error) {
    return error instanceof RangeError ? new Undecided('it is too large') : (error as Error);
  } finally {
    budget.cost = meter.cost < 0 ? -1 : budget.cost - (cost - meter.cost);
    budget.work -= work - Math.max(meter.work, 0);
    meter.cost = outerCost;
    meter.work = outerWork;
  }
}
