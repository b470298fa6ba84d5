/**
 * The three meters of an evaluation. Cost is what the server counts, and it refuses an object that costs too much. Work
 * is what takes time here, such as comparing deep values, of which the server counts little; past its bound we give up.
 * So we do past the bound on memory, since the server counts little for a large list or map, too.
 */
import { TooCostly, Undecided } from './errors.js';

/** What the expressions of one object, or of one policy, may still use. */
export interface Budget {
  cost: number;
  work: number;
  /** In bytes, roughly. What is built is never given back. */
  memory: number;
}

export const MOST_COST = 1_000_000;
const MOST_WORK = 2_000_000;
const MOST_MEMORY = 96 * 2 ** 20;
export const CHARACTERS_PER_UNIT = 10;
/** Of an expression, which take time even where they cost nothing. */
export const NODES_PER_UNIT = 3;

/** Longer than any request. A function may take a string apart, at many bytes for each character. */
const LONGEST_TEXT = 4 * 2 ** 20;
const BYTES = { character: 2, item: 32, entry: 96, list: 48, map: 200 };

/** Evaluation is synchronous, so one meter serves all. */
const meter = { cost: 0, work: 0 };
/** The budget that memory is taken from. A policy's variables outlive the expression that asked for them. */
let holder: Budget = { ...meter, memory: 0 };

export function newBudget(cost = 10 * MOST_COST): Budget {
  return { cost, work: 10 * MOST_WORK, memory: MOST_MEMORY };
}

export function charge(units: number): void {
  if ((meter.cost -= units) < 0) throw new TooCostly('it costs more than the server allows');
}

export function spend(units: number): void {
  if ((meter.work -= units) < 0) giveUp();
}

function allocate(bytes: number): void {
  if ((holder.memory -= bytes) < 0) buildsTooMuch();
}

function buildsTooMuch(): never {
  throw new Undecided('it builds too much');
}

export const allocateList = (items: number): void => allocate(BYTES.list + items * BYTES.item);
export const allocateMap = (entries: number): void => allocate(BYTES.map + entries * BYTES.entry);

export function allocateText(length: number): void {
  if (length > LONGEST_TEXT) buildsTooMuch();
  allocate(length * BYTES.character);
}

export function giveUp(): never {
  throw new Undecided('it would take too long');
}

/** An expression's value, or the error that ended it. One that it evaluates on its way has a limit of its own. */
export function metered<A, R>(program: (argument: A) => R, argument: A, budget: Budget): R | Error {
  const { cost: outerCost, work: outerWork } = meter;
  const cost = (meter.cost = Math.min(budget.cost, MOST_COST));
  const work = (meter.work = Math.min(budget.work, MOST_WORK));
  const outerBudget = holder;
  holder = budget;
  try {
    return program(argument);
  } catch (error) {
    return error instanceof RangeError ? new Undecided('it is too large') : (error as Error);
  } finally {
    budget.cost = meter.cost < 0 ? -1 : budget.cost - (cost - meter.cost);
    budget.work -= work - Math.max(meter.work, 0);
    holder = outerBudget;
    meter.cost = outerCost;
    meter.work = outerWork;
  }
}
