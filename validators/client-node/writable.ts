import { toIssue } from '../core/findings.js';
import { type PathKey, UsageError } from '../core/issue.js';
import { isObject } from '../core/values.js';
import { ExactDate } from './times.js';

/** Well within the stack, and far beyond any real object. */
const DEEPEST = 1000;

/** Throws a `UsageError` that names the place of a cycle or an invalid `Date`, which JSON cannot carry. */
export function expectWritable(root: unknown): void {
  const steps: PathKey[] = [];
  const holders = new Set<unknown>();
  const refuse = (message: string): never => {
    throw new UsageError(`${toIssue({ steps, code: 'type', message }).field} ${message}`);
  };
  const visit = (value: unknown): void => {
    if (value instanceof Date && !(value instanceof ExactDate) && Number.isNaN(value.getTime()))
      refuse('is an invalid Date');
    if (!Array.isArray(value) && !isObject(value)) return;
    if (holders.has(value)) refuse('contains itself');
    if (steps.length > DEEPEST) throw new UsageError(`the object is nested more than ${DEEPEST} levels deep`);
    holders.add(value);
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      steps.push(key);
      visit(member);
      steps.pop();
    }
    holders.delete(value);
  };
  visit(root);
}
