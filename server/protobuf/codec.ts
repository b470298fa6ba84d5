/** Between JSON values and protobuf messages, by a description of their types. */
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import type { Fields } from '../../validators/core/values.js';

export interface Type<T = unknown> {
  wire: WireType;
  read(reader: BinaryReader): T;
  write(writer: BinaryWriter, value: T): void;
}

export interface Field {
  number: number;
  /** Without a name the field is an embedded message, whose fields JSON has beside its neighbours. */
  name?: string | undefined;
  type: Type;
  container?: 'list' | 'map' | undefined;
  /** JSON leaves out `""`, 0 and `false`. */
  omitsZero?: boolean;
}

const scalar = <T>(wire: WireType, read: Type<T>['read'], write: Type<T>['write']): Type<T> => ({ wire, read, write });

export const string = scalar(
  WireType.LengthDelimited,
  (reader) => reader.string(),
  (writer, value) => writer.string(value),
);
export const bytes = scalar<Uint8Array>(
  WireType.LengthDelimited,
  (reader) => reader.bytes(),
  (writer, value) => writer.bytes(value),
);
export const boolean = scalar(
  WireType.Varint,
  (reader) => reader.bool(),
  (writer, value) => writer.bool(value),
);
/** Of 32 or 64 bits, which are the same on the wire. */
export const integer = scalar(
  WireType.Varint,
  (reader) => Number(reader.int64()),
  // The largest 64-bit integer has become 2 ** 63 in JavaScript.
  (writer, value) => writer.int64(BigInt(value) - (value === 2 ** 63 ? 1n : 0n)),
);
export const double = scalar(
  WireType.Bit64,
  (reader) => reader.double(),
  (writer, value) => writer.double(value),
);

/** A type that has another form in JSON than on the wire. */
export function converted<Json, Wire>(
  type: Type<Wire>,
  toJson: (value: Wire) => Json,
  toWire: (value: Json) => Wire,
): Type<Json> {
  return {
    wire: type.wire,
    read: (reader) => toJson(type.read(reader)),
    write: (writer, value) => type.write(writer, toWire(value)),
  };
}

/** The fields are asked for on first use, so that a message may contain itself. */
export class Message<T extends object = Fields> implements Type<T> {
  readonly wire = WireType.LengthDelimited;
  readonly #describe: () => Field[];
  #byNumber: Map<number, Field> | undefined;

  constructor(describe: () => Field[]) {
    this.#describe = describe;
  }

  get #fields(): Map<number, Field> {
    return (this.#byNumber ??= new Map(this.#describe().map((field) => [field.number, withEntries(field)])));
  }

  /** Skips the fields that it does not know, as protobuf asks. Throws on bytes that are no such message. */
  decode(encoded: Uint8Array): T {
    const reader = new BinaryReader(encoded);
    const object: Fields = {};
    while (reader.pos < reader.len) {
      const [number, wire] = reader.tag();
      const field = this.#fields.get(number);
      if (field) readField(reader, wire, field, object);
      else reader.skip(wire, number);
    }
    for (const { name, container } of this.#fields.values()) {
      if (container === 'map' && object[name!]) object[name!] = mapOf(object[name!] as Entry[]);
    }
    return object as T;
  }

  encode(value: T): Uint8Array {
    const writer = new BinaryWriter();
    this.#writeFields(writer, value);
    return writer.finish();
  }

  read(reader: BinaryReader): T {
    return this.decode(reader.bytes());
  }

  write(writer: BinaryWriter, value: T): void {
    this.#writeFields(writer.fork(), value);
    writer.join();
  }

  #writeFields(writer: BinaryWriter, object: T): void {
    for (const { number, name, type, container } of this.#fields.values()) {
      const value = name === undefined ? object : (object as Fields)[name];
      if (value === undefined || value === null) continue;
      const members = container === 'map' ? entriesOf(value) : container ? (value as unknown[]) : [value];
      for (const member of members) type.write(writer.tag(number, type.wire), member);
    }
  }
}

/** Fields by name, each as its number, its type and its container. */
export type Layout = Record<string, [number, Type, Field['container']?]>;

export function message<T extends object = Fields>(layout: Layout | (() => Layout)): Message<T> {
  return new Message(() =>
    Object.entries(typeof layout === 'function' ? layout() : layout).map(([name, [number, type, container]]) => ({
      name,
      number,
      type,
      container,
    })),
  );
}

/** A message with one field, which is all that JSON has of it. */
export function wrapped<T>(number: number, type: Type, container?: Field['container']): Type<T | undefined> {
  return converted(
    message<{ value?: T | undefined }>({ value: [number, type, container] }),
    ({ value }) => value,
    (value) => ({ value }),
  );
}

/** On the wire a map is a list of these. */
interface Entry {
  key?: string;
  value?: unknown;
}

const entriesOf = (map: object): Entry[] => Object.entries<unknown>({ ...map }).map(([key, value]) => ({ key, value }));
const mapOf = (entries: Entry[]): Fields =>
  Object.fromEntries(entries.map(({ key = '', value = null }) => [key, value]));

function withEntries(field: Field): Field {
  return field.container === 'map' ? { ...field, type: message({ key: [1, string], value: [2, field.type] }) } : field;
}

function readField(reader: BinaryReader, wire: WireType, field: Field, object: Fields): void {
  const { name, type, container, omitsZero } = field;
  if (container && wire === WireType.LengthDelimited && type.wire !== wire) {
    const packed = new BinaryReader(reader.bytes());
    while (packed.pos < packed.len) readField(packed, type.wire, field, object);
    return;
  }
  if (wire !== type.wire) throw new Error(`the field ${name ?? field.number} has the wrong wire type, ${wire}`);
  const value = type.read(reader);
  if (name === undefined) Object.assign(object, value);
  else if (container) ((object[name] ??= []) as unknown[]).push(value ?? null);
  else if (value !== undefined && (value || !omitsZero)) object[name] = value;
}
