/** Reads a custom resource's data as CEL values, typed by its schema and with its defaults in. */

import { canonical, type Fields, isObject } from '../core/values.js';
import { parseLooseDuration } from '../go/durations.js';
import { type Node, type View, viewOf } from '../model/node.js';
import { orDefault } from '../model/walk.js';
import { isReserved } from './dialect.js';
import { entriesOf, fieldsOf, isResource } from './fields.js';
import { duration, parseTimestamp } from './library/times.js';
import { type Dict, type List, Opaque, Struct, UNREADABLE, type Value } from './values.js';

export type Reader = (json: unknown) => Value;

const ESCAPES: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/** The name of a field in expressions. */
function escaped(key: string): string {
  return isReserved(key) ? `__${key}__` : key.replace(/__|[-./]/g, (found) => `__${ESCAPES[found]}__`);
}

/** Each part is built when a value first reaches it. */
export function readerOf(node: Node): Reader {
  const view = viewOf(node);
  let read: Reader | undefined;
  return (given) => {
    const json = given === null ? orDefault(given, view) : given;
    return json === null ? null : (read ??= typedReader(view))(json);
  };
}

function typedReader(view: View): Reader {
  if (view.format?.startsWith('int64')) {
    return (json) => (Number.isInteger(json) ? BigInt(json as number) : (json as string));
  }
  if (view.type === 'string') return stringReader(view.keywords?.format) as Reader;
  if (view.type === 'array') return listReader(view);
  if (view.type === 'object') return entriesOf(view) ? dictReader(entriesOf(view)!) : structReader(view);
  return view.type ? (json) => json as Value : (json) => new Opaque('unknown', canonical(json));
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

function listReader({ items, listKeys }: View): Reader {
  const read = readerOf(items!);
  if (!listKeys) return (json) => (json as unknown[]).map(read);
  const keys = listKeys.map(escaped);
  const keysOf = (item: Value): unknown =>
    item instanceof Struct ? fingerprint(keys.map((key) => item.slots[item.layout.get(key) ?? -1] ?? null)) : item;
  const identify = keys.length === 0 ? fingerprint : keysOf;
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

function dictReader(values: Node): Reader {
  const read = readerOf(values);
  return (json) => {
    const object = json as Fields;
    const dict: Dict = new Map();
    for (const key in object) if (object[key] !== undefined) dict.set(key, read(object[key]));
    return dict;
  };
}

/** Metadata has been through Go's own type, which leaves out what is empty. */
function metadataReader(node: Node): Reader {
  const read = readerOf(node);
  return (json) => read(Object.fromEntries(Object.entries(json as Fields).filter(([, value]) => value !== '')));
}

function structReader(view: View): Reader {
  const fields = fieldsOf(view);
  const layout = new Map(fields.map(([key], slot) => [escaped(key), slot]));
  const readerFor = (key: string, field: Node): Reader =>
    key === 'metadata' && isResource(view) ? metadataReader(field) : readerOf(field);
  const places = new Map(
    fields.map(([key, field], slot) => [key, { slot, field: viewOf(field), read: readerFor(key, field) }]),
  );
  const defaults = Array.from(places.values(), ({ field, read }) =>
    orDefault(undefined, field) === undefined ? undefined : read(field.default),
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
