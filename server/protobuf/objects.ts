/** Kubernetes objects as protobuf. The catalog has the field numbers; the types that Go encodes by hand are here. */
import type { TypeMeta } from '../../validators/core/kind-facts.js';
import type { Fields } from '../../validators/core/values.js';
import { containerOf, idIn, idOf, type Release, type Words } from '../release.js';
import {
  boolean,
  bytes,
  converted,
  double,
  type Field,
  integer,
  Message,
  message,
  string,
  type Type,
  wrapped,
} from './codec.js';

const MAGIC = Buffer.from('k8s\0');

const ENVELOPE = message<{ type?: Partial<TypeMeta>; raw?: Uint8Array }>({
  type: [1, message({ apiVersion: [1, string], kind: [2, string] })],
  raw: [2, bytes],
});

const WATCH_EVENT = message({ type: [1, string], object: [2, wrapped(1, bytes)] });

/** These have the `apiVersion` of whichever group they are used with. */
const SHARED_KINDS = new Set(['DeleteOptions', 'Status']);

/** A time with so many digits of its fraction. Go's zero time is an empty message, and `null` in JSON. */
function timeWith(digits: number): Type {
  return converted<string | undefined, { seconds?: number; nanos?: number }>(
    message({ seconds: [1, integer], nanos: [2, integer] }),
    ({ seconds, nanos = 0 }) => {
      const fraction = digits ? `.${String(nanos).padStart(9, '0').slice(0, digits)}` : '';
      return seconds === undefined ? undefined : new Date(seconds * 1000).toISOString().replace('.000', fraction);
    },
    (time = '') => ({
      seconds: Math.floor(Date.parse(time) / 1000),
      nanos: Number((/\.(\d{1,9})/.exec(time)?.[1] ?? '').padEnd(9, '0')),
    }),
  );
}

const SCALARS: Record<string, Type> = {
  string,
  boolean,
  int32: integer,
  int64: integer,
  number: double,
  byte: converted<string, Uint8Array>(
    bytes,
    (value) => Buffer.from(value).toString('base64'),
    (text) => Buffer.from(text, 'base64'),
  ),
  'date-time': timeWith(0),
  'micro-time': timeWith(6),
  quantity: wrapped(1, converted(string, String, String)),
  'int-or-string': converted<number | string, { isString?: boolean; number?: number; text?: string }>(
    message({ isString: [1, boolean], number: [2, integer], text: [3, string] }),
    ({ isString, number = 0, text = '' }) => (isString ? text : number),
    (value) => (typeof value === 'string' ? { isString: true, text: value } : { isString: false, number: value }),
  ),
  json: wrapped(
    1,
    converted(
      string,
      (text): unknown => (text ? JSON.parse(text) : undefined),
      (value) => JSON.stringify(value),
    ),
  ),
  // The value of a map cannot be a list on the wire.
  'string[]': wrapped(1, string, 'list'),
};

/** The three choices of types in a CRD's schema, each between a schema and something else. */
function schemaOr(other: string, schema: Type): Type {
  const isFlag = other === 'boolean';
  return converted<unknown, { schema?: unknown; other?: unknown }>(
    isFlag
      ? message({ other: [1, boolean], schema: [2, schema] })
      : message({ schema: [1, schema], other: [2, other === 'string[]' ? string : schema, 'list'] }),
    (value) => value.schema ?? value.other,
    (value) =>
      typeof value === 'boolean' || Array.isArray(value) ? { other: value } : { schema: value, other: isFlag || null },
  );
}

/** A field with its number, after those of the embedded messages that it is in. */
type Numbered = [numbers: number[], field: Omit<Field, 'number'>];

const CODECS = new Map<Release, ObjectCodec>();

export function codecFor(release: Release): ObjectCodec {
  if (!CODECS.has(release)) CODECS.set(release, new ObjectCodec(release));
  return CODECS.get(release)!;
}

export class ObjectCodec {
  readonly #release: Release;
  readonly #messages = new Map<string, Message>();

  constructor(release: Release) {
    this.#release = release;
  }

  /** Throws on bytes that are not the protobuf of a `kind`. */
  decode(body: Buffer, expected: TypeMeta): Fields {
    if (!body.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error('it does not start with "k8s\\0"');
    const { type, raw = new Uint8Array() } = ENVELOPE.decode(body.subarray(MAGIC.length));
    const { apiVersion, kind } = {
      apiVersion: type?.apiVersion || expected.apiVersion,
      kind: type?.kind || expected.kind,
    };
    if (kind !== expected.kind) throw new Error(`it holds a ${kind}, and not a ${expected.kind}`);
    return { apiVersion, kind, ...this.#messageFor(expected).decode(raw) };
  }

  encode(object: TypeMeta): Buffer {
    const raw = this.#messageFor(object).encode({ ...object });
    return Buffer.concat([MAGIC, ENVELOPE.encode({ type: object, raw })]);
  }

  /** One frame of a watch: its length, and then the event. */
  encodeEvent(type: string, object: TypeMeta): Buffer {
    const frame = Buffer.concat([Buffer.alloc(4), WATCH_EVENT.encode({ type, object: this.encode(object) })]);
    frame.writeUInt32BE(frame.length - 4);
    return frame;
  }

  #messageFor(type: TypeMeta): Message {
    return this.#message(
      SHARED_KINDS.has(type.kind) || type.apiVersion.startsWith('meta.') ? `meta/v1.${type.kind}` : idOf(type),
    );
  }

  #message(id: string): Message {
    const describe = (): Field[] =>
      nested([...this.#release.definition(id)!.fields].flatMap(([name, words]) => this.#field(id, name, words)));
    if (!this.#messages.has(id)) this.#messages.set(id, new Message(describe));
    return this.#messages.get(id)!;
  }

  #field(owner: string, name: string, words: Words): Numbered[] {
    const numbers = words.get('proto')?.split('.').map(Number);
    const [container, member] = containerOf(words.get('type')!);
    const [type = '', other] = member.split('|');
    const own = SCALARS[type] ?? this.#message(idIn(owner, type));
    const omitsZero = !words.has('pointer') && !words.has('written');
    return numbers ? [[numbers, { name, container, omitsZero, type: other ? schemaOr(other, own) : own }]] : [];
  }
}

function nested(fields: Numbered[]): Field[] {
  const numbers = [...new Set(fields.map(([[first]]) => first!))].sort((a, b) => a - b);
  return numbers.map((number) => {
    const inside = fields.flatMap(([[first, ...rest], field]): Numbered[] => (first === number ? [[rest, field]] : []));
    const [[rest, field]] = inside as [Numbered];
    return rest.length === 0 ? { number, ...field } : { number, type: new Message(() => nested(inside)) };
  });
}
