import type { NodeSelector, NodeSelectorRequirement, NodeSelectorTerm } from 'kubeshape/input/core/v1';
import type { LabelSelectorRequirement } from 'kubeshape/input/meta/v1';
import type { Report } from '../../core/report.js';
import { dnsSubdomain, labelValue } from '../../formats/names.js';
import { requirementHasFittingValues } from '../meta/selectors.js';

export function nodeTermIsSound({ matchExpressions, matchFields }: NodeSelectorTerm, at: Report): void {
  at.each('matchExpressions', matchExpressions, expressionHasFittingValues);
  at.each('matchFields', matchFields, fieldNamesOneNode);
}

function expressionHasFittingValues(requirement: NodeSelectorRequirement, at: Report): void {
  const { operator, values } = requirement;
  if (operator !== 'Gt' && operator !== 'Lt') requirementHasFittingValues(requirement as LabelSelectorRequirement, at);
  else if (values?.length !== 1) at.invalid('values', `must have exactly one item when the operator is ${operator}`);
}

function fieldNamesOneNode({ key, operator, values }: NodeSelectorRequirement, at: Report): void {
  const isName = at.oneOf('key', key, ['metadata.name']);
  if (!at.oneOf('operator', operator, ['In', 'NotIn'])) return;
  if (values?.length !== 1) at.invalid('values', 'must have exactly one item in matchFields');
  else if (isName) at.format(['values', 0], values[0]!, dnsSubdomain);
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
