/** Reads a custom resource's data as CEL values, typed by its schema and with its defaults in. */
import { canonical, type Fields, isObject } from '../core/values.js';
import { parseLooseDuration } from '../go/durations.js';
import { hasDefault, itemsOf, orDefault, type Schema, valuesOf, withIdentity } from '../model/members.js';
import { isReserved } from './dialect.js';
import { duration, parseTimestamp } from './library/times.js';
import { type Dict, type List, Opaque, Struct, UNREADABLE, type Value } from './values.js';

export type Reader = (json: unknown) => Value;

const ESCAPES: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/** The name of a field in expressions. */
function escaped(key: string): string {
  return isReserved(key) ? `__${key}__` : key.replace(/__|[-./]/g, (found) => `__${ESCAPES[found]}__`);
}

/** The fields of an object, in the order of their slots. */
export function fieldsOf(schema: Schema): [key: string, schema: Schema][] {
  return Object.entries((schema['x-kubernetes-embedded-resource'] ? withIdentity(schema) : schema).properties ?? {});
}

/** Each part is built when a value first reaches it. */
export function readerOf(schema: Schema): Reader {
  let read: Reader | undefined;
  return (given) => {
    const json = given === null ? orDefault(given, schema) : given;
    return json === null ? null : (read ??= typedReader(schema))(json);
  };
}

function typedReader(schema: Schema): Reader {
  if (schema['x-kubernetes-int-or-string'] || schema.type === 'integer') {
    return (json) => (Number.isInteger(json) ? BigInt(json as number) : (json as string));
  }
  if (schema.type === 'string') return stringReader(schema.format) as Reader;
  if (schema.type === 'array') return listReader(schema);
  if (schema.type === 'object') return valuesOf(schema) ? dictReader(valuesOf(schema)!) : structReader(schema);
  return schema.type ? (json) => json as Value : (json) => new Opaque('unknown', canonical(json));
}

function stringReader(format: string | undefined): (text: string) => Value {
  switch (format) {
    case 'byte':
      // The schema asks for standard base64, but CEL is given what decodes as the URL-safe kind.
      return (text) => (/[+/]/.test(text) ? UNREADABLE : Uint8Array.from(atob(text), (char) => char.charCodeAt(0)));
    case 'date':
      return (text) => parseTimestamp(`${text}T00:00:00Z`) ?? UNREADABLE;
    case 'date-time':
      return (text) => parseTimestamp(text) ?? UNREADABLE;
    case 'duration':
      return (text) => duration(parseLooseDuration(text) ?? 0n);
    default:
      return (text) => text;
  }
}

function listReader(schema: Schema): Reader {
  const items = itemsOf(schema) ?? {};
  const read = readerOf(items);
  const listType = schema['x-kubernetes-list-type'];
  if (listType !== 'set' && listType !== 'map') return (json) => (json as unknown[]).map(read);
  const keys = schema['x-kubernetes-list-map-keys']?.map(escaped) ?? [];
  const keysOf = (item: Value): unknown =>
    item instanceof Struct ? fingerprint(keys.map((key) => item.slots[item.layout.get(key) ?? -1] ?? null)) : item;
  const identify = listType === 'set' ? fingerprint : keysOf;
  return (json) => {
    const list: List = (json as unknown[]).map(read);
    list.identify = identify;
    return list;
  };
}

/** What equal values share, as the key of a `Map`. */
function fingerprint(value: Value): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return JSON.stringify(value, (_, part: unknown) => {
    if (part instanceof Struct) return part.slots;
    if (part instanceof Map) return Array.from(part as Dict).sort(([a], [b]) => (a < b ? -1 : 1));
    const plain = part instanceof Opaque ? part.identity : part;
    return typeof plain === 'bigint' ? String(plain) : plain;
  });
}

function dictReader(values: Schema): Reader {
  const read = readerOf(values);
  return (json) => {
    const object = json as Fields;
    const dict: Dict = new Map();
    for (const key in object) if (object[key] !== undefined) dict.set(key, read(object[key]));
    return dict;
  };
}

/** Metadata has been through Go's own type, which leaves out what is empty. */
function metadataReader(schema: Schema): Reader {
  const read = readerOf(schema);
  return (json) => read(Object.fromEntries(Object.entries(json as Fields).filter(([, value]) => value !== '')));
}

function structReader(schema: Schema): Reader {
  const fields = fieldsOf(schema);
  const layout = new Map(fields.map(([key], slot) => [escaped(key), slot]));
  const readerFor = (key: string, field: Schema): Reader =>
    key === 'metadata' && schema['x-kubernetes-embedded-resource'] ? metadataReader(field) : readerOf(field);
  const places = new Map(fields.map(([key, field], slot) => [key, { slot, field, read: readerFor(key, field) }]));
  const defaults = Array.from(places.values(), ({ field, read }) =>
    hasDefault(field) ? read(field.default) : undefined,
  );
  return (json) => {
    if (!isObject(json)) return UNREADABLE;
    const slots = defaults.slice();
    let hidden: [string, unknown][] | undefined;
    for (const key in json) {
      const value = json[key];
      const place = places.get(key);
      if (place && value !== null) {
        if (value !== undefined) slots[place.slot] = place.read(value);
      } else if (!place || place.field.nullable) {
        (hidden ??= []).push([key, value]);
        if (place) slots[place.slot] = undefined;
      }
    }
    return new Struct(layout, slots, hidden && printed(hidden));
  };
}

function printed(fields: [string, unknown][]): () => string {
  let text: string | undefined;
  return () => (text ??= canonical(Object.fromEntries(fields)));
}
