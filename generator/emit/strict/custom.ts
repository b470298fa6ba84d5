/** What a type can say of a CRD's `oneOf`, `anyOf` and `not`, and of its CEL rules: which fields are set, and to what. */

import { Fault } from '../../../validators/cel/errors.js';
import { parse } from '../../../validators/cel/parser.js';
import { type Call, dottedName, type Expr, type Macro } from '../../../validators/cel/syntax.js';
import {
  type Definition,
  definitionOf,
  type Field,
  type Keywords,
  type Model,
  type Schema,
} from '../../../validators/model/schema.js';
import { countRule, type Rule } from './rules.js';
import { and, type Condition, count, is, not, or, UNKNOWN, valuesOf } from './table.js';

export function customRules(model: Model, owner: Definition): Rule[] {
  const ofCel = (owner.validations ?? []).map(({ rule, message }) => ({
    ...ofRule(owner, rule),
    says: (message ?? rule).trim().replace(/\s+/g, ' '),
  }));
  return [...ofJunctors(model, owner, owner.keywords), ...ofCel];
}

function ofJunctors(model: Model, owner: Definition, keywords: Keywords<Schema> = {}): Rule[] {
  const { allOf = [], anyOf, oneOf, not: barred } = keywords;
  const ruleOf = (branch: Schema): Rule => ofBranch(model, owner, branch);
  const counting = (how: 'atLeastOne' | 'exactlyOne', branches: Schema[]): Rule => {
    // Istio and others allow none of the fields by a branch that forbids them all.
    const named = branches.filter((branch) => !branch.keywords?.not || branch.keywords.required);
    const isOptional = how === 'exactlyOne' && named.length < branches.length;
    const { says } = countRule(isOptional ? 'atMostOne' : how, named.map(ruleOf));
    return { ...countRule(how, branches.map(ruleOf)), says };
  };
  return [
    ...(oneOf ? [counting('exactlyOne', oneOf)] : []),
    ...(anyOf ? [counting('atLeastOne', anyOf)] : []),
    ...(barred ? [{ ...not(ruleOf(barred)), says: `cannot have ${ruleOf(barred).says}` }] : []),
    ...allOf.flatMap((branch) => ofJunctors(model, owner, branch.keywords)),
  ];
}

/** That an object fits a branch, which goes by the fields that it requires. */
function ofBranch(model: Model, owner: Definition, branch: Schema): Rule {
  const { $ref } = branch.members?.[0] ?? branch;
  const inner = $ref ? definitionOf(model, $ref) : undefined;
  const {
    required = [],
    allOf = [],
    anyOf,
    oneOf,
    not: barred,
    ...others
  } = { ...branch.keywords, ...inner?.keywords };
  const saysMore =
    Object.keys(others).length > 0 || (inner ? inner.others || !inner.open : (branch.members ?? branch.type));
  const condition = and(
    ...required.map((name) => isGiven(owner, name)),
    ...Object.entries(inner?.properties ?? {}).map(([name, schema]) => ofProperty(owner, name, schema)),
    ...allOf.map((part) => ofBranch(model, owner, part)),
    ...ofJunctors(model, owner, { anyOf, oneOf, not: barred }),
    ...(saysMore ? [UNKNOWN] : []),
  );
  const names = required.length > 0 ? required : new Set(condition.tests.map(([name]) => name));
  return { ...condition, says: [...names].join(' with ') };
}

/** That a field is absent, or fits what a branch says of it. */
function ofProperty(owner: Definition, name: string, { keywords = {}, type, format, members }: Schema): Condition {
  const { enum: values, ...others } = keywords;
  const isAbsent = not(isGiven(owner, name));
  if (Object.keys(others).length > 0 || type || format || members) return or(isAbsent, UNKNOWN);
  return values ? or(isAbsent, isAmong(owner, name, values)) : and();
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
  if (expr.kind === 'macro' && expr.name === 'exists_one') {
    const conditions = trueItemsOf(owner, expr);
    return conditions ? count(1, 1, conditions) : UNKNOWN;
  }
  if (expr.kind !== 'call') return hasValue(owner, expr, [true]);
  const [first, second] = expr.operands as [Expr, Expr];
  const parts = (): [Condition, Condition, Condition] =>
    expr.operands.map((operand) => ofExpression(owner, operand)) as never;
  const choose = ([test, yes, no]: [Condition, Condition, Condition]): Condition =>
    or(and(test, yes), and(not(test), no));
  const counted = ofCount(owner, expr);
  if (counted) return counted;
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

const BOUNDS: Record<string, (n: number) => [least: number, most: number]> = {
  '_==_': (n) => [n, n],
  '_<=_': (n) => [0, n],
  '_<_': (n) => [0, n - 1],
  '_>=_': (n) => [n, Infinity],
  '_>_': (n) => [n + 1, Infinity],
};

/** A comparison of a number with how many conditions hold, which is how CEL says "exactly one of". */
function ofCount(owner: Definition, { name, operands: [left, right] }: Call): Condition | undefined {
  const limit = right && literalIn(right);
  const conditions = typeof limit === 'bigint' && Object.hasOwn(BOUNDS, name) && countedBy(owner, left!);
  return conditions ? count(...BOUNDS[name]!(Number(limit)), conditions) : undefined;
}

/** The conditions of `(a ? 1 : 0) + (b ? 1 : 0)`, or of `[a, b].filter(x, x).size()`. */
function countedBy(owner: Definition, expr: Expr): Condition[] | undefined {
  if (expr.kind !== 'call') return undefined;
  const [first, ...rest] = expr.operands;
  if (expr.name === '_+_') {
    const parts = expr.operands.map((operand) => countedBy(owner, operand));
    return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
  }
  if (expr.name === '_?_:_' && literalIn(rest[0]!) === 1n && literalIn(rest[1]!) === 0n)
    return [ofExpression(owner, first!)];
  const isSize = expr.name === 'size' || expr.name === '.size';
  return isSize && first?.kind === 'macro' && first.name === 'filter' ? trueItemsOf(owner, first) : undefined;
}

/** The items of a list literal, if a macro asks only whether each is true. */
function trueItemsOf(owner: Definition, { range, variables, filter, body }: Macro): Condition[] | undefined {
  const test = filter ?? body;
  const isComparison = test.kind === 'call' && test.name === '_==_' && literalIn(test.operands[1]!) === true;
  const isPlain = variables.length === 1 && dottedName(isComparison ? test.operands[0]! : test) === variables[0];
  const items = range.kind === 'list' && !range.items.some(({ optional }) => optional) && range.items;
  return isPlain && items ? items.map(({ value }) => ofExpression(owner, value)) : undefined;
}

const literalIn = (expr: Expr): unknown => (expr.kind === 'literal' ? expr.value : undefined);

/** That `self.field` is one of some values. */
function hasValue(owner: Definition, expr: Expr, values: unknown[]): Condition {
  const name = /^self\.(\w+)$/.exec(dottedName(expr) ?? '')?.[1];
  return name ? isAmong(owner, name, values) : UNKNOWN;
}

/** That a field, once it has its default, is one of some strings or booleans. */
function isAmong(owner: Definition, name: string, values: unknown[]): Condition {
  const field = fieldNamed(owner, name);
  const isOfItsType = (value: unknown): value is string | boolean => !!field && typeof value === field.type;
  if (!field || field.type === 'number' || !valuesOf(field) || !values.every(isOfItsType)) return UNKNOWN;
  return is(owner, name, values.includes(field.default as string) ? [...values, null] : values);
}
