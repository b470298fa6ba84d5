/** What a CRD's `x-kubernetes-validations` must be. */
import type { ValidationRule } from 'kubeshape/input/apiextensions/v1';
import { readsOldSelf } from '../../cel/lexer.js';
import type { Report } from '../../core/report.js';
import { nodeOfPart } from '../../model/custom-nodes.js';
import { expressionParses } from '../meta/expressions.js';
import { itemsOf, RESOURCE_FIELDS, type Schema, somePart, valuesOf } from './members.js';
import { fieldPathFault } from './paths.js';
import { eachMember } from './walks.js';

export function validationRuleIsUsable(validation: ValidationRule, at: Report): void {
  const { rule, message, messageExpression, optionalOldSelf } = validation;
  at.in('rule', rule, expressionParses);
  at.in('messageExpression', messageExpression, expressionParses);
  if (!message && /[\n\r]/.test(rule.trim())) at.required('message', 'when the rule has several lines');
  if (optionalOldSelf !== undefined && rule && !readsOldSelf(rule)) {
    at.invalid('optionalOldSelf', 'can be set only when the rule uses oldSelf');
  }
}

export function validationsFitSchema(schema: Schema, at: Report): void {
  const validations = schema['x-kubernetes-validations'];
  if (!validations?.length) return;
  at.each('x-kubernetes-validations', validations, ({ fieldPath }, at) => {
    const fault = fieldPath && fieldPathFault(schema, fieldPath);
    if (fault) at.invalid('fieldPath', fault);
  });
  if (isUntyped(schema)) {
    at.invalid('x-kubernetes-validations', 'needs a value with a type, in its items and map values too');
  }
}

export function rulesAreTypedAndBounded(root: Schema, at: Report): void {
  if (!at.cel || !hasRules(root)) return;
  at.cel().checkRules(nodeOfPart({ ...seenByRules(root), 'x-kubernetes-embedded-resource': true }), at);
}

const hasRules = (schema: Schema): boolean => somePart(schema, (part) => part['x-kubernetes-validations']);

/** A schema less the fields that no rule can reach. In a large CRD that is nearly all of them. */
function seenByRules(schema: Schema): Schema {
  if (schema['x-kubernetes-validations']) return schema;
  const [{ properties }, items, values] = [schema, itemsOf(schema), valuesOf(schema)];
  const fields = Object.entries(properties ?? {}).flatMap(([key, field]): [string, Schema][] => {
    if (RESOURCE_FIELDS.includes(key)) return [[key, field]];
    return hasRules(field) ? [[key, seenByRules(field)]] : [];
  });
  return {
    ...schema,
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(items && { items: seenByRules(items) }),
    ...(values && { additionalProperties: seenByRules(values) }),
  };
}

function isUntyped(schema: Schema | undefined): boolean {
  if (!schema || schema['x-kubernetes-int-or-string']) return false;
  if (!schema.type) return schema['x-kubernetes-preserve-unknown-fields'] === true;
  return schema.type === 'array' ? isUntyped(itemsOf(schema)) : schema.type === 'object' && isUntyped(valuesOf(schema));
}

/** Only keys tell which item of the old list an item of the new one follows. */
export function transitionRulesFindOldValues(schema: Schema, at: Report): void {
  const unkeyed = schema.items && schema['x-kubernetes-list-type'] !== 'map';
  if (unkeyed) at.in('items', itemsOf(schema), hasNoTransitionRule);
  else eachMember(schema, at, transitionRulesFindOldValues);
}

function hasNoTransitionRule(schema: Schema, at: Report): void {
  at.each('x-kubernetes-validations', schema['x-kubernetes-validations'], ({ rule }, at) => {
    if (readsOldSelf(rule)) {
      at.invalid('rule', 'can use oldSelf within a list only if its x-kubernetes-list-type is map');
    }
  });
  eachMember(schema, at, hasNoTransitionRule);
}
