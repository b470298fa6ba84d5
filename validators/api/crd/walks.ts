/** Applies a rule to the children of a schema, each at its place. */

import { entry, type Report, type Rule } from '../../core/report.js';
import { itemsOf, type Schema, valuesOf } from './members.js';

type SchemaRule<C> = (schema: Schema, at: Report, context: C) => void;

export function eachProperty({ properties }: Schema, at: Report, rule: SchemaRule<string>): void {
  if (!properties) return;
  at.in('properties', properties, (_, at) => {
    for (const name in properties) at.in(entry(name), properties[name], rule, name);
  });
}

export function eachJunctor<C>(schema: Schema, at: Report, rule: SchemaRule<C>, context: C): void {
  at.each('allOf', schema.allOf, rule, context);
  at.each('anyOf', schema.anyOf, rule, context);
  at.each('oneOf', schema.oneOf, rule, context);
  at.in('not', schema.not, rule, context);
}

/** The schemas of a value's members: its items, its properties, or the values of a map. */
export function eachMember(schema: Schema, at: Report, rule: Rule<Schema>): void {
  at.in('items', itemsOf(schema), rule);
  at.in('additionalProperties', valuesOf(schema), rule);
  eachProperty(schema, at, rule);
}
