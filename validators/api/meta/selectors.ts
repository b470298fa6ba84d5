import type { LabelSelector, LabelSelectorRequirement } from 'kubeshape/input/meta/v1';

type Labels = Readonly<Record<string, string>>;

export function selectsEverything({ matchLabels, matchExpressions }: LabelSelector): boolean {
  for (const _ in matchLabels) return false;
  return !matchExpressions?.length;
}

/** The first label key on which `labels` fail the selector, or nothing if it selects them. */
export function unmatchedKey(
  { matchLabels, matchExpressions }: LabelSelector,
  labels: Labels = {},
): string | undefined {
  for (const key in matchLabels) if (labels[key] !== matchLabels[key]) return key;
  return matchExpressions?.find((requirement) => !meets(requirement, labels))?.key;
}

function meets({ key, operator, values = [] }: LabelSelectorRequirement, labels: Labels): boolean {
  const present = Object.hasOwn(labels, key);
  if (operator === 'In') return values.length === 0 || (present && values.includes(labels[key]!));
  if (operator === 'NotIn') return !present || !values.includes(labels[key]!);
  // An ill-formed requirement is reported where it stands, not once more as a mismatch.
  return operator === 'Exists' ? present : operator !== 'DoesNotExist' || !present;
}
