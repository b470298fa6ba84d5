/** Puts together the check of a node. Only the loop over an object's fields is left to a back end: ajv, or `objectOf`. */

import * as checks from '../checks/index.js';
import { type Limits, WHEN, type When } from '../core/limits.js';
import type { Rule } from '../core/report.js';
import type { Check } from '../core/run.js';
import { withKeywords } from './keywords.js';
import { DEFINITION, type DefinitionFacts, isIntact, type Node, targetOf, type View, viewOf } from './node.js';
import type { AnyRule } from './schema.js';
import { withDefaults } from './walk.js';

/** How checks reach each other, and what lies outside the model. */
export interface Linker {
  /** Calls a factory of checks or rules. A linker that prints code notes the call. */
  make<A extends unknown[], R extends object>(this: void, factory: (...args: A) => R, ...args: A): R;
  /** The check of an object, by its `planOf`. */
  objectCheck(struct: Node): Check;
  /** The rules that an object has by being a resource. */
  resourceRules(struct: Node): AnyRule[];
}

const BY_FORMAT = {
  int32: checks.int32,
  int64: checks.int64,
  byte: checks.bytes,
  'date-time': checks.time,
  'micro-time': checks.microTime,
  quantity: checks.quantity,
  'int-or-string': checks.intOrString,
  'int64-or-string': checks.int64OrString,
};

/** The check of a value in the place that the node stands for. */
export function checkOf(node: Node, linker: Linker, owner?: DefinitionFacts): Check {
  const { make } = linker;
  const { gate, releases, uncheckedIn, discarded, neverNull, custom } = viewOf(node);
  let check = checkOfValue(discarded ?? node, linker);
  if (neverNull) check = make(checks.neverNull, check);
  if (uncheckedIn) check = make(checks.unchecked, check, uncheckedIn);
  if (discarded) check = make(owner?.shape === 'patch' ? checks.forSubresource : checks.discarded, check);
  if (discarded && custom) check = make(checks.keysOnly, check);
  // A reply may come from a server that is newer, or has other gates, than the target.
  if (owner?.shape === 'output') return check;
  if (gate) check = make(checks.gated, check, gate);
  return releases ? make(checks.released, check, releases) : check;
}

function checkOfValue(node: Node, linker: Linker): Check {
  const { make } = linker;
  const view = viewOf(node);
  const { type, format, zeroIsUnset, limits = [], mergeKeys } = view;
  let check = checkOfType(node, linker);
  const encoding = format === 'quantity' ? 'quantity' : format === 'byte' ? 'base64' : undefined;
  const reading = encoding ?? (zeroIsUnset && type === 'string' ? 'emptyIsUnset' : undefined);
  const [first, ...others] = combined(limits);
  if (first) check = make(checks.limited, check, others.length > 0 ? [first, ...others] : first, reading);
  if (mergeKeys) check = make(view.warnsOfRepeats ? checks.keyed : checks.merged, check, mergeKeys);
  if (view.mergesEntries) check = make(checks.mergedEntries, check);
  if (view.nullable) check = make(checks.nullable, check);
  return withKeywords(check, node, (branch) => checkOfValue(branch, linker));
}

function checkOfType(node: Node, linker: Linker): Check {
  const { make } = linker;
  const view = viewOf(node);
  const { type, format, struct, items, values, anyOf, members } = view;
  const inner = (member: Node): Check => checkOfValue(member, linker);
  const byType = (nodes: Node[]): Record<string, Check> =>
    Object.fromEntries(nodes.map((member) => [viewOf(member).type ?? 'object', inner(member)]));
  const zero = (member: Node): checks.Zero | undefined =>
    view.custom ? undefined : (zeroOf(viewOf(member)) ?? (viewOf(member).enum ? '' : undefined));

  if (struct && targetOf(node)) return make(checks.recursion, linker.objectCheck(struct));
  if (struct) return linker.objectCheck(struct);
  if (items) return make(checks.listOf, inner(items), zero(items));
  if (values) return make(checks.mapOf, inner(values), zero(values));
  if (view.enum && type === 'string' && !format) return make(checks.enumOf, view.enum as string[], view.zeroIsUnset);
  if (view.enum) return make(checks.literalOf, view.enum);
  if (format) return format === 'quantity' && type === 'string' ? checks.quantityString : BY_FORMAT[format];
  if (anyOf) return make(checks.unionOf, byType(anyOf));
  if (type === 'string' || type === 'boolean' || type === 'number') return checks[type];
  if (members) return make(checks.jsonWith, byType(members));
  return view.fieldless ? checks.fieldless : checks.json;
}

