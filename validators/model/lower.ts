/** The one lowering: from what is stated of a type, in a shape, to its TypeBox node. */

import { NEWEST, Target } from '../core/target.js';
import {
  DEFINITION,
  type DefinitionFacts,
  FACTS,
  type Facts,
  KIND,
  type Node,
  OPTIONAL,
  outlineOf,
  WHOLE,
} from './node.js';
import { publishedKeywords } from './published.js';
import { definitionOf, type Field, type Keywords, referencesOf, type Schema, type Shape } from './schema.js';
import type { Shaped, Shapes } from './shapes.js';

/** Where a definition is being lowered. A recursive one needs an `$id`, and no `$id` may appear twice in a schema. */
interface Place {
  owner: Shaped;
  $id: string;
  inner: number;
}

export class Nodes {
  readonly shapes: Shapes;
  /** The server whose limits the nodes state in JSON Schema. Their facts hold those of all. */
  readonly target: Target;
  readonly #nodes = new Map<string, Node>();
  readonly #recursive = new Map<string, boolean>();

  constructor(shapes: Shapes, minor = NEWEST) {
    this.shapes = shapes;
    this.target = new Target(minor);
  }

  /** The node of a definition. All nodes that hold it share it. */
  of(id: string, shape: Shape): Node {
    const key = `kubeshape.${id.replace('/', '.')}.${shape}`;
    if (!this.#nodes.has(key)) this.#nodes.set(key, this.#define(id, shape, key));
    return this.#nodes.get(key)!;
  }

  ofValue(schema: Schema | Field, place?: Place): Node {
    const {
      type: _type,
      $ref,
      shape: _shape,
      listed: _listed,
      items: _items,
      additionalProperties: _values,
      ...rest
    } = schema as Field;
    const {
      anyOf: _anyOf,
      enum: _enum,
      open: _open,
      description: _text,
      presence,
      keywords,
      members,
      discarded: _discarded,
      ...plain
    } = rest;
    const facts: Facts = defined({
      ...plain,
      filled: presence === 'filled' || undefined,
      keywords: keywords && this.#keywords(keywords),
      members: members?.map((member) => this.ofValue(member)),
    });
    const alternatives = this.#alternatives(schema, place);
    if (schema.nullable && alternatives[0]![KIND] !== 'Unknown') alternatives.push(typed('null'));
    const node = alternatives.length === 1 ? alternatives[0]! : { [KIND]: 'Union', anyOf: alternatives };
    return $ref && DEFINITION in node && Object.keys(facts).length === 0 ? node : { ...node, [FACTS]: facts };
  }

  #define(id: string, shape: Shape, $id: string): Node {
    const owner = this.shapes.of(id, shape);
    const place = { owner, $id, inner: 0 };
    const fields = Object.entries(owner.properties);
    const required = fields.filter(([, { presence }]) => presence !== 'optional').map(([name]) => name);
    const node: Node = {
      ...(referencesOf(owner).includes(id) && { $id }),
      ...typed('object'),
      properties: Object.fromEntries(fields.map(([name, field]) => [name, this.#field(field, place)])),
      ...(required.length > 0 && { required }),
      ...(owner.open
        ? owner.others && { additionalProperties: this.ofValue(owner.others) }
        : { additionalProperties: false }),
    };
    const {
      kind,
      rules,
      invariants,
      alone,
      choices,
      atomic,
      custom,
      embedded,
      validations,
      scale,
      keywords,
      identity,
    } = owner;
    const some = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);
    node[DEFINITION] = defined<DefinitionFacts>({
      id,
      shape,
      kind,
      atomic,
      custom,
      embedded,
      validations,
      scale,
      rules: some(rules),
      invariants: some(invariants),
      alone: some(alone),
      choices: some(choices),
      keywords: keywords && this.#keywords(keywords),
      identity: identity && this.ofValue(identity),
      outline: outlineOf(node, !!kind),
    });
    Object.assign(node.properties!, { [WHOLE]: true });
    return node;
  }

  #field(field: Field, place: Place): Node {
    const value = this.ofValue(field, place);
    const node = field.discarded ? { [KIND]: 'Unknown', [FACTS]: { discarded: value } } : value;
    return field.presence === 'optional' ? optional(node) : node;
  }

  #alternatives(schema: Schema, place: Place | undefined): Node[] {
    const { type, format, items, additionalProperties: values, anyOf, open } = schema;
    if (schema.$ref) return [this.#reference(schema, place)];
    if (anyOf) return anyOf.map((member) => this.ofValue(member, place));
    if (schema.enum && !open)
      return schema.enum.map((value) => ({ [KIND]: 'Literal', const: value, type: typeof value }));
    const of = (name: string, structure?: Node): Node => ({
      ...typed(name),
      ...structure,
      ...publishedKeywords(name, schema, this.target),
      ...(name === 'string' && schema.enum && { examples: schema.enum }),
    });
    if (items) return [of('array', { items: this.ofValue(items, place) })];
    if (values) return [of('object', { properties: {}, additionalProperties: this.ofValue(values, place) })];
    if (type) return [of(type)];
    return format ? [of('string'), of(format === 'quantity' ? 'number' : 'integer')] : [{ [KIND]: 'Unknown' }];
  }

  #reference({ $ref: id = '', shape = 'input', listed }: Schema, place: Place | undefined): Node {
    if (id === place?.owner.id && shape === place.owner.shape) return { [KIND]: 'This', $ref: place.$id };
    const node =
      place && this.#isRecursive(id) ? this.#define(id, shape, `${place.$id}.${place.inner++}`) : this.of(id, shape);
    return listed ? asListed(node) : node;
  }

  /** Whether a definition holds itself, or holds one that does. */
  #isRecursive(id: string): boolean {
    if (!this.#recursive.has(id)) {
      const references = referencesOf(definitionOf(this.shapes.model, id));
      this.#recursive.set(id, references.includes(id) || references.some((other) => this.#isRecursive(other)));
    }
    return this.#recursive.get(id)!;
  }

  #keywords({ allOf, anyOf, oneOf, not, ...plain }: Keywords<Schema>): Keywords<Node> {
    const lower = (branches: Schema[] | undefined): Node[] | undefined =>
      branches?.map((branch) => this.ofValue(branch));
    return defined({
      ...plain,
      allOf: lower(allOf),
      anyOf: lower(anyOf),
      oneOf: lower(oneOf),
      not: not && this.ofValue(not),
    });
  }
}

const typed = (type: string): Node => ({ [KIND]: type[0]!.toUpperCase() + type.slice(1), type });

const optional = (node: Node): Node => ({ ...node, [OPTIONAL]: 'Optional' });

/** An item of a List needs no `apiVersion` or `kind`. */
function asListed({ required = [], ...node }: Node): Node {
  const { apiVersion, kind } = node.properties!;
  const rest = required.filter((name) => name !== 'apiVersion' && name !== 'kind');
  const properties = { ...node.properties, apiVersion: optional(apiVersion!), kind: optional(kind!) };
  return { ...node, properties, ...(rest.length > 0 && { required: rest }) };
}

/** An object less the keys that have no value. `delete` would leave one that is slow to copy. */
function defined<T extends object>(object: T): T {
  const kept = {} as T;
  for (const key in object) if (object[key] !== undefined) kept[key] = object[key];
  return kept;
}
