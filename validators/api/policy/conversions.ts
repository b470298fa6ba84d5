import type { Conversion } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';

export const POLICY: Conversion[] = [
  {
    kinds: ['PodDisruptionBudget'],
    from: ['policy/v1beta1'],
    to: ['policy/v1'],
    convert: (budget) => budget.each('spec.selector').forEach(keepSelection),
    revert(budget) {
      for (const selector of budget.each('spec.selector')) {
        if (isEmpty(selector)) selector.set('', onAbsentLabel('DoesNotExist'));
        else if (asksOnly(selector, 'Exists')) selector.set('', {});
      }
    },
  },
];

/** An empty selector matches no pod in v1beta1, and every pod in v1. The server says either by a label that no pod has. */
const ABSENT_LABEL = 'pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match';

const onAbsentLabel = (operator: string): unknown => ({ matchExpressions: [{ key: ABSENT_LABEL, operator }] });

const isEmpty = (selector: Draft): boolean => selector.keys().every((key) => selector.keys([key]).length === 0);

function asksOnly(selector: Draft, operator: string): boolean {
  const [first, ...others] = selector.each('matchExpressions[]');
  const isAlone = others.length === 0 && selector.keys('matchLabels').length === 0;
  return isAlone && first?.get('key') === ABSENT_LABEL && first.get('operator') === operator;
}

function keepSelection(selector: Draft): void {
  if (asksOnly(selector, 'DoesNotExist')) return void selector.set('', {});
  // A field of another name or type is a fault that must not be written over.
  const isKnown = (key: unknown): boolean => key === 'matchLabels' || key === 'matchExpressions';
  if (
    !isEmpty(selector) ||
    !selector.keys().every((key) => isKnown(key) && typeof (selector.get([key]) ?? {}) === 'object')
  )
    return;
  selector.set('', onAbsentLabel('Exists'));
  selector.warn(
    '',
    'suspicious',
    'was empty and matched no pod, so it now asks for a label that no pod has; in policy/v1, {} would match every pod',
  );
}
