/** What a server makes of the JSON that it is sent: the value as Go would write it back, with its defaults. */

import type { GateName } from '../core/gates.js';
import { covers } from '../core/limits.js';
import type { Server } from '../core/target.js';
import { guarded, ifKnown, isOpen, isUnknown } from '../core/unknown.js';
import { deepCopy, edit, type Fields, isObject } from '../core/values.js';
import { canonicalBytes, canonicalQuantity, canonicalTime } from '../go/canonical.js';
import type { Quantity } from '../go/quantity.js';
import { type Node, type View, viewOf } from '../model/node.js';
import type { Strategy } from '../model/strategy.js';
import { anywhere, fieldOf, viewFor } from '../model/walk.js';
import { isEmpty } from './managed-fields/field-sets.js';
import { strategyOf } from './strategies.js';

/** A field that is set, though its feature gate is off. */
export interface GatedField {
  holder: Fields;
  name: string;
  value: unknown;
  gate: GateName;
}

export function dropGated(fields: readonly GatedField[]): void {
  for (const { holder, name } of fields) delete holder[name];
}

/** Puts the dropped fields back for the time of a call. */
export function withGated(fields: readonly GatedField[], look: () => void): void {
  for (const { holder, name, value } of fields) holder[name] = value;
  look();
  dropGated(fields);
}

/** What there is to do for an object of one type, on one server. */
interface Plan {
  /** The fields that Go writes even when they have no value. */
  written: [name: string, node: Node][];
  defaults: [name: string, view: View][];
  computed: Strategy<Fields>['setDefaults'];
}

/** The amounts in a list of resources are rounded up to thousandths. */
const MILLI = 1_000_000n;

const hasDefaults = /* @__PURE__ */ anywhere(
  ({ default: fallback, definition }) => fallback !== undefined || (definition && strategyOf(definition).setDefaults),
);

/** Its input must have the structure of its type. What it returns shares nothing with that. */
export class Decoder {
  readonly #server: Server;
  readonly #plans = new WeakMap<object, Plan>();
  /** Until then, defaults are spared the cost of a guard. */
  #hasMetUnknown = false;

  constructor(server: Server) {
    this.#server = server;
  }

  /** `gated` is given the fields that are set though their feature gate is off. */
  decode<T>(value: unknown, node: Node, gated: GatedField[] = []): T {
    return this.#write(value, node, gated) as T;
  }

  withDefaults<T>(value: unknown, node: Node, gated?: GatedField[]): T {
    const copy = this.decode<T>(value, node, gated);
    this.setDefaults(copy, node);
    return copy;
  }

  /** The zero value of a type, without defaults. */
  empty(node: Node): Fields {
    return this.#write({}, node, []) as Fields;
  }

  #planOf({ fields, definition }: View): Plan {
    let plan = this.#plans.get(fields!);
    if (plan) return plan;
    const { minor } = this.#server;
    const present = Object.entries(fields!).filter(([, node]) => {
      const { releases = {}, gate } = viewOf(node);
      return covers(releases, minor) && (!gate || this.#server.enabled(gate));
    });
    plan = {
      written: present.filter(([, node]) => covers(viewOf(node).writtenIn ?? { before: 0 }, minor)),
      defaults: present.flatMap(([name, node]) => (viewOf(node).default === undefined ? [] : [[name, viewOf(node)]])),
      computed: definition && strategyOf(definition).setDefaults,
    };
    this.#plans.set(fields!, plan);
    return plan;
  }

