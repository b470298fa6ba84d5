/** Reads CustomResourceDefinitions into the model. */
import type { CustomResourceSubresourceScale, JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import { dnsSubdomain } from '../formats/names.js';
import type { Definition, Field, Kind, Literal, Model, Schema } from './schema.js';

/** One served version of a custom kind. */
export interface CustomKind {
  group: string;
  version: string;
  kind: string;
  listKind: string;
  namespaced: boolean;
  schema: JSONSchemaProps;
  /** `status` is a subresource, so a create ignores it. */
  hasStatus: boolean;
  scale?: CustomResourceSubresourceScale;
  /** Present if the version is deprecated. */
  warning?: string;
}

const OBJECT_META = 'meta/v1.ObjectMeta';
const PUBLISHED_KEYWORDS = [
  'pattern',
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'multipleOf',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const;

/** `PodSpec` of `pod-spec`. Whatever cannot be part of an identifier is left out. */
export function pascalCase(text: string): string {
  const words = text.split(/[^A-Za-z0-9]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return words.join('').replace(/^(?=\d|$)/, '_');
}

export function factsOfCustom({ group, version, kind, namespaced, warning }: CustomKind): Kind {
  return { apiVersion: `${group}/${version}`, kind, namespaced, name: dnsSubdomain, ...(warning && { warning }) };
}

/** Adds the definitions of custom kinds to one module of a model, which must have the definitions of `meta/v1`. */
export class CustomModule {
  readonly #model: Model;
  readonly #module: string;
  readonly #taken = new Set<string>();

  constructor(model: Model, module: string) {
    this.#model = model;
    this.#module = module;
  }

  /** Returns the id of each kind. Kinds get their names first, so that no nested type takes one. */
  add(kinds: CustomKind[]): string[] {
    const names = kinds.map(({ kind }) => this.#claim(pascalCase(kind)));
    const listNames = kinds.map(({ listKind }) => this.#claim(pascalCase(listKind)));
    return kinds.map((custom, i) => {
      const root = this.#define(names[i]!, custom.schema);
      root.kind = factsOfCustom(custom);
      root.properties['metadata'] = { $ref: OBJECT_META, presence: 'optional' };
      const { status } = root.properties;
      if (status && custom.hasStatus) Object.assign(status, { discarded: true, presence: 'optional' });
      const list = this.#define(listNames[i]!, {});
      list.kind = { apiVersion: root.kind.apiVersion, kind: custom.listKind };
      list.properties = {
        items: { type: 'array', items: { $ref: root.id }, presence: 'required' },
        metadata: { $ref: 'meta/v1.ListMeta', presence: 'optional', written: true },
      };
      return root.id;
    });
  }

  /** A name that is free, as are the names that the emitters derive from it. */
  #claim(wanted: string): string {
    const derived = (name: string): string[] => [name, `${name}Patch`, `${name}Output`];
    let name = wanted;
    for (let n = 2; derived(name).some((one) => this.#taken.has(one)); n++) name = `${wanted}${n}`;
    for (const one of derived(name)) this.#taken.add(one);
    return name;
  }

  #define(name: string, source: JSONSchemaProps): Definition {
    const required = new Set(source.required);
    const fields = Object.entries(source.properties ?? {}).map(([key, property]): [string, Field] => {
      const { description, default: fallback } = property;
      const field: Field = {
        ...this.#convert(name + pascalCase(key), property),
        presence: required.has(key) && fallback === undefined ? 'required' : 'optional',
        ...(description && { description }),
        ...(fallback !== undefined && { default: fallback }),
      };
      return [key, field];
    });
    const definition: Definition = {
      id: `${this.#module}.${name}`,
      custom: true,
      properties: Object.fromEntries(fields),
      releases: {},
      rules: [],
      invariants: [],
      ...(source.description && { description: source.description }),
      ...((source['x-kubernetes-preserve-unknown-fields'] || source.additionalProperties === true) && { open: true }),
      ...(source['x-kubernetes-map-type'] === 'atomic' && { atomic: true }),
    };
    if (source['x-kubernetes-embedded-resource']) {
      const { properties } = definition;
      for (const key of ['apiVersion', 'kind']) {
        properties[key] = {
          type: 'string',
          presence: properties[key]?.default === undefined ? 'required' : 'optional',
        };
      }
      properties['metadata'] = { $ref: OBJECT_META, presence: properties['metadata']?.presence ?? 'optional' };
    }
    this.#model.set(definition.id, definition);
    return definition;
  }

  #convert(name: string, source: JSONSchemaProps): Schema {
    const schema = this.#typeOf(name, source);
    if (source.nullable) schema.nullable = true;
    const values = source.enum?.filter((value) => value !== null) ?? [];
    const isScalar = schema.type !== 'array' && schema.type !== 'object' && !schema.$ref;
    if (isScalar && values.length > 0 && values.every((value): value is Literal => typeof value !== 'object')) {
      schema.enum = values;
    }
    const stated = PUBLISHED_KEYWORDS.filter((keyword) => source[keyword] !== undefined);
    if (stated.length > 0) schema.keywords = Object.fromEntries(stated.map((keyword) => [keyword, source[keyword]]));
    return schema;
  }

  #typeOf(name: string, source: JSONSchemaProps): Schema {
    const { type, properties, additionalProperties: values } = source;
    const preserves = source['x-kubernetes-preserve-unknown-fields'];
    if (source['x-kubernetes-int-or-string']) return { format: 'int64-or-string' };
    if (type === 'string' || type === 'boolean' || type === 'number') return { type };
    if (type === 'integer') return { type, format: 'int64' };
    if (type === 'array') return this.#listOf(name, source);
    if (type !== 'object') return {};
    const isStruct = properties ?? source['x-kubernetes-embedded-resource'] ?? !(values || preserves);
    if (isStruct) return { $ref: this.#define(this.#claim(name), source).id };
    const entries: Schema = typeof values === 'object' ? this.#convert(name, values) : { nullable: true };
    // Dropping a null would lose the entry, where the server gives it the default.
    if (typeof values === 'object' && values.default !== undefined) entries.nullable = true;
    return {
      type: 'object',
      additionalProperties: entries,
      ...(source['x-kubernetes-map-type'] === 'atomic' && { atomic: true }),
    };
  }

  #listOf(name: string, source: JSONSchemaProps): Schema {
    const item = source.items === undefined || Array.isArray(source.items) ? {} : source.items;
    const preserves = source['x-kubernetes-preserve-unknown-fields'];
    const items = this.#convert(name, preserves ? { ...item, 'x-kubernetes-preserve-unknown-fields': true } : item);
    // A null item is refused unless a default takes its place, or nothing is asked of its type.
    if (item.default !== undefined || !(item.type || item['x-kubernetes-int-or-string'])) items.nullable = true;
    const listType = source['x-kubernetes-list-type'];
    const listKeys = listType === 'map' ? source['x-kubernetes-list-map-keys'] : listType === 'set' ? [] : undefined;
    return { type: 'array', items, ...(listKeys && { listKeys }) };
  }
}
