/** The three views of a definition. Declarations and TypeBox nodes are made of these. */
import type { Choice } from '../checks/choices.js';
import type { Limits } from '../core/limits.js';
import {
  copyOf,
  type Definition,
  definitionOf,
  type Field,
  type Keywords,
  type Kind,
  type Model,
  partsOf,
  type Schema,
  type Shape,
} from './schema.js';

export const METADATA = {
  patch: 'meta/v1.NamedObjectMeta',
  namespaced: 'meta/v1.NamespacedObjectMeta',
  cluster: 'meta/v1.ClusterObjectMeta',
} as const;

const OF_THE_WHOLE = ['minItems', 'minProperties', 'enum', 'required', 'unique', 'allOf', 'anyOf', 'oneOf', 'not'];

/** A definition as one shape sees it. It has only the demands that hold in that shape. */
export interface Shaped extends Definition {
  shape: Shape;
}

export class Shapes {
  readonly model: Model;
  /** For each definition, the fields by which every list that holds it tells its items apart. */
  readonly #keys = new Map<string, readonly string[]>();

  constructor(model: Model) {
    this.model = model;
    for (const { properties } of model.values()) {
      for (const field of Object.values(properties)) {
        const item = field.listKeys && field.items?.$ref;
        const id = item ?? (field.atomic ? undefined : (field.additionalProperties ?? field).$ref);
        const keys = item ? field.listKeys! : [];
        if (id) this.#keys.set(id, this.#keys.get(id)?.filter((key) => keys.includes(key)) ?? keys);
      }
    }
  }

  of(id: string, shape: Shape): Shaped {
    const definition = definitionOf(this.model, id);
    const { kind } = definition;
    const fields = Object.entries(definition.properties).map(([name, original]): [string, Field] => {
      const field = copyOf(original);
      if (shape === 'output') asOutput(field);
      else if (shape === 'input') this.#asInput(field);
      else this.#asPatch(field, definition.only !== undefined || this.#keys.get(id)?.includes(name) === true);
      return [name, field];
    });
    const properties = Object.fromEntries(fields);
    if (kind) identify(properties, kind, shape, !definition.custom || shape !== 'output');
    const shaped: Shaped = { ...definition, shape, properties };
    if (shape === 'input') return shaped;
    Object.assign(shaped, { rules: [], alone: [] });
    if (shape === 'patch') return asPart({ ...shaped, choices: definition.choices?.filter(canBeContradicted) });
    const {
      keywords: _keywords,
      validations: _validations,
      others: _others,
      identity: _identity,
      ...structure
    } = shaped;
    return { ...structure, invariants: [], choices: [], open: true };
  }

  /** `identifies` says that an apply configuration is nothing without this field. */
  #asPatch(field: Field, identifies: boolean): void {
    const needed = field.presence === 'required';
    if (needed) this.#forbidEmptying(field);
    field.presence = identifies && needed && field.default === undefined ? 'required' : 'optional';
    delete field.requiredIn;
    delete field.warnsOfRepeats;
    this.#merge(field);
  }

  /** No live object can make right a required value that is replaced whole by nothing. */
  #forbidEmptying(field: Field): void {
    const { type, format, items, listKeys, zeroIsUnset } = field;
    const isAtomicList = items && !listKeys && !this.#isKind(items);
    if (type === 'string' || type === 'integer' || format === 'int-or-string') field.neverNull = true;
    if (zeroIsUnset && (type === 'string' || isAtomicList)) requireContent(field);
    if (field.enum && !field.open) delete field.zeroIsUnset;
  }

  /** Server-side apply replaces an atomic value whole, so such a value must be complete: it has the input shape. */
  #merge(schema: Schema): void {
    const whole =
      schema.atomic ||
      schema.anyOf ||
      (schema.items && !schema.listKeys && !this.#isKind(schema.items)) ||
      (schema.$ref && definitionOf(this.model, schema.$ref).atomic);
    const inner = schema.items ?? schema.additionalProperties;
    if (whole) return point(schema, 'input');
    if (schema.$ref) schema.shape = 'patch';
    if (schema.additionalProperties) schema.mergesEntries = true;
    for (const member of inner ? [inner] : (schema.members ?? [])) this.#merge(member);
    if (inner ?? !(schema.type ?? schema.format ?? schema.enum)) asPart(schema);
    if (schema.items && schema.listKeys) this.#addKeys(schema);
  }

  #addKeys(list: Schema): void {
    const item = list.items!.$ref ? definitionOf(this.model, list.items!.$ref).properties : {};
    list.mergeKeys = list.listKeys!.map((name) => [name, item[name]?.default ?? null]);
  }

  #asInput(field: Field): void {
    point(field, 'input');
    if (field.warnsOfRepeats) this.#addKeys(field);
    const canBeEmpty = field.type === 'string' || field.type === 'array' || field.additionalProperties;
    if (!canBeEmpty || !field.zeroIsUnset) return;
    if (field.presence === 'required') requireContent(field);
    else if (field.requiredIn) requireContent(field, field.requiredIn);
  }

  #isKind({ $ref }: Schema): boolean {
    return $ref !== undefined && definitionOf(this.model, $ref).kind !== undefined;
  }
}

