/** What the catalog, the corrections or a CRD state of each type. lower.ts makes TypeBox nodes of it. */

import type { CustomResourceSubresourceScale, ValidationRule } from 'kubeshape/input/apiextensions/v1';
import type { Choice } from '../checks/choices.js';
import type { Shape } from '../core/any-kind.js';
import type { Format } from '../core/format.js';
import type { GateName } from '../core/gates.js';
import type { KindFacts } from '../core/kind-facts.js';
import type { Limits, Span, When } from '../core/limits.js';
import type { Rule } from '../core/report.js';

export type { Shape };
export const SHAPES: readonly Shape[] = ['input', 'patch', 'output'];

export type Literal = string | number | boolean;

export type ScalarFormat =
  'int32' | 'int64' | 'byte' | 'date-time' | 'micro-time' | 'quantity' | 'int-or-string' | 'int64-or-string';

/** A value. One with no `type`, `format`, `$ref` or `anyOf` is any JSON. */
export interface Schema {
  type?: 'string' | 'boolean' | 'integer' | 'number' | 'array' | 'object';
  format?: ScalarFormat;
  /** The id of a definition: `apps/v1.DeploymentSpec`. */
  $ref?: string;
  /** In a shaped schema, the shape in which `$ref` is meant. */
  shape?: Shape;
  /** `$ref` names a kind that is an item of its List, and so needs no `apiVersion` or `kind`. */
  listed?: true;
  items?: Schema;
  additionalProperties?: Schema;
  /** Alternatives, each of another JSON type. */
  anyOf?: Schema[];
  enum?: readonly Literal[];
  /** `enum` only suggests: other values are allowed. In a reply that is so unless this is `false`. */
  open?: boolean;
  nullable?: true;
  /** The fields that identify an item of this list to server-side apply; none, if the items identify themselves. */
  listKeys?: readonly string[];
  /** Where they are checked, `listKeys` with the default of each, or `null` where it has none. */
  mergeKeys?: [name: string, fallback: unknown][];
  /** A create takes two items with the same keys, though an apply does not. */
  warnsOfRepeats?: true;
  /** In the patch shape, a map that is merged entry by entry. */
  mergesEntries?: true;
  /** How a strategic merge patch treats it: merged by a key, or as a set (`''`), and whether `$retainKeys` applies. */
  patchKey?: string;
  retainsKeys?: true;
  /** A strategic merge patch replaces this object whole. */
  patchReplaces?: true;
  /** Server-side apply replaces the value whole; or with `false` it does not, whatever its type says. */
  atomic?: boolean;
  limits?: Limits[];
  /** What the server puts in the place of an absent field. */
  default?: unknown;
  /** A `null` item or entry stands for `default`. */
  nullIsDefault?: true;
  /** It comes from a CustomResourceDefinition, so no Go type stands behind it. */
  custom?: true;
  keywords?: Keywords<Schema>;
  validations?: ValidationRule[];
  /** Of a value that states no type: what it must be if it is an object, or if it is a list. */
  members?: Schema[];
  /** Of a value that states no type: the server knows no field in it, at any depth. */
  fieldless?: true;
}

/** What a CRD asks of a value beyond its structure, in the CRD's own words. `S` is a schema. */
export interface Keywords<S> {
  pattern?: string;
  format?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  /** Where it is more than a choice of scalars, which is part of the structure. */
  enum?: unknown[];
  /** The required fields that are no part of the structure. */
  required?: string[];
  /** No two items have the same `listKeys`. */
  unique?: true;
  allOf?: S[];
  anyOf?: S[];
  oneOf?: S[];
  not?: S;
}

/**
 * - `optional`: may be absent.
 * - `filled`: the type asks for it, but the server reads its absence as Go's zero value, so the validator fills that in.
 * - `required`: the server cannot do without it.
 */
export type Presence = 'optional' | 'filled' | 'required';

export interface Field extends Schema {
  presence: Presence;
  description?: string | undefined;
  /** The releases that have the field, where they are fewer than those that have its definition. */
  releases?: Span;
  /** The releases that cannot do without a field that is optional in others. */
  requiredIn?: When;
  /** Go cannot tell its zero value from its absence. */
  zeroIsUnset?: true;
  /** Every reply has it; or with `false`, a reply may lack it though a create may not. */
  written?: boolean;
  /** The releases in which Go writes it even when it has no value. */
  writtenIn?: Span;
  /** A reply may have `null` for it. */
  writesNull?: true;
  /** In the patch shape: `null` would empty a field that no object can do without. */
  neverNull?: true;
  gate?: GateName;
  /** The releases that decode the value and check nothing else in it. */
  uncheckedIn?: When;
  /** On these servers an update cannot change it. */
  immutable?: When;
  /** It holds objects of any kind, so the types around it have a parameter for theirs. */
  generic?: true;
  /** The server decodes it and throws it away, as it does a `status`. */
  discarded?: true;
}