/** The JSON that decodes to Go's zero value, or `null` where the type has none. */
function zeroOf({ type, format, anyOf, enum: values }: View): checks.Zero {
  if (format === 'quantity') return '0';
  if (format?.endsWith('or-string') || type === 'integer' || type === 'number') return 0;
  if (type === 'string') return values || format?.endsWith('time') ? null : '';
  if (type === 'boolean') return false;
  return type === 'array' ? [] : anyOf || type === 'object' ? {} : null;
}

/** Joins limits that hold in the same releases, which keeps the generated code short. */
function combined(all: Limits[]): Limits[] {
  const joined: Limits[] = [];
  for (const limits of all) {
    const clashes = (other: Limits): boolean =>
      Object.keys(limits).some((key) => !WHEN.includes(key as keyof When) && key in other);
    const i = joined.findIndex((other) => WHEN.every((key) => other[key] === limits[key]) && !clashes(other));
    if (i < 0) joined.push(limits);
    else joined[i] = { ...joined[i], ...limits };
  }
  return joined;
}

/** All that the check of one of our objects does. `checkOfField` serves the fields that a user has put in. */
export function planOf(struct: Node, linker: Linker, checkOfField = checkOf): checks.Plan {
  const { properties = {}, required = [], additionalProperties: others } = struct;
  const definition = viewOf(struct).definition!;
  const fields = Object.entries(properties).map(([name, node]): [string, Check] => [
    name,
    checkOfField(node, linker, definition),
  ]);
  const [needed, isWhole] = [new Set(required), isIntact(struct)];
  const expected = fields.flatMap(([name]): checks.Expected[] => {
    const view = viewOf(properties[name]!);
    // An item of a List has no apiVersion or kind, so asking for them is left to the validator.
    const isIdentity = definition.kind && (name === 'apiVersion' || name === 'kind');
    if (isIdentity || !(needed.has(name) || (view.requiredIn && isWhole))) return [];
    const zero = view.filled && view.default !== undefined ? (view.default as checks.Zero) : zeroOf(view);
    const demand = view.requiredIn ?? !view.filled;
    // The usual values are left to their defaults, for the sake of the bundle.
    return [demand !== true ? [name, zero, demand] : zero === '' ? [name] : [name, zero]];
  });
  const choices = new Map(
    definition.choices?.map((choice) => [
      linker.make(checks.choiceRule, choice, definition.shape === 'patch' || !isWhole || undefined),
      choice,
    ]),
  );
  const anything = definition.shape === 'output' ? undefined : linker.make(checks.nullable, checks.json);
  return {
    fields: Object.fromEntries(fields),
    expected,
    other: others !== false && (typeof others === 'object' ? checkOfField(others, linker) : anything),
    choices,
    rules: [...rulesOf(struct, [...choices.keys()], linker), ...defaultsHold(struct, fields)] as Rule<unknown>[],
    isPatch: definition.shape === 'patch',
  };
}

function rulesOf(struct: Node, chosen: AnyRule[], linker: Linker): AnyRule[] {
  const { invariants = [], rules = [], outline } = struct[DEFINITION]!;
  const ofResource = linker.resourceRules(struct);
  if (isIntact(struct)) return [...ofResource, ...chosen, ...invariants, ...rules];
  return [
    checks.asFarAsItGoes([...ofResource, ...chosen, ...invariants], []),
    checks.asFarAsItGoes(rules, outline.slice(1) as string[]),
  ];
}

/** A CRD's defaults are valid as written, but one that is an object may not be once its own defaults are in. */
function defaultsHold({ properties = {}, [DEFINITION]: definition }: Node, fields: [string, Check][]): AnyRule[] {
  if (!definition?.custom || definition.shape !== 'input') return [];
  return fields.flatMap(([name, check]) => {
    const fallback = withDefaults(undefined, properties[name]!);
    return fallback === undefined || fallback === viewOf(properties[name]!).default
      ? []
      : checks.defaultHolds(name, fallback, check);
  });
}
