/** Reads CustomResourceDefinitions into the model. */

import type { CustomResourceSubresourceScale, JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import { canonical } from '../core/values.js';
import { dnsSubdomain } from '../formats/names.js';
import {
  type Definition,
  type Field,
  type Keywords,
  type Kind,
  type Literal,
  type Model,
  nameOf,
  type Schema,
} from './schema.js';

/** One served version of a custom kind. */
export interface CustomKind {
  group: string;
  version: string;
  kind: string;
  listKind: string;
  plural?: string;
  namespaced: boolean;
  /** Its source does not say whether it is namespaced. */
  anyScope?: true;
  /** Its source leaves out its defaults and CEL rules. */
  unchecked?: true;
  schema: JSONSchemaProps;
  /** `status` is a subresource, so a create ignores it. */
  hasStatus: boolean;
  scale?: CustomResourceSubresourceScale;
  /** Present if the version is deprecated. */
  warning?: string;
  /** Its TypeScript types are those of its schema as written: a required field is there though it has a default, and an enum is closed in a reply. */
  isTyped?: true;
}

/** The fields that every resource has, whatever its schema says. */
export const RESOURCE_FIELDS: readonly string[] = ['apiVersion', 'kind', 'metadata'];

/** JSON Schema gives the first of each pair the bound. A CRD makes it a flag on the second. */
export const EXCLUSIVE_BOUNDS = [
  ['exclusiveMinimum', 'minimum'],
  ['exclusiveMaximum', 'maximum'],
] as const;

const INT_OR_STRING = '[{"type":"integer"},{"type":"string"}]';
const OBJECT_META = 'meta/v1.ObjectMeta';
const PLAIN_KEYWORDS = [
  'pattern',
  'format',
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const;

/**
 * - `structure`: the schema of a resource, whose objects get types of their own.
 * - `members`: the same within a value that states no type, where they get none.
 * - `branch`: within `allOf`, `anyOf`, `oneOf` or `not`. It sees a value with its defaults in, and knows every field.
 * - `default`: for a schema's own `default`, which the server checks as it is written, duplicates and all.
 */
type Role = 'structure' | 'members' | 'branch' | 'default';

/** `PodSpec` of `pod-spec`. Whatever cannot be part of an identifier is left out. */
export function pascalCase(text: string): string {
  const words = text.split(/[^A-Za-z0-9]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return words.join('').replace(/^(?=\d|$)/, '_');
}

export function factsOfCustom(custom: CustomKind): Kind {
  const { group, version, kind, plural, namespaced, hasStatus, warning, anyScope, unchecked } = custom;
  const stated = Object.entries({ plural, hasStatus, warning, anyScope, unchecked }).filter(([, value]) => value);
  return { apiVersion: `${group}/${version}`, kind, namespaced, name: dnsSubdomain, ...Object.fromEntries(stated) };
}

/** Adds the definitions of custom kinds to one module of a model. */
export class CustomModule {
  readonly #model: Model;
  readonly #module: string;
  readonly #taken = new Set<string>();
  readonly #byContent = new Map<string, Definition>();
  #hidden = 0;
  #isTyped = false;

  constructor(model: Model, module: string) {
    this.#model = model;
    this.#module = module;
  }

  /** Returns the id of each kind. Kinds get their names first, so that no nested type takes one. */
  add(kinds: CustomKind[]): string[] {
    const names = kinds.map(({ kind }) => this.#claim(pascalCase(kind)));
    const listNames = kinds.map(({ listKind }) => this.#claim(pascalCase(listKind)));
    return kinds.map((custom, i) => {
      this.#isTyped = !!custom.isTyped;
      const root = this.#define(names[i]!, custom.schema, 'structure');
      root.kind = factsOfCustom(custom);
      root.properties['metadata'] = { ...this.#metadata(), presence: custom.isTyped ? 'required' : 'optional' };
      this.#identify(root, custom.schema);
      if (custom.scale) root.scale = custom.scale;
      const { status } = root.properties;
      if (status && custom.hasStatus) {
        // The server takes the status out and then misses it.
        if (custom.schema.required?.includes('status')) ((root.keywords ??= {}).required ??= []).push('status');
        Object.assign(status, { discarded: true, presence: 'optional' });
      }
      const list = this.#define(listNames[i]!, {}, 'structure');
      list.kind = { apiVersion: root.kind.apiVersion, kind: custom.listKind };
      list.properties = {
        items: { type: 'array', items: { $ref: root.id }, presence: 'required' },
        metadata: { $ref: 'meta/v1.ListMeta', presence: 'optional', written: true },
      };
      return root.id;
    });
  }

  /** Reads a part of a CRD's schema on its own. */
  read(source: JSONSchemaProps, role: Exclude<Role, 'structure'>): Schema {
    return this.#convert('', source, role);
  }

  /** A name that is free, as are the names that the emitters derive from it. */
  #claim(wanted: string): string {
    const derived = (name: string): string[] => [name, `${name}Patch`, `${name}Output`];
    let name = wanted;
    for (let n = 2; derived(name).some((one) => this.#taken.has(one)); n++) name = `${wanted}${n}`;
    for (const one of derived(name)) this.#taken.add(one);
    return name;
  }

  #define(name: string, source: JSONSchemaProps, role: Role): Definition {
    const required = new Set(role === 'branch' ? [] : source.required);
    const fields = Object.entries(source.properties ?? {}).map(([key, property]): [string, Field] => {
      const field = this.#convert(name + pascalCase(key), property, role);
      const defaulted = this.#isTyped && role === 'structure' ? 'filled' : 'optional';
      const presence = !required.has(key) ? 'optional' : field.default === undefined ? 'required' : defaulted;
      return [key, { ...field, presence, ...(property.description && { description: property.description }) }];
    });
    const { additionalProperties: others, description } = source;
    const isOpen = others !== false && (role === 'branch' || others || source['x-kubernetes-preserve-unknown-fields']);
    const definition: Definition = {
      id: `${this.#module}.${role === 'structure' ? name : `#${this.#hidden++}`}`,
      custom: true,
      properties: Object.fromEntries(fields),
      releases: {},
      rules: [],
      invariants: [],
      ...(source.type === 'object' || role === 'structure' ? this.#demands(source, role) : {}),
      ...(role !== 'structure' && { hidden: true }),
      ...(description && { description }),
      ...(isOpen && { open: true }),
      ...(others && { others: this.#entries(name, source, role === 'structure' ? 'members' : role) }),
      ...(source['x-kubernetes-map-type'] === 'atomic' && { atomic: true }),
    };
    if (source['x-kubernetes-embedded-resource']) this.#embed(definition, source);
    this.#model.set(definition.id, definition);
    return definition;
  }

  /** A CRD cannot refer to a schema, so it repeats it. The first of the same is kept, and takes the names of the others. */
  #once(definition: Definition): Definition {
    const { id, description, ...content } = definition;
    const key = JSON.stringify(content);
    const first = this.#byContent.get(key);
    if (!first) return this.#byContent.set(key, definition).get(key)!;
    this.#model.delete(id);
    (first.otherNames ??= []).push(nameOf(id));
    if (first.description !== description) delete first.description;
    return first;
  }

  #embed(definition: Definition, source: JSONSchemaProps): void {
    const { properties } = definition;
    for (const key of RESOURCE_FIELDS) {
      const { presence = 'optional', default: fallback } = properties[key] ?? {};
      const field: Field =
        key === 'metadata' ? { ...this.#metadata(), presence } : { type: 'string', presence: 'required' };
      properties[key] = fallback === undefined ? field : { ...field, presence: 'optional', default: fallback };
    }
    definition.embedded = true;
    this.#identify(definition, source);
  }

  /** A part of a CRD that is read on its own has no built-in definitions beside it. */
  #metadata(): Schema {
    return this.#model.has(OBJECT_META) ? { $ref: OBJECT_META } : {};
  }

  /** Keeps what a resource's schema says of the fields that every resource has, where that is more than their types. */
  #identify(definition: Definition, { properties = {} }: JSONSchemaProps): void {
    const saysMore = (schema: JSONSchemaProps): boolean =>
      Object.keys(schema).some((keyword) => keyword !== 'type' && keyword !== 'description');
    const declared = Object.entries(properties).filter(([key]) => RESOURCE_FIELDS.includes(key));
    if (declared.some(([, schema]) => saysMore(schema)))
      definition.identity = this.read({ type: 'object', properties: Object.fromEntries(declared) }, 'branch');
  }

  #convert(name: string, source: JSONSchemaProps, role: Role): Schema {
    const schema = this.#typeOf(name, source, role);
    if (source.nullable || (role === 'branch' && !source.type)) schema.nullable = true;
    if (source.default != null && role !== 'default' && role !== 'branch') schema.default = source.default;
    const choices = scalarChoices(source);
    if (choices) Object.assign(schema, { enum: choices }, this.#isTyped && { open: false });
    return schema.$ref ? schema : { ...schema, custom: true, ...this.#demands(source, role) };
  }

  #demands(source: JSONSchemaProps, role: Role): Pick<Schema, 'keywords' | 'validations'> {
    const keywords: Keywords<Schema> = Object.fromEntries(
      PLAIN_KEYWORDS.filter((keyword) => source[keyword] !== undefined).map((keyword) => [keyword, source[keyword]]),
    );
    // The server finds `null` in no enum, not even in one that lists it.
    if (source.enum?.length && (source.nullable || role === 'branch' || !scalarChoices(source)))
      keywords.enum = source.enum;
    const unlisted = source.required?.filter(
      (key) => role === 'branch' || !Object.hasOwn(source.properties ?? {}, key),
    );
    if (unlisted?.length) keywords.required = unlisted;
    if (listKeysOf(source) && role !== 'default') keywords.unique = true;
    for (const junctor of ['allOf', 'anyOf', 'oneOf'] as const) {
      const branches = source[junctor];
      const restatesType =
        source['x-kubernetes-int-or-string'] && role !== 'default' && canonical(branches) === INT_OR_STRING;
      if (branches?.length && !restatesType) keywords[junctor] = branches.map((branch) => this.read(branch, 'branch'));
    }
    if (source.not) keywords.not = this.read(source.not, 'branch');
    const validations = source['x-kubernetes-validations'];
    return { ...(Object.keys(keywords).length > 0 && { keywords }), ...(validations?.length && { validations }) };
  }

  #typeOf(name: string, source: JSONSchemaProps, role: Role): Schema {
    const { type, properties, items, additionalProperties: values } = source;
    if (source['x-kubernetes-int-or-string']) return role === 'default' ? {} : { format: 'int64-or-string' };
    if (type === 'string' || type === 'boolean' || type === 'number') return { type };
    if (type === 'integer') return { type, format: 'int64' };
    if (type === 'array') return this.#listOf(name, source, role);
    if (type === 'object') return this.#objectOf(name, source, role);
    const inner = role === 'structure' ? 'members' : role;
    const members = [
      ...((properties ?? values) === undefined ? [] : [this.#objectOf(name, source, inner)]),
      ...(items ? [this.#listOf(name, source, inner)] : []),
    ];
    return members.length > 0 ? { members } : {};
  }

  #objectOf(name: string, source: JSONSchemaProps, role: Role): Schema {
    const { properties, additionalProperties: values } = source;
    const isMap = values ?? (role === 'branch' || source['x-kubernetes-preserve-unknown-fields']);
    if (properties ?? source['x-kubernetes-embedded-resource'] ?? !isMap) {
      return { $ref: this.#once(this.#define(role === 'structure' ? this.#claim(name) : '', source, role)).id };
    }
    return {
      type: 'object',
      custom: true,
      additionalProperties: this.#entries(name, source, role),
      ...(source['x-kubernetes-map-type'] === 'atomic' && { atomic: true }),
    };
  }

  #entries(name: string, { additionalProperties: values }: JSONSchemaProps, role: Role): Schema {
    if (typeof values === 'object') return orItsDefault(this.#convert(name, values, role));
    return { nullable: true, ...(values && role !== 'branch' && { fieldless: true }) };
  }

  #listOf(name: string, source: JSONSchemaProps, role: Role): Schema {
    const item = source.items === undefined || Array.isArray(source.items) ? {} : source.items;
    const preserves = source['x-kubernetes-preserve-unknown-fields'];
    const items = orItsDefault(
      this.#convert(name, preserves ? { ...item, 'x-kubernetes-preserve-unknown-fields': true } : item, role),
    );
    // A null item is refused unless nothing is asked of its type.
    if (!(item.type || item['x-kubernetes-int-or-string'])) items.nullable = true;
    const listKeys = listKeysOf(source);
    return { type: 'array', custom: true, items, ...(listKeys && { listKeys }) };
  }
}

/** Dropping a `null` would lose the item or entry, where the server gives it the default. */
function orItsDefault(member: Schema): Schema {
  return member.default === undefined || member.nullable ? member : { ...member, nullable: true, nullIsDefault: true };
}

function listKeysOf(source: JSONSchemaProps): string[] | undefined {
  const listType = source['x-kubernetes-list-type'];
  return listType === 'map' ? (source['x-kubernetes-list-map-keys'] ?? []) : listType === 'set' ? [] : undefined;
}

/** The values of an enum that a type can state. */
function scalarChoices({ type, enum: listed = [] }: JSONSchemaProps): Literal[] | undefined {
  const values = listed.filter((value) => value !== null);
  const isScalar = type !== 'array' && type !== 'object' && values.length > 0;
  return isScalar && values.every((value): value is Literal => typeof value !== 'object') ? values : undefined;
}
