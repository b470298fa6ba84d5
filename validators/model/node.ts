/**
 * The one schema: a TypeBox node, with what JSON Schema cannot say riding on it under symbols, where stock ajv does not
 * look. Built-in kinds, CRDs and a user's own schemas are all nodes. They are published, compiled and walked as they are.
 */
import { isObject } from '../core/values.js';
import type { Definition, Field, Keywords, Literal, Schema, Shape } from './schema.js';

/** TypeBox's own marks. They are registered symbols, so making or reading a node does not load TypeBox. */
export const KIND: unique symbol = Symbol.for('TypeBox.Kind');
export const OPTIONAL: unique symbol = Symbol.for('TypeBox.Optional');
/** Ours. TypeBox copies them along, as it does its own. */
export const FACTS: unique symbol = Symbol.for('kubeshape.facts');
export const DEFINITION: unique symbol = Symbol.for('kubeshape.definition');

/** Marks the `properties` of one of our objects. `Type.Partial`, `Pick` and `Omit` make new ones without it. */
export const WHOLE: unique symbol = Symbol.for('kubeshape.whole');

export interface Node {
  [KIND]?: string;
  [OPTIONAL]?: 'Optional';
  [FACTS]?: Facts;
  [DEFINITION]?: DefinitionFacts;
  $id?: string;
  $ref?: string;
  type?: string;
  const?: Literal;
  anyOf?: Node[];
  items?: Node;
  properties?: Record<string, Node>;
  required?: string[];
  additionalProperties?: Node | boolean;
  [keyword: string]: unknown;
}

/** What JSON Schema says, and so the node itself. */
type Structural = 'type' | '$ref' | 'shape' | 'listed' | 'items' | 'additionalProperties' | 'anyOf' | 'enum' | 'open';

/** Of a value in its place. */
export interface Facts
  extends Omit<Field, Structural | 'presence' | 'description' | 'keywords' | 'members' | 'discarded'> {
  /** The field is required by its type alone: the server reads its absence as Go's zero value. */
  filled?: true;
  keywords?: Keywords<Node>;
  members?: Node[];
  /** The server decodes the field as this, and throws it away. The published node takes anything. */
  discarded?: Node;
}

/** Of an object that has a type of its own, wherever it stands. */
export interface DefinitionFacts
  extends Partial<
    Pick<
      Definition,
      'kind' | 'rules' | 'invariants' | 'alone' | 'choices' | 'atomic' | 'custom' | 'embedded' | 'validations' | 'scale'
    >
  > {
  id: string;
  shape: Shape;
  keywords?: Keywords<Node>;
  identity?: Node;
  /** How many fields rules may read, and those that they count on. They tell a node that was derived from ours. */
  outline: [fields: number, ...needed: string[]];
  /** It was generated for a user, without the limits and rules that the installed kubeshape has for it. */
  bare?: true;
}

/** A node as Kubernetes sees it: unions with `null` and of literals undone, references followed, facts at hand. */
export interface View extends Facts {
  /** Absent for any JSON, a choice of types, and a `format` that takes strings and numbers. */
  type?: Schema['type'];
  enum?: Literal[];
  items?: Node;
  /** Of a map, or of the fields that an object does not list. */
  values?: Node;
  anyOf?: Node[];
  /** The node that lists the fields of an object. */
  struct?: Node;
  fields?: Record<string, Node>;
  definition?: DefinitionFacts;
}

/** Whether we made the node, or the one from which it was derived. */
export const isOurs = (node: Node): boolean => FACTS in node || DEFINITION in node;

const views = /* @__PURE__ */ new WeakMap<Node, View>();
const targets = /* @__PURE__ */ new WeakMap<Node, Node>();

