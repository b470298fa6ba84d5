import type { Toleration } from 'kubeshape/input/core/v1';
import { type Choice, choiceRule } from '../../checks/choices.js';
import type { Report } from '../../core/report.js';
import { labelValue, qualifiedName } from '../../formats/names.js';
import { wholeNumber } from './formats.js';

export const tolerationChoices: Choice[] = [
  { if: { key: false }, has: { operator: ['Exists'] }, code: 'invalid' },
  { if: { value: true }, has: { operator: ['Equal', 'Gt', 'Lt', null] } },
  { if: { tolerationSeconds: true }, has: { effect: ['NoExecute'] }, code: 'invalid' },
];

export function valueSuitsOperator({ operator, value }: Toleration, at: Report): void {
  if (operator !== 'Gt' && operator !== 'Lt') {
    if (value && operator !== 'Exists') at.format('value', value, labelValue);
  } else if (at.enabled('TaintTolerationComparisonOperators')) {
    at.format('value', value ?? '', wholeNumber);
  }
}

/** Tolerations as JSON in an annotation, from before pods had a field for them. */
export function encodedTolerationsAreSound(json: string, at: Report): void {
  const tolerations = decoded(json);
  if (!tolerations) at.invalid([], 'must be a JSON list of tolerations');
  tolerations?.forEach((toleration, i) => at.in(i, toleration, decodedTolerationIsSound));
}

function decodedTolerationIsSound(toleration: Toleration, at: Report): void {
  const { key, operator, effect } = toleration;
  if (key) at.format('key', key, qualifiedName);
  const comparisons = at.enabled('TaintTolerationComparisonOperators') ? ['Gt', 'Lt'] : [];
  if (operator) at.oneOf('operator', operator, ['Equal', 'Exists', ...comparisons]);
  if (effect) at.oneOf('effect', effect, ['NoExecute', 'NoSchedule', 'PreferNoSchedule']);
  valueSuitsOperator(toleration, at);
  const zeroIsUnset = ['key', 'operator', 'value', 'effect'];
  for (const choice of tolerationChoices) choiceRule({ ...choice, zeroIsUnset })({ ...toleration }, at);
}

function decoded(json: string): Toleration[] | undefined {
  try {
    const items: unknown = JSON.parse(json) ?? [];
    const tolerations = Array.isArray(items) ? items.map(asToleration) : undefined;
    return tolerations?.every((toleration) => toleration !== undefined) ? tolerations : undefined;
  } catch {
    return undefined;
  }
}

/** Go's decoder ignores the case of names, nulls and the fields that it does not know. */
function asToleration(item: unknown): Toleration | undefined {
  if (typeof item !== 'object' || Array.isArray(item)) return undefined;
  const entries = Object.entries(item ?? {}).map(([name, value]) => [name.toLowerCase(), value ?? undefined]);
  const { key, operator, value, effect, tolerationseconds: tolerationSeconds } = Object.fromEntries(entries);
  const decodes = [key, operator, value, effect].every((text = '') => typeof text === 'string');
  return decodes && Number.isInteger(tolerationSeconds ?? 0)
    ? { key, operator, value, effect, tolerationSeconds }
    : undefined;
}
