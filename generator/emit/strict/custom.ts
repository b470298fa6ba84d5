/** What a type can say of a CRD's `oneOf`, `anyOf` and `not`, and of its CEL rules: which fields are set, and to what. */

import { Fault } from '../../../validators/cel/errors.js';
import { parse } from '../../../validators/cel/parser.js';
import { dottedName, type Expr } from '../../../validators/cel/syntax.js';
import type { Definition, Field, Schema } from '../../../validators/model/schema.js';
import { and, type Condition, is, not, or, UNKNOWN, type Variants } from './variants.js';

export function customVariants(owner: Definition): Variants[] {
  const { allOf = [], anyOf, oneOf, not: barred } = owner.keywords ?? {};
  const fits = (branch: Schema): Condition => ofBranch(owner, branch);
  const conditions = [
    ...allOf.map(fits),
    anyOf && or(...anyOf.map(fits)),
    oneOf && or(...oneOf.map((one) => and(...oneOf.map((other) => (other === one ? fits(one) : not(fits(other))))))),
    barred && not(fits(barred)),
    ...(owner.validations ?? []).map(({ rule }) => ofRule(owner, rule)),
  ];
  return conditions.flatMap((condition) => (condition ? [condition[0]] : []));
}

/** A field that is defaulted, or may be `null`, is there for the server where it is not for the type. */
function isGiven(owner: Definition, name: string): Condition {
  const field = fieldNamed(owner, name);
  return field && field.default === undefined ? is(owner, name, true) : UNKNOWN;
}

function fieldNamed({ properties }: Definition, name: string): Field | undefined {
  const field = Object.hasOwn(properties, name) ? properties[name] : undefined;
  return field?.nullable || field?.discarded ? undefined : field;
}

function ofBranch(owner: Definition, { keywords: { required = [], ...others } = {}, ...type }: Schema): Condition {
  const saysMore = Object.keys(others).length > 0 || !!(type.members ?? type.$ref ?? type.type);
  return and(...required.map((name) => isGiven(owner, name)), ...(saysMore ? [UNKNOWN] : []));
}

function ofRule(owner: Definition, rule: string): Condition {
  try {
    // A create is not held to a rule about changes.
    return rule.includes('oldSelf') ? UNKNOWN : ofExpression(owner, parse(rule));
  } catch (error) {
    if (error instanceof Fault) return UNKNOWN;
    throw error;
  }
}

function ofExpression(owner: Definition, expr: Expr): Condition {
  if (expr.kind === 'literal' && typeof expr.value === 'boolean') return expr.value ? and() : or();
  if (expr.kind === 'select' && expr.mode === 'has' && dottedName(expr.operand) === 'self')
    return isGiven(owner, expr.field);
  if (expr.kind !== 'call') return hasValue(owner, expr, [true]);
  const [first, second] = expr.operands as [Expr, Expr];
  const parts = (): [Condition, Condition, Condition] =>
    expr.operands.map((operand) => ofExpression(owner, operand)) as never;
  const choose = ([test, yes, no]: [Condition, Condition, Condition]): Condition =>
    or(and(test, yes), and(not(test), no));
  switch (expr.name) {
    case '!_':
      return not(parts()[0]);
    case '_&&_':
      return and(...parts());
    case '_||_':
      return or(...parts());
    case '_?_:_':
      return choose(parts());
    case '@in':
      return second.kind === 'list'
        ? hasValue(
            owner,
            first,
            second.items.map(({ value }) => literalIn(value)),
          )
        : UNKNOWN;
    case '_==_':
    case '_!=_': {
      const [a, b] = parts();
      const equal = second.kind === 'literal' ? hasValue(owner, first, [literalIn(second)]) : choose([a, b, not(b)]);
      return expr.name === '_==_' ? equal : not(equal);
    }
    default:
      return UNKNOWN;
  }
}

const literalIn = (expr: Expr): unknown => (expr.kind === 'literal' ? expr.value : undefined);

/** That `self.field` is one of some strings or booleans. */
function hasValue(owner: Definition, expr: Expr, values: unknown[]): Condition {
  const name = /^self\.(\w+)$/.exec(dottedName(expr) ?? '')?.[1];
  const field = name && fieldNamed(owner, name);
  const isOfItsType = (value: unknown): value is string | boolean => !!field && typeof value === field.type;
  if (!field || field.type === 'number' || !values.every(isOfItsType)) return UNKNOWN;
  return is(owner, name, values.includes(field.default as string) ? [...values, null] : values);
}
