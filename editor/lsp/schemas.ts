/** What the model says of each place in a manifest, for the kinds of one release and a project's own. */
import { isMap } from 'yaml';
import { groupOf } from '../../validators/core/kind-facts.js';
import { covers } from '../../validators/core/limits.js';
import type { Target } from '../../validators/core/target.js';
import { type CustomKind, CustomModule, factsOfCustom } from '../../validators/model/crd.js';
import type { Definition, Field, Kind, Model, Schema } from '../../validators/model/schema.js';
import type { Step } from './syntax.js';

/** A schema, with the model in which its references are looked up. */
export interface Slot {
  schema: Schema & Partial<Field>;
  model: Model;
}

export interface KnownKind {
  facts: Kind;
  description: string | undefined;
  slot(): Slot;
}

/** A custom kind is read into a model when it is first edited, and let go with its CRD. */
const customSlots = new WeakMap<CustomKind, Slot>();

const ANY_OBJECT: Slot = { schema: { generic: true }, model: new Map() };

export class Schemas {
  readonly target: Target;
  readonly kinds: KnownKind[];

  /** `builtIn` is the model of the target's release. */
  constructor(target: Target, builtIn: Model, customs: CustomKind[]) {
    this.target = target;
    const ofRelease = [...builtIn.values()].flatMap(({ id, kind, description }) =>
      kind ? { facts: kind, description, slot: () => ({ schema: { $ref: id }, model: builtIn }) } : [],
    );
    const ofProject = customs.map((custom) => ({
      facts: factsOfCustom(custom),
      description: custom.schema.description,
      slot: () => customSlot(custom, builtIn),
    }));
    this.kinds = [...ofRelease, ...ofProject];
  }

  /** The kinds that one can write a manifest of, which leaves out replies, reviews and typed lists. */
  get servedKinds(): KnownKind[] {
    return this.kinds.filter(
      ({ facts: { name, since, removed } }) => name && covers({ since, before: removed }, this.target.minor),
    );
  }

  /** Of each served kind of each group, the version that Kubernetes prefers. */
  get preferredKinds(): KnownKind[] {
    const best = new Map<string, KnownKind>();
    for (const known of this.servedKinds.sort((a, b) => priorityOf(a) - priorityOf(b)))
      best.set(`${groupOf(known.facts.apiVersion)} ${known.facts.kind}`, known);
    return [...best.values()];
  }

  /** The kind that a mapping says it is. Its apiVersion may be yet to come. */
  kindOf(mapping: Step['from']): KnownKind | undefined {
    const [apiVersion, kind] = [mapping.get('apiVersion'), mapping.get('kind')];
    if (!apiVersion) return this.preferredKinds.find(({ facts }) => facts.kind === kind);
    return this.kinds.findLast(({ facts }) => facts.kind === kind && facts.apiVersion === apiVersion);
  }

  /** The schema of the value that the steps lead to. */
  at(steps: Step[]): Slot | undefined {
    return steps.reduce<Slot | undefined>((slot, step) => slot && this.#member(slot, step), ANY_OBJECT);
  }

  /** The schema of a mapping or list that stands in a slot. Where any kind may stand, the mapping says which it is. */
  narrowed(slot: Slot, collection: Step['from']): Slot {
    return (holdsAnyKind(slot) && isMap(collection) && this.kindOf(collection)?.slot()) || slot;
  }

  #member(outer: Slot, { from, key }: Step): Slot | undefined {
    if (holdsAnyKind(outer) && from.get('kind') === 'List' && key === 'items')
      return { ...ANY_OBJECT, schema: { type: 'array', items: ANY_OBJECT.schema } };
    const slot = this.narrowed(outer, from);
    const { properties = {}, others } = definitionIn(slot) ?? {};
    const schema =
      typeof key === 'number'
        ? itemsIn(slot)?.schema
        : Object.hasOwn(properties, key)
          ? properties[key]
          : (others ?? alternativesIn(slot).find((one) => one.additionalProperties)?.additionalProperties);
    return schema && { schema, model: slot.model };
  }
}

function customSlot(custom: CustomKind, builtIn: Model): Slot {
  if (!customSlots.has(custom)) {
    const model = new Map(builtIn);
    const [$ref] = new CustomModule(model, 'custom/v1').add([custom]);
    customSlots.set(custom, { schema: { $ref }, model });
  }
  return customSlots.get(custom)!;
}

function priorityOf({ facts }: KnownKind): number {
  const [, major = 0, stage = '', minor = 0] = /v(\d+)(?:(alpha|beta)(\d+))?$/.exec(facts.apiVersion) ?? [];
  return ['alpha', 'beta', ''].indexOf(stage) * 1e6 + Number(major) * 1e3 + Number(minor);
}

const alternativesIn = ({ schema }: Slot): Schema[] => schema.anyOf ?? schema.members ?? [schema];

/** The type of the object that may stand in a slot. */
export function definitionIn(slot: Slot): Definition | undefined {
  const id = alternativesIn(slot).find(({ $ref }) => $ref)?.$ref;
  return id === undefined ? undefined : slot.model.get(id);
}

/** The items of the list that may stand in a slot. */
export function itemsIn(slot: Slot): Slot | undefined {
  const schema = alternativesIn(slot).find(({ items }) => items)?.items;
  return schema && { schema, model: slot.model };
}

/** The top of a document, an item of a List, or a resource that is embedded in another. */
export const holdsAnyKind = (slot: Slot): boolean =>
  slot.schema === ANY_OBJECT.schema || !!definitionIn(slot)?.embedded;
