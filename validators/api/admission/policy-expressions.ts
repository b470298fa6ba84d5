/** The expressions of an admission policy or a webhook, each with its role. */
import type {
  MatchCondition,
  MutatingAdmissionPolicySpec,
  ValidatingAdmissionPolicySpec,
} from 'kubeshape/input/admissionregistration/v1';
import { referencesTo } from '../../cel/lexer.js';
import type { Expression, Role } from '../../core/cel.js';
import type { Report, Step } from '../../core/report.js';

type PolicySpec = Partial<ValidatingAdmissionPolicySpec & MutatingAdmissionPolicySpec>;

/** In the order of evaluation. */
function expressionsOf(spec: PolicySpec): Expression[] {
  const { matchConditions = [], variables = [], validations = [], auditAnnotations = [], mutations = [] } = spec;
  const one = (role: Role, source: string | undefined, ...where: Step[]): Expression[] =>
    source?.trim() ? [{ role, source, where }] : [];
  return [
    ...matchConditions.flatMap(({ expression }, i) => one('condition', expression, 'matchConditions', i, 'expression')),
    ...variables.map(
      ({ name, expression }, i): Expression => ({
        role: 'variable',
        source: expression,
        name,
        where: ['variables', i, 'expression'],
      }),
    ),
    ...validations.flatMap(({ expression, messageExpression }, i) => [
      ...one('validation', expression, 'validations', i, 'expression'),
      ...one('message', messageExpression, 'validations', i, 'messageExpression'),
    ]),
    ...auditAnnotations.flatMap(({ valueExpression }, i) =>
      one('audit', valueExpression, 'auditAnnotations', i, 'valueExpression'),
    ),
    ...mutations.flatMap((mutation, i) =>
      (['applyConfiguration', 'jsonPatch'] as const).flatMap((role) =>
        one(role, mutation[role]?.expression, 'mutations', i, role, 'expression'),
      ),
    ),
  ];
}

export function policyExpressionsAreSound(spec: PolicySpec, at: Report): void {
  const expressions = expressionsOf(spec);
  if (at.cel) at.cel().checkExpressions(expressions, at, !!spec.paramKind);
  else useWhatIsDeclared(expressions, !!spec.paramKind, at);
}

export function matchConditionsAreSound({ matchConditions }: { matchConditions?: MatchCondition[] }, at: Report): void {
  if (matchConditions?.length) at.cel?.().checkExpressions(expressionsOf({ matchConditions }), at);
}

/** What the tokens alone can tell. */
function useWhatIsDeclared(expressions: Expression[], hasParams: boolean, at: Report): void {
  const declared = new Set<string>();
  for (const { where, source, name } of expressions) {
    if (!hasParams && referencesTo('params', source).length > 0) {
      at.refuse(where, 'cel', 'can use params only when spec.paramKind is set');
    }
    const unknown = referencesTo('variables', source).find((one) => one && !declared.has(one));
    if (unknown) at.notFound(where, 'earlier variable', unknown, declared);
    if (name !== undefined) declared.add(name);
  }
}
