/** Reads a custom resource's data as CEL values, typed by its schema and with its defaults in. */

import { conforms } from '../core/format.js';
import { isOpen, isRest, isUnknown } from '../core/unknown.js';
import { canonical, definedIn, isObject } from '../core/values.js';
import { parseLooseDuration } from '../go/durations.js';
import { base64 } from '../go/encodings.js';
import { type Node, type View, viewOf } from '../model/node.js';
import { orDefault } from '../model/walk.js';
import { CHARACTERS_PER_UNIT, spend } from './cost.js';
import { entriesOf, escaped, fieldsOf, isResource } from './fields.js';
import { duration, parseTimestamp } from './library/times.js';
import { type Dict, type List, Opaque, Struct, UNKNOWN, UNREADABLE, type Value } from './values.js';

type Reader = (json: unknown) => Value;

/** Each part is built when a value first reaches it. An old value may have been stored under another schema. */
export function readerOf(node: Node): Reader {
  const view = viewOf(node);
  let read: Reader | undefined;
  return (given) => {
    const json = given === null ? orDefault(given, view) : given;
    if (isUnknown(json)) return UNKNOWN;
    return json === null ? null : (read ??= typedReader(view))(json);
  };
}

function typedReader(view: View): Reader {
  if (view.format?.startsWith('int64')) {
    return (json) => (Number.isInteger(json) ? BigInt(json as number) : typeof json === 'string' ? json : UNREADABLE);
  }
  if (view.type === 'string') return ifText(stringReader(view.keywords?.format));
  if (view.type === 'array') return listReader(view);
  if (view.type === 'object') return entriesOf(view) ? dictReader(entriesOf(view)!) : structReader(view);
  if (!view.type) return (json) => new Opaque('unknown', canonical(json));
  return (json) => (typeof json === view.type ? (json as Value) : UNREADABLE);
}

function ifText(read: (text: string) => Value): Reader {
  return (json) => (typeof json === 'string' ? read(json) : UNREADABLE);
}

/** Any JSON, as a policy sees an object. */
export function untyped(json: unknown): Value {
  if (Array.isArray(json)) return knownList(json.map(untyped));
  if (isObject(json))
    return isOpen(json) ? UNKNOWN : new Map(definedIn(json).map(([key, member]) => [key, untyped(member)]));
  if (isUnknown(json)) return UNKNOWN;
  return Number.isInteger(json) ? BigInt(json as number) : ((json ?? null) as Value);
}

/** Many functions go through a list's items, so one unknown item makes all of it unknown. */
const knownList = (list: List): Value => (list.includes(UNKNOWN) ? UNKNOWN : list);

function stringReader(format: string | undefined): (text: string) => Value {
  switch (format) {
    case 'byte':
      // The schema asks for standard base64, but CEL is given what decodes as the URL-safe kind.
      return (text) =>
        /[+/]/.test(text) || !conforms(text, base64)
          ? UNREADABLE
          : Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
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
  if (!listKeys) return (json) => (Array.isArray(json) ? knownList(json.map(read)) : UNREADABLE);
  const keys = listKeys.map(escaped);
  const keysOf = (item: Value): unknown =>
    item instanceof Struct ? fingerprint(keys.map((key) => item.slots[item.layout.get(key) ?? -1] ?? null)) : item;
  const identify = keys.length === 0 ? fingerprint : keysOf;
  return (json) => {
    if (!Array.isArray(json)) return UNREADABLE;
    const list: List = json.map(read);
    list.identify = identify;
    return knownList(list);
  };
}

/** What equal values share, as the key of a `Map`. */
function fingerprint(value: Value): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return JSON.stringify(value, (_, part: unknown) => {
    spend(typeof part === 'string' ? 1 + part.length / CHARACTERS_PER_UNIT : 1);
    if (part instanceof Struct) return part.slots;
    if (part instanceof Map) return Array.from(part as Dict).sort(([a], [b]) => (a < b ? -1 : 1));
    const plain = part instanceof Opaque ? part.identity : part;
    return typeof plain === 'bigint' ? String(plain) : plain;
  });
}

function dictReader(values: Node): Reader {
  const read = readerOf(values);
  return (json) => {
    if (!isObject(json)) return UNREADABLE;
    if (isOpen(json)) return UNKNOWN;
    const dict: Dict = new Map();
    for (const key in json) if (json[key] !== undefined) dict.set(key, read(json[key]));
    return dict;
  };
}

/** Metadata has been through Go's own type, which leaves out what is empty. */
function metadataReader(node: Node): Reader {
  const read = readerOf(node);
  return (json) =>
    read(isObject(json) ? Object.fromEntries(Object.entries(json).filter(([, value]) => value !== '')) : json);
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
      } else if (isRest(value)) {
        for (const [name, { slot }] of places) if (!Object.hasOwn(json, name)) slots[slot] = UNKNOWN;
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
