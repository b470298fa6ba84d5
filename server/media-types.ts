/** Reads a body by its `Content-Type`, and chooses the form of the reply by `Accept`. */
import type { TypeMeta } from '../validators/core/kind-facts.js';
import { either, show } from '../validators/core/wording.js';
import { isFaithful } from '../validators/yaml/json.js';
import { type Exchange, JSON_TYPE } from './exchange.js';
import { failure } from './status.js';

export const YAML_TYPE = 'application/yaml';
export const PROTOBUF_TYPE = 'application/vnd.kubernetes.protobuf';

export const PATCH_TYPES = {
  'application/json-patch+json': 'json',
  'application/merge-patch+json': 'merge',
  'application/strategic-merge-patch+json': 'strategic',
  'application/apply-patch+yaml': 'apply',
} as const;

/** A custom resource has no protobuf form. */
export const objectTypes = (isCustom: boolean): string[] => [
  JSON_TYPE,
  YAML_TYPE,
  ...(isCustom ? [] : [PROTOBUF_TYPE]),
];

export const patchTypes = (isCustom: boolean): string[] =>
  Object.entries(PATCH_TYPES).flatMap(([type, name]) => (isCustom && name === 'strategic' ? [] : type));

/** The body's media type, which must be among `known`. */
export function contentTypeOf({ request }: Exchange, known: string[]): string {
  const { type } = parseMediaType(request.headers['content-type'] || JSON_TYPE);
  if (known.includes(type)) return type;
  throw failure('UnsupportedMediaType', `the Content-Type must be ${either(known)}, not ${show(type)}`);
}

export interface Decoded {
  value: unknown;
  /** The fields that are given twice. The last value counts. */
  duplicates: string[];
}

/** `expected` is the kind as which protobuf is read. */
export async function decode({ release }: Exchange, body: Buffer, type: string, expected: TypeMeta): Promise<Decoded> {
  try {
    if (type === PROTOBUF_TYPE) {
      const { codecFor } = await import('./protobuf/objects.js');
      return { value: codecFor(release).decode(body, expected), duplicates: [] };
    }
    const text = body.toString();
    const value = parseJson(text);
    if (value === undefined && !type.endsWith('yaml')) throw new Error('it is not well-formed JSON');
    if (value !== undefined && isFaithful(value, text)) return { value, duplicates: [] };
    return (await import('./yaml.js')).parseYaml(text);
  } catch (error) {
    throw failure('BadRequest', `the body cannot be read as ${type}: ${(error as Error).message}`);
  }
}

/** The message of `JSON.parse` is not passed on, since it quotes the text, which may be a Secret's. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export interface MediaType {
  type: string;
  /** The kind that the client wants in place of the object's own, such as a Table. */
  as: TypeMeta | undefined;
  quality: number;
}

function parseMediaType(text: string): MediaType {
  const [type = '', ...parameters] = text.split(';').map((part) => part.trim());
  const { as, g, v, q = 1 } = Object.fromEntries(parameters.map((one) => one.split('='))) as Record<string, string>;
  return {
    type: /^(?:\*|application)\/\*$/.test(type) ? JSON_TYPE : type.toLowerCase(),
    as: as ? { apiVersion: `${g}/${v}`, kind: as } : undefined,
    quality: Number(q),
  };
}

/**
 * The client's first choice among `types`, and among the kinds for which `canBe` is true. A client that takes both
 * protobuf and JSON gets JSON, which is quicker to write here.
 */
export function negotiate({ request }: Exchange, types: string[], canBe?: (kind: TypeMeta) => boolean): MediaType {
  const offered = (request.headers.accept || '*/*')
    .split(',')
    .map(parseMediaType)
    .filter(({ type, as, quality }) => quality > 0 && types.includes(type) && (!as || canBe?.(as)))
    .filter(({ type, as }) => type !== PROTOBUF_TYPE || as?.kind !== 'Table')
    .sort((a, b) => b.quality - a.quality);
  const [first] = offered;
  if (!first) {
    throw failure('NotAcceptable', `no media type of the Accept header is served here; take ${either(types)}`);
  }
  const inJson = offered.find(({ type, as }) => type === JSON_TYPE && as?.kind === first.as?.kind);
  return (first.type === PROTOBUF_TYPE && inJson) || first;
}

export async function reply(exchange: Exchange, type: string, code: number, object: TypeMeta): Promise<void> {
  if (type === JSON_TYPE) return exchange.sendJson(code, object);
  const body =
    type === YAML_TYPE
      ? (await import('./yaml.js')).toYaml(object)
      : (await import('./protobuf/objects.js')).codecFor(exchange.release).encode(object);
  exchange.send(code, type, body);
}
