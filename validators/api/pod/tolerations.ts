import type { Toleration } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { labelValue, qualifiedName } from '../../formats/names.js';

export function tolerationIsSound(toleration: Toleration, at: Report): void {
  const { key, operator, value, effect, tolerationSeconds } = toleration;
  if (operator === 'Exists') {
    if (value) at.invalid('operator', 'cannot be Exists when there is a value');
  } else {
    if (!key) at.invalid('operator', 'must be Exists when there is no key');
    if (value) at.format('value', value, labelValue);
  }
  if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
    at.invalid('effect', 'must be NoExecute when tolerationSeconds is set');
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
  if (operator) at.oneOf('operator', operator, ['Equal', 'Exists']);
  if (effect) at.oneOf('effect', effect, ['NoExecute', 'NoSchedule', 'PreferNoSchedule']);
  tolerationIsSound(toleration, at);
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
