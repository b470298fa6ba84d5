/** What a schema asks of a list or an object as a whole. Each check passes over values of other types. */

import { entry } from '../../../core/report.js';
import { canonical, isObject, own } from '../../../core/values.js';
import { closest, counted, didYouMean, show } from '../../../core/wording.js';
import {
  defaulter,
  itemsOf,
  orDefault,
  propertyOf,
  RESOURCE_FIELDS,
  type Schema,
  valuesOf,
} from '../../../model/members.js';
import { type Faults, fault, joined, type ValueCheck } from './faults.js';

export function sizeFaults(size: number, min: number, max: number, one: string, many?: string): Faults {
  if (size > max) return fault('too-many', `must have at most ${counted(max, one, many)}, not ${size}`);
  return size < min ? fault('invalid', `must have at least ${counted(min, one, many)}`) : undefined;
}

/** With `partial`, a live object may supply what is lacking. */
export function propertyCount(
  { minProperties = 0, maxProperties = Infinity }: Schema,
  partial: boolean,
): ValueCheck | undefined {
  const min = partial ? 0 : minProperties;
  if (min === 0 && maxProperties === Infinity) return undefined;
  return (object) => {
    if (!isObject(object)) return undefined;
    let size = 0;
    for (const key in object) if (object[key] !== undefined) size++;
    return sizeFaults(size, min, maxProperties, 'entry', 'entries');
  };
}

export function presenceOf(names: readonly string[]): ValueCheck | undefined {
  if (names.length === 0) return undefined;
  return (object) => {
    if (!isObject(object)) return undefined;
    let faults: Faults;
    for (const name of names) {
      if (own(object, name) === undefined) faults = joined(faults, fault('required', 'is required', name));
    }
    return faults;
  };
}

/** No two items of a set are equal, and no two items of a map list have the same keys. */
export function uniqueness(schema: Schema): ValueCheck | undefined {
  const listType = schema['x-kubernetes-list-type'];
  if (listType !== 'set' && listType !== 'map') return undefined;
  const keys = listType === 'map' ? (schema['x-kubernetes-list-map-keys'] ?? []) : undefined;
  const identify = identity(itemsOf(schema) ?? {}, keys);
  return (list) => {
    if (!Array.isArray(list) || list.length < 2) return undefined;
    const seen = new Set<unknown>();
    let faults: Faults;
    for (let i = 0; i < list.length; i++) {
      const item: unknown = list[i];
      if (seen.size < seen.add(identify(item)).size) continue;
      const repeated = typeof item === 'object' ? 'an earlier item' : show(item);
      faults = joined(
        faults,
        fault('duplicate', `repeats ${keys ? `the ${keys.join(' and ')} of ` : ''}${repeated}`, i),
      );
    }
    return faults;
  };
}

/** What tells an item from the others, once it is defaulted. */
function identity(items: Schema, keys: string[] | undefined): (item: unknown) => unknown {
  if (!keys) {
    const fill = defaulter(items) ?? ((item) => item);
    return items.type === 'string'
      ? (item) => orDefault(item, items)
      : (item) => canonical(fill(orDefault(item, items)));
  }
  const readers = keys.map((key) => {
    const field = propertyOf(items, key) ?? {};
    return (given: unknown) => {
      const item = orDefault(given, items);
      return isObject(item) ? orDefault(own(item, key), field) : undefined;
    };
  });
  return readers.length === 1 ? readers[0]! : (item) => JSON.stringify(readers.map((read) => read(item)));
}

/** The fields that the server would prune. Without a schema, that is all of them. */
export function unknownFields(value: unknown, schema: Schema = {}, inheritsOpen = false): Faults {
  const open = inheritsOpen || schema['x-kubernetes-preserve-unknown-fields'];
  let faults: Faults;
  if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) faults = joined(faults, unknownFields(item, itemsOf(schema), open), i);
  } else if (isObject(value)) {
    for (const [key, member] of Object.entries(value)) {
      if (member === undefined || (schema['x-kubernetes-embedded-resource'] && RESOURCE_FIELDS.includes(key))) continue;
      const property = propertyOf(schema, key);
      if (property || schema.additionalProperties !== undefined) {
        faults = joined(faults, unknownFields(member, property ?? valuesOf(schema)), property ? key : entry(key));
      } else if (!open) {
        const meant = faults ? undefined : closest(key, Object.keys(schema.properties ?? {}));
        faults = joined(faults, fault('unknown-field', `is not a known field${didYouMean(meant)}`, key));
      }
    }
  }
  return faults;
}