/** A rule for a type that the model knows only by name. */
export type AnyRule = Rule<never>;

export interface Kind extends KindFacts {
  /** It may be cluster-scoped, whatever `namespaced` says. */
  anyScope?: true;
  /** It has a `status` subresource. */
  hasStatus?: true;
  /** What its name must be. Absent for a kind that has no name, or whose rules are not written. */
  name?: Format;
  /** The server makes up a name for an object that has none. */
  namesItself?: true;
}

export interface Definition extends Pick<Schema, 'custom' | 'keywords' | 'validations'> {
  id: string;
  /** The upstream definition of which this is a variant of our own. */
  origin?: string;
  description?: string | undefined;
  properties: Record<string, Field>;
  /** Fields that are not listed are allowed. */
  open?: true;
  atomic?: true;
  releases: Span;
  /** Rules for a whole value. */
  rules: AnyRule[];
  /** Rules that hold of any part of a value, and so of a patch too. */
  invariants: AnyRule[];
  /** Rules that run only where no built-in type holds the value, and so nothing knows more of its place. */
  alone?: AnyRule[];
  choices?: Choice[];
  kind?: Kind;
  /** What the fields that are not listed must be, if it is `open`. */
  others?: Schema;
  /** It is a whole resource inside a custom one. */
  embedded?: true;
  /** Of a custom kind or an embedded resource: its `apiVersion`, `kind` and `metadata`, as the CRD declares them. */
  identity?: Schema;
  scale?: CustomResourceSubresourceScale;
  /** The names of the other places in which a CRD repeats it. */
  otherNames?: string[];
  /** Only checks use it, so it has no type and no name. */
  hidden?: true;
  /** The only shape in which it is used. */
  only?: Shape;
}

/** Definitions by id. */
export type Model = Map<string, Definition>;

/** `apps/v1` of `apps/v1.Deployment` */
export const moduleOf = (id: string): string => id.slice(0, id.lastIndexOf('.'));

/** `Deployment` of `apps/v1.Deployment` */
export const nameOf = (id: string): string => id.slice(id.lastIndexOf('.') + 1);

/** Matches the ids of a pattern with `*` and `{a,b}`: `{apps,extensions}/*.DeploymentSpec`. */
export function idPattern(glob: string): RegExp {
  const source = glob.replaceAll('.', '\\.').replaceAll('*', '\\w*').replaceAll('{', '(?:').replaceAll('}', ')');
  return new RegExp(`^${source.replaceAll(',', '|')}$`);
}

export function definitionOf(model: Model, id: string): Definition {
  const definition = model.get(id);
  if (!definition) throw new Error(`${id} is referred to but not defined`);
  return definition;
}

/** A schema and those inside it, short of following a `$ref`. */
export function partsOf(schema: Schema): Schema[] {
  const { items, additionalProperties, anyOf, members } = schema;
  // No schema has more than one of these.
  const inner = anyOf ?? members ?? [items ?? additionalProperties].filter((part) => part !== undefined);
  return inner.length === 0 ? [schema] : [schema, ...inner.flatMap(partsOf)];
}

/** The ids that a definition refers to. */
export function referencesOf({ properties }: Definition): string[] {
  return Object.values(properties).flatMap((field) => partsOf(field).flatMap(({ $ref }) => $ref ?? []));
}

/** A copy that shares no schema and no list of limits with the original. */
export function copyOf<T extends Schema>(schema: T): T {
  const { items, additionalProperties, anyOf, members, limits } = schema;
  return {
    ...schema,
    ...(items && { items: copyOf(items) }),
    ...(additionalProperties && { additionalProperties: copyOf(additionalProperties) }),
    ...(anyOf && { anyOf: anyOf.map(copyOf) }),
    ...(members && { members: members.map(copyOf) }),
    ...(limits && { limits: [...limits] }),
  };
}

/** The definitions, each after those that it refers to, short of a definition that refers to itself. */
export function inDependencyOrder<T extends Definition>(definitions: T[]): T[] {
  const pending = new Map(definitions.map((definition) => [definition.id, definition]));
  const ordered: T[] = [];
  const place = (id: string): void => {
    const definition = pending.get(id);
    if (!definition) return;
    pending.delete(id);
    referencesOf(definition).forEach(place);
    ordered.push(definition);
  };
  for (const { id } of definitions) place(id);
  return ordered;
}