/** Whether a patch can break a choice by what it says, and not only by what it leaves out. */
function canBeContradicted({ onCreate, has = {}, count = 'atLeastOne' }: Choice): boolean {
  return !onCreate && (count !== 'atLeastOne' || Object.values(has).some((state) => state !== true));
}

/** Takes from a CRD's schema what cannot be asked of a value that will be merged with a live one. */
function asPart<T extends Pick<Schema, 'keywords' | 'validations'>>(schema: T): T {
  delete schema.validations;
  const kept = Object.entries(schema.keywords ?? {}).filter(([keyword]) => !OF_THE_WHOLE.includes(keyword));
  if (kept.length > 0) schema.keywords = Object.fromEntries(kept) as Keywords<Schema>;
  else delete schema.keywords;
  return schema;
}

function point(schema: Schema, shape: Shape): void {
  for (const part of partsOf(schema)) if (part.$ref) part.shape = shape;
}

function requireContent(field: Field, span: Limits = {}): void {
  if (!field.enum || field.open) field.limits = [{ ...span, nonEmpty: true }, ...(field.limits ?? [])];
}

function asOutput(field: Field): void {
  point(field, 'output');
  const defaulted = field.default !== undefined && !field.releases && !field.gate;
  const certain = field.written !== false && (field.presence === 'required' || defaulted);
  // Go leaves out a zero that is merely required to be there, such as a count of 0.
  const omitsZero = field.zeroIsUnset && !field.written && (field.type === 'integer' || field.type === 'boolean');
  const present = (certain && (!omitsZero || field.default !== undefined)) || field.written;
  field.presence = present ? 'required' : 'optional';
  if (field.writesNull && !certain) field.nullable = true;
  for (const part of partsOf(field)) {
    for (const demand of ['limits', 'keywords', 'validations', 'members', 'fieldless'] as const) delete part[demand];
    if (part.enum) part.open ??= true;
    if (part.format === 'quantity') part.type = 'string';
  }
  for (const fact of ['requiredIn', 'uncheckedIn', 'discarded', 'zeroIsUnset', 'writtenIn'] as const)
    delete field[fact];
}

/** Makes `apiVersion` and `kind` literal, and gives a stored kind the metadata that its shape calls for. */
function identify(properties: Record<string, Field>, kind: Kind, shape: Shape, itemsAreListed: boolean): void {
  for (const name of ['apiVersion', 'kind'] as const) {
    const { description } = properties[name] ?? {};
    properties[name] = {
      type: 'string',
      enum: [kind[name]],
      presence: 'required',
      ...(description && { description }),
    };
  }
  const item = properties['items']?.items;
  if (itemsAreListed && item?.$ref && kind.kind.endsWith('List') && item.$ref.endsWith(`.${kind.kind.slice(0, -4)}`))
    item.listed = true;
  const metadata = properties['metadata'];
  if (!metadata?.$ref || !kind.name) return;
  if (shape !== 'input' || !kind.namesItself) metadata.presence = 'required';
  if (shape === 'patch' || (shape === 'output' && !kind.anyScope))
    metadata.$ref = METADATA[shape === 'patch' ? 'patch' : kind.namespaced ? 'namespaced' : 'cluster'];
}