/** Every walk reads views, and an engine reads objects of one layout several times as fast. */
const blankView = (): View =>
  ({
    type: undefined,
    format: undefined,
    enum: undefined,
    items: undefined,
    values: undefined,
    anyOf: undefined,
    struct: undefined,
    fields: undefined,
    definition: undefined,
    members: undefined,
    atomic: undefined,
    custom: undefined,
    keywords: undefined,
    validations: undefined,
    nullable: undefined,
    listKeys: undefined,
    mergeKeys: undefined,
    warnsOfRepeats: undefined,
    mergesEntries: undefined,
    patchKey: undefined,
    retainsKeys: undefined,
    patchReplaces: undefined,
    limits: undefined,
    default: undefined,
    nullIsDefault: undefined,
    fieldless: undefined,
    releases: undefined,
    requiredIn: undefined,
    zeroIsUnset: undefined,
    written: undefined,
    writtenIn: undefined,
    writesNull: undefined,
    neverNull: undefined,
    gate: undefined,
    uncheckedIn: undefined,
    immutable: undefined,
    generic: undefined,
    filled: undefined,
    discarded: undefined,
  }) satisfies Record<keyof View, undefined> as object;

export function viewOf(node: Node): View {
  let view = views.get(node);
  if (view) return view;
  const facts = node[FACTS];
  const structure = facts?.discarded ? viewOf(facts.discarded) : structureOf(node);
  const { atomic, custom, keywords, validations } = structure.definition ?? {};
  view = Object.assign(blankView(), { atomic, custom, keywords, validations }, structure, facts);
  // A choice of integers is a choice of numbers to JSON Schema.
  if (view.format === 'int32' || view.format === 'int64') view.type = 'integer';
  views.set(node, view);
  return view;
}

function structureOf(node: Node): View {
  if (node.$id !== undefined) bindReferences(node, new Map());
  const target = targetOf(node);
  if (target) return structureOf(target);
  const { type, anyOf, items, properties, additionalProperties: others } = node;
  const alternatives = anyOf?.filter((one) => one.type !== 'null') ?? [node];
  if (alternatives.every((one) => 'const' in one)) {
    const types = new Set(alternatives.map((one) => one.type));
    return {
      enum: alternatives.map((one) => one.const!),
      ...(types.size === 1 && { type: [...types][0] as Schema['type'] }),
    };
  }
  if (anyOf) return alternatives.length === 1 ? structureOf(alternatives[0]!) : { anyOf: alternatives };
  const values = typeof others === 'object' ? others : undefined;
  const isStruct = properties && (DEFINITION in node || !values || Object.keys(properties).length > 0);
  return {
    type: type as Schema['type'],
    items,
    values,
    ...(isStruct && { struct: node, fields: properties, definition: node[DEFINITION] }),
  };
}

/** The node that a reference stands for. */
export const targetOf = (node: Node): Node | undefined => targets.get(node);

/** Ties each `$ref` below a node to the node that has that `$id`: one around it, one of `$defs`, or one of `known`. */
export function bindReferences(node: unknown, known: ReadonlyMap<string, Node>, seen = new Set<unknown>()): void {
  if (typeof node !== 'object' || node === null || seen.has(node)) return;
  seen.add(node);
  const { $id, $ref, $defs } = node as Node;
  const named = [...(typeof $id === 'string' ? [[$id, node]] : []), ...(isObject($defs) ? Object.entries($defs) : [])];
  const scope = named.length > 0 ? new Map([...known, ...(named as [string, Node][])]) : known;
  if (typeof $ref === 'string' && scope.has($ref)) targets.set(node as Node, scope.get($ref)!);
  for (const member of Object.values(node)) bindReferences(member, scope, seen);
}

/** The names by which `outline` knows an object: all but those that say what it is, and a `status` that is discarded. */
export function outlineOf({ properties = {}, required = [] }: Node, isKind: boolean): DefinitionFacts['outline'] {
  const counts = (name: string): boolean =>
    !(isKind && (name === 'apiVersion' || name === 'kind')) && !properties[name]?.[FACTS]?.discarded;
  return [Object.keys(properties).filter(counts).length, ...required.filter(counts)];
}

/** Whether a user has left one of our objects as it was, so that all of its rules hold. */
export function isIntact(struct: Node): boolean {
  const { kind, outline } = struct[DEFINITION]!;
  return WHOLE in struct.properties! && String(outlineOf(struct, !!kind)) === String(outline);
}
