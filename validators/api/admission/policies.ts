import type {
  AuditAnnotation,
  MatchResources,
  MutatingAdmissionPolicyBindingSpec,
  MutatingAdmissionPolicySpec,
  ValidatingAdmissionPolicyBindingSpec,
  Validation,
} from 'kubeshape/input/admissionregistration/v1';
import { byteLength } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { expressionParses } from '../meta/expressions.js';

const LONGEST_AUDIT_EXPRESSION = 5 * 1024;

export function expressionsParse({ expression, messageExpression }: Partial<Validation>, at: Report): void {
  at.in('expression', expression, expressionParses);
  at.in('messageExpression', messageExpression, expressionParses);
}

export function auditExpressionParses({ valueExpression }: AuditAnnotation, at: Report): void {
  if (byteLength(valueExpression.trim()) > LONGEST_AUDIT_EXPRESSION) {
    at.refuse('valueExpression', 'too-long', `must be at most ${LONGEST_AUDIT_EXPRESSION} bytes long`);
  } else {
    at.in('valueExpression', valueExpression, expressionParses);
  }
}

export function bindingDeniesOrWarns(spec: Partial<ValidatingAdmissionPolicyBindingSpec>, at: Report): void {
  if (spec.validationActions?.includes('Deny') && spec.validationActions.includes('Warn')) {
    at.invalid('validationActions', 'cannot have both Deny and Warn');
  }
}

export function deletionsAreNotMutated(
  spec: Partial<MutatingAdmissionPolicySpec & MutatingAdmissionPolicyBindingSpec>,
  at: Report,
): void {
  at.in('matchConstraints', spec.matchConstraints, matchesNoDeletion);
  at.in('matchResources', spec.matchResources, matchesNoDeletion);
}

function matchesNoDeletion({ resourceRules }: MatchResources, at: Report): void {
  at.each('resourceRules', resourceRules, ({ operations }, at) => {
    const i = operations?.indexOf('DELETE') ?? -1;
    if (i >= 0) at.invalid(['operations', i], 'cannot be DELETE, since a deletion has no object to mutate');
  });
}
