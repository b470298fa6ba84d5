/** What the expressions of an admission policy may refer to. Their types are left to the server. */
import type {
  MutatingAdmissionPolicySpec,
  ValidatingAdmissionPolicySpec,
} from 'kubeshape/input/admissionregistration/v1';
import { referencesTo } from '../../cel/lexer.js';
import type { Report, Where } from '../../core/report.js';

type PolicySpec = Partial<ValidatingAdmissionPolicySpec & MutatingAdmissionPolicySpec>;

export function expressionsUseWhatIsDeclared(spec: PolicySpec, at: Report): void {
  const declared = new Set<string>();
  const check = (where: Where, expression = ''): void => {
    if (!spec.paramKind && referencesTo('params', expression).length > 0) {
      at.refuse(where, 'cel', 'can use params only when spec.paramKind is set');
    }
    const unknown = referencesTo('variables', expression).find((name) => name && !declared.has(name));
    if (unknown) at.notFound(where, 'earlier variable', unknown, declared);
  };
  // In the order of evaluation: each expression sees only the variables before it.
  spec.matchConditions?.forEach(({ expression }, i) => check(['matchConditions', i, 'expression'], expression));
  spec.variables?.forEach(({ name, expression }, i) => {
    check(['variables', i, 'expression'], expression);
    declared.add(name);
  });
  spec.validations?.forEach(({ expression, messageExpression }, i) => {
    check(['validations', i, 'expression'], expression);
    check(['validations', i, 'messageExpression'], messageExpression);
  });
  spec.auditAnnotations?.forEach(({ valueExpression }, i) => {
    check(['auditAnnotations', i, 'valueExpression'], valueExpression);
  });
  spec.mutations?.forEach(({ applyConfiguration, jsonPatch }, i) => {
    check(['mutations', i, 'applyConfiguration', 'expression'], applyConfiguration?.expression);
    check(['mutations', i, 'jsonPatch', 'expression'], jsonPatch?.expression);
  });
}
