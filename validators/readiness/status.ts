/** What the statuses of all kinds have in common. */
import { listAt, numberAt, textAt, valueAt } from './fields.js';
import { progressing, type Readiness } from './verdict.js';

export interface Condition {
  status: string | undefined;
  reason: string | undefined;
  message: string | undefined;
  observedGeneration: number | undefined;
}

export function conditionOf(live: unknown, type: string): Condition | undefined {
  const condition = listAt(live, 'status', 'conditions').find((one) => valueAt(one, 'type') === type);
  if (condition === undefined) return undefined;
  const [status, reason, message] = ['status', 'reason', 'message'].map((field) => textAt(condition, field));
  return { status, reason, message, observedGeneration: numberAt(condition, 'observedGeneration') };
}

/** The condition, if it has this status. */
export function conditionIf(live: unknown, type: string, status: 'True' | 'False'): Condition | undefined {
  const condition = conditionOf(live, type);
  return condition?.status === status ? condition : undefined;
}

/** Our summary, then the cause in the controller's words, if it gives one. */
export function explained(summary: string, cause: unknown): string {
  const words = textAt(cause, 'message') ?? textAt(cause, 'reason');
  return words ? `${summary}: ${words}` : summary;
}

/** A count in the status, which the server leaves out when it is zero. */
export const countOf = (live: unknown, field: string): number => numberAt(live, 'status', field) ?? 0;

/** How many the spec asks for. */
export const replicasOf = (live: unknown): number => numberAt(live, 'spec', 'replicas') ?? 1;

export const generationOf = (live: unknown): number => numberAt(live, 'metadata', 'generation') ?? 1;

/** Until a controller has seen this generation, the status describes an earlier one, its failure included. */
export function unobserved(live: unknown, seen = countOf(live, 'observedGeneration')): Readiness | undefined {
  const generation = generationOf(live);
  return seen < generation ? progressing(`its controller has not yet seen generation ${generation}`) : undefined;
}
