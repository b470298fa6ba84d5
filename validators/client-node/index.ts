/** `kubeshape/client-node`: objects to and from the models of `@kubernetes/client-node`. */
import type { LiveObject } from 'kubeshape';
import { type Issue, UsageError, ValidationError } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { type Fields, isObject } from '../core/values.js';
import { typeOf } from '../core/wording.js';
import { LAYOUT } from '../generated/client-layout.js';
import { asModel, asWire } from './convert.js';
import { installedClient, unknownTo } from './installed.js';
import type { LiveNamed, LiveOf, ModelOf, Sendable } from './types.js';
import { expectWritable } from './writable.js';

const METADATA = 'meta/v1.ObjectMeta';

const nameOf = ({ apiVersion, kind }: TypeMeta): string => `${apiVersion} ${kind}`;

function hasKind(value: unknown): value is Fields & TypeMeta {
  return isObject(value) && typeof value['apiVersion'] === 'string' && typeof value['kind'] === 'string';
}

/**
 * An object or a patch in the form that the client's methods take. Throws a `ValidationError` that names each field
 * that the client would drop.
 */
export function toClient<const T extends TypeMeta>(object: T): Sendable<T>;
export function toClient(object: unknown): unknown {
  if (!hasKind(object)) throw new UsageError('toClient takes an object that has an apiVersion and a kind');
  expectWritable(object);
  const [id, type = ''] = LAYOUT.kinds[nameOf(object)] ?? [];
  let lost: Issue[] = [];
  // Of a kind that it has no class for, the client converts only the metadata.
  const model = id
    ? asModel(object, id, [], lost)
    : {
        ...object,
        ...(isObject(object['metadata']) && { metadata: asModel(object['metadata'], METADATA, ['metadata'], lost) }),
      };
  if (lost.length === 0) lost = unknownTo(installedClient(), model, type);
  if (lost.length > 0) throw new ValidationError(`${nameOf(object)} for @kubernetes/client-node`, lost);
  return model;
}

/**
 * What the client returned, or a watch handed over, as the server wrote it. `kind`, for which a validator will do,
 * says what it must be, and so gives a type to an object that has none.
 */
export function fromClient<const K extends TypeMeta>(model: unknown, kind: K): LiveNamed<K>;
export function fromClient<M extends object, T extends LiveOf<M> = LiveOf<M>>(model: M): T;
export function fromClient<T extends LiveObject>(model: ModelOf<T>): T;
export function fromClient(model: unknown, expected?: TypeMeta): unknown {
  if (!isObject(model)) throw new UsageError(`fromClient takes an object, not ${typeOf(model)}`);
  expectWritable(model);
  // `list.items.map(fromClient)` passes an index.
  const wanted = typeof expected === 'object' ? expected : undefined;
  const { apiVersion, kind } = hasKind(model) ? model : (wanted ?? kindOfClass(model));
  const name = nameOf({ apiVersion, kind });
  if (wanted && nameOf(wanted) !== name) throw new UsageError(`expected ${nameOf(wanted)}, but the object is ${name}`);
  const [id] = LAYOUT.kinds[name] ?? [];
  return { apiVersion, kind, ...((id ? asWire(model, id) : withWireMetadata(model)) as Fields) };
}

/** The items of a list reply do not say what they are. */
function kindOfClass(model: Fields): TypeMeta {
  const [name] = Object.entries(LAYOUT.kinds).find(([, [, type]]) => type === model.constructor?.name) ?? [];
  if (!name)
    throw new UsageError('the object has no apiVersion and kind; give them as the second argument of fromClient');
  const [apiVersion = '', kind = ''] = name.split(' ');
  return { apiVersion, kind };
}

function withWireMetadata(model: Fields): Fields {
  const { metadata, items, kind } = model;
  const isList = String(kind).endsWith('List') && Array.isArray(items);
  return {
    ...model,
    ...(isObject(metadata) && { metadata: asWire(metadata, isList ? 'meta/v1.ListMeta' : METADATA) }),
    ...(isList && { items: items.map((item: unknown) => (isObject(item) ? withWireMetadata(item) : item)) }),
  };
}
