import type { NodeSelector, NodeSelectorRequirement, NodeSelectorTerm } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { dnsSubdomain, labelValue } from '../../formats/names.js';

export function nodeTermIsSound({ matchFields }: NodeSelectorTerm, at: Report): void {
  at.each('matchFields', matchFields, fieldNamesOneNode);
}

export function comparisonHasOneValue({ operator, values = [] }: NodeSelectorRequirement, at: Report): void {
  if ((operator === 'Gt' || operator === 'Lt') && values.length > 1) {
    at.invalid('values', `must have exactly one item when operator is ${operator}`);
  }
}

function fieldNamesOneNode({ key, values = [] }: NodeSelectorRequirement, at: Report): void {
  if (values.length > 1) at.invalid('values', 'must have exactly one item in matchFields');
  else if (key === 'metadata.name' && values.length > 0) at.format(['values', 0], values[0]!, dnsSubdomain);
}

/** Not asked of preferred terms. */
export function requiredTermsHaveLabelValues({ nodeSelectorTerms }: NodeSelector, at: Report): void {
  if (at.minor >= 33) at.each('nodeSelectorTerms', nodeSelectorTerms, termHasLabelValues);
}

function termHasLabelValues({ matchExpressions }: NodeSelectorTerm, at: Report): void {
  matchExpressions?.forEach(({ values }, i) => {
    values?.forEach((value, k) => at.format(['matchExpressions', i, 'values', k], value, labelValue));
  });
}
