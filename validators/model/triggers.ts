/** Most objects have none of the fields that a choice is about. A compiled check sees that from their keys, and skips the choice. */
import type { Choice, State } from '../checks/choices.js';

/** A choice holds of an object that has `none`, `atMostOne` or `exactlyOne` of these fields. */
export interface Trigger {
  fields: readonly string[];
  spares: 'none' | 'atMostOne' | 'exactlyOne';
}

/** How many flags a small integer holds. */
export const BITS = 30;

const admitsAbsence = (state: State): boolean => state === false || (state !== true && state.includes(null));

export function triggerOf({
  if: premise = {},
  in: [step] = [],
  has = {},
  among = [],
  count,
  zeroIsUnset = [],
}: Choice): Trigger | undefined {
  const needed = Object.keys(premise).find((name) => !admitsAbsence(premise[name]!)) ?? step;
  if (needed !== undefined) return { fields: [needed], spares: 'none' };
  if (!count) return Object.values(has).every(admitsAbsence) ? { fields: Object.keys(has), spares: 'none' } : undefined;
  const isPlain = count === 'atMostOne' || !among.some((name) => zeroIsUnset.includes(name));
  return isPlain && Object.keys(has).length === 0
    ? { fields: among, spares: count === 'atMostOne' ? count : 'exactlyOne' }
    : undefined;
}

/** For a choice with `in`: fields of the inner object, if the choice holds whenever all of them are absent. */
export function innerFieldsOf({ has = {}, count }: Choice): string[] | undefined {
  return !count && Object.values(has).every(admitsAbsence) ? Object.keys(has) : undefined;
}
