/** The usual choices, in short. */
import type { Choice, Pattern } from '../../checks/choices.js';

export const atMostOne = (...among: string[]): Choice => ({ among, count: 'atMostOne' });

export const exactlyOne = (...among: string[]): Choice => ({ among, count: 'exactlyOne' });

export const atLeastOne = (...among: string[]): Choice => ({ among, count: 'atLeastOne' });

/** As `atLeastOne`, where the first field is the usual one, and so is the one that is reported missing. */
export const requiredUnless = (usual: string, other: string): Choice => ({
  unless: { [other]: true },
  has: { [usual]: true },
});

/** These fields can be set only beside `needed`. */
export const onlyWith = (needed: string, ...fields: string[]): Choice => ({
  unless: { [needed]: true },
  has: unset(...fields),
});

export const unset = (...fields: string[]): Pattern => Object.fromEntries(fields.map((field) => [field, false]));

/** For some values of the field `tag`, the member that is set exactly when it has that value. */
export function tagged(tag: string, members: Record<string, string>): Choice[] {
  return Object.entries(members).flatMap(([value, member]) => [
    { if: { [tag]: [value] }, has: { [member]: true } },
    { unless: { [tag]: [value] }, has: { [member]: false } },
  ]);
}

/** Of a requirement in a selector. */
export const valuesFitOperator: Choice[] = [
  { if: { operator: ['In', 'NotIn'] }, has: { values: true } },
  { if: { operator: ['DoesNotExist', 'Exists'] }, has: { values: false } },
];