  #write(value: unknown, node: Node, gated: GatedField[], step?: bigint): unknown {
    if (isUnknown(value)) {
      this.#hasMetUnknown = true;
      return value;
    }
    const view = viewFor(value, node);
    if (view.format) return formatted(value, view, step);
    if (view.fieldless) return withoutFields(value);
    if (Array.isArray(value) && view.items) return value.map((item) => this.#writeMember(item, view, gated) ?? null);
    if (!isObject(value) || !(view.fields ?? view.values)) return deepCopy(value);
    const copy: Fields = {};
    for (const key in value) {
      const field = fieldOf(view, key);
      const member = field
        ? this.#writeField(value[key], viewOf(field), field, gated)
        : value[key] === undefined || view.struct?.additionalProperties === false
          ? undefined
          : this.#writeMember(value[key], view, gated);
      if (member === undefined) continue;
      edit(value, copy, key, member);
      const gate = field && viewOf(field).gate;
      if (gate && !this.#server.enabled(gate)) gated.push({ holder: copy, name: key, value: member, gate });
    }
    for (const [name, field] of view.fields ? this.#planOf(view).written : []) {
      copy[name] ??= viewOf(field).writesNull ? null : this.#zeroOf(field, gated);
    }
    return copy;
  }

  #writeField(value: unknown, view: View, node: Node, gated: GatedField[]): unknown {
    if (value === null && view.nullable) return null;
    if (value === null || value === undefined || (view.releases && !covers(view.releases, this.#server.minor))) return;
    const written = this.#write(value, node, gated);
    return view.zeroIsUnset && view.type && !view.fields && isZero(written) ? undefined : written;
  }

  /** An item, an entry, or a field that an open object does not list. */
  #writeMember(value: unknown, holder: View, gated: GatedField[]): unknown {
    const node = holder.items ?? holder.values;
    if (!node) return deepCopy(value);
    if (value !== null && value !== undefined) return this.#write(value, node, gated, holder.values && MILLI);
    const { nullable, nullIsDefault, default: fallback } = viewOf(node);
    if (nullIsDefault) return deepCopy(fallback);
    return nullable ? null : holder.custom ? undefined : this.#zeroOf(node, gated);
  }

  #zeroOf(node: Node, gated: GatedField[]): unknown {
    const { fields, type, format, anyOf } = viewOf(node);
    if (fields ?? (anyOf && !format)) return this.#write({}, node, gated);
    if (format === 'quantity') return '0';
    if (type === 'array' || format?.endsWith('time')) return null;
    return type === 'string' ? '' : type === 'boolean' ? false : 0;
  }

  /** Edits a value that has been decoded. */
  setDefaults(value: unknown, node: Node | undefined): void {
    if (typeof value !== 'object' || value === null || !node || !hasDefaults(node) || isUnknown(value)) return;
    const view = viewFor(value, node);
    if (Array.isArray(value)) return value.forEach((item) => this.setDefaults(item, view.items));
    const object = value as Fields;
    if (view.fields && !(this.#hasMetUnknown && isOpen(object))) {
      const { defaults, computed } = this.#planOf(view);
      for (const [name, { default: fallback, zeroIsUnset, nullable }] of defaults) {
        const given = Object.hasOwn(object, name) ? object[name] : undefined;
        const isUnset = given === undefined || (given === null ? !nullable : zeroIsUnset && !given);
        if (isUnset) edit({}, object, name, deepCopy(fallback));
      }
      if (computed && this.#hasMetUnknown) ifKnown(() => computed(guarded(object), this.#server));
      else computed?.(object, this.#server);
    }
    for (const key in object) this.setDefaults(object[key], fieldOf(view, key) ?? view.values);
  }
}

function formatted(value: unknown, { format, custom }: View, step?: bigint): unknown {
  if (custom) return deepCopy(value);
  if (format === 'quantity') return canonicalQuantity(value as Quantity, step);
  if (format === 'byte') return canonicalBytes(value as string);
  if (format === 'date-time' || format === 'micro-time') {
    return canonicalTime(value as string, format === 'date-time' ? 0 : 6);
  }
  return value;
}

/** Under `additionalProperties: true` a value has no schema, so the server prunes every field in it. */
const withoutFields = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(withoutFields) : isObject(value) ? {} : value;

const isZero = (value: unknown): boolean => (typeof value === 'object' ? isEmpty(value as Fields) : !value);

const decoders = new WeakMap<Server, Decoder>();

export function decoderFor(server: Server): Decoder {
  if (!decoders.has(server)) decoders.set(server, new Decoder(server));
  return decoders.get(server)!;
}
