/** A folder of JSON schemas, as the catalogs for kubeconform and Flux have them and as `kubeshape pull` writes them. */

import { builtInCheck } from '../built-in.js';
import { UsageError } from '../core/issue.js';
import { type Fields, isObject } from '../core/values.js';
import { kindOfSchema, type Named, statedKind } from '../crd/catalog-schema.js';
import { type CustomKind, pascalCase } from '../model/crd.js';
import { decoded } from '../yaml/decode.js';
import { textOf } from './documents.js';
import type { Host, Input } from './host.js';

/** Beside the folders of the groups, it says where each pulled schema came from. */
export const RECORD = 'kubeshape-sources.json';

export interface PullRecord {
  format: 1;
  /** By `cert-manager.io/issuer_v1.json`. */
  schemas: Record<string, { kind: string; source: string; sha256: string }>;
}

/** What a file's path says of its kind, in lower case. A flat folder has the group's first label, or nothing of it. */
export interface SchemaFile {
  input: Input;
  kind: string;
  version: string;
  group: string | undefined;
}

const VERSION = String.raw`(v\d+[a-z\d]*)\.json$`;
const LAYOUTS = [new RegExp(`^([a-z\\d]+)()_${VERSION}`), new RegExp(`^([a-z\\d]+)[-_]([a-z\\d.-]+)[-_]${VERSION}`)];

export const pathOf = ({ group, kind, version }: Named): string => `${group}/${kind.toLowerCase()}_${version}.json`;

/** Reads no more than the start of the file, since a whole catalog has thousands. */
export function asSchemaFile(input: Input, { path: { basename, dirname, resolve } }: Host): SchemaFile | undefined {
  const name = basename(input.name).toLowerCase();
  const [, kind, group, version] = LAYOUTS.map((layout) => layout.exec(name)).find(Boolean) ?? [];
  if (!kind) return undefined;
  for (const start of decoded(input.chunks())) {
    if (/"kind"\s*:\s*"(?:CustomResourceDefinition|\w*List)"/.test(start) && /"apiVersion"\s*:\s*"/.test(start))
      return undefined;
    break;
  }
  const folder = basename(dirname(resolve(input.name)));
  return { input, kind, version: version!, group: group || (folder.includes('.') ? folder : undefined) };
}

/** The one that says most of the group, and of those the last. */
export function schemaFileFor(files: SchemaFile[], { group, version, kind }: Named): SchemaFile | undefined {
  const ofKind = files.filter((file) => file.kind === kind.toLowerCase() && file.version === version);
  return [group, group.split('.')[0], undefined]
    .map((stated) => ofKind.findLast((file) => file.group === stated))
    .find(Boolean);
}

/** `asked` is the kind that an object names. Without it, the file must say or suggest what it is for. */
export function readSchema(file: SchemaFile, host: Host, asked?: Named): CustomKind {
  const { name } = file.input;
  try {
    const document = schemaIn(textOf(file.input));
    const stated = statedKind(document);
    const group = asked?.group ?? stated.group ?? file.group;
    if (!group?.includes('.'))
      throw new Error('neither it nor its path names its group; put it in a folder named for the group');
    const names = [stated.kind, pulledKind(file, host), asked?.kind, ...String(document['description']).split(/\W/, 5)];
    const kind =
      names.find((one) => typeof one === 'string' && /^[A-Z]/.test(one) && one.toLowerCase() === file.kind) ??
      pascalCase(file.kind);
    return kindOfSchema(
      document,
      { group, version: file.version, kind },
      builtInCheck('apiextensions/v1', 'JSONSchemaProps', 'input'),
    );
  } catch (error) {
    throw new UsageError(`${name} cannot be used: ${(error as Error).message}`);
  }
}

export function schemaIn(text: string): Fields {
  const document: unknown = JSON.parse(text);
  const isSchema = isObject(document) && (isObject(document['properties']) || document['type'] === 'object');
  if (!isSchema) throw new Error('it is not the JSON schema of an object');
  return document;
}

export function recordIn(folder: string, host: Host): PullRecord {
  const path = host.path.join(folder, RECORD);
  if (!host.exists(path)) return { format: 1, schemas: {} };
  try {
    const { format, schemas } = JSON.parse(textOf(host.open(path, false))) as PullRecord;
    if (format === 1 && isObject(schemas)) return { format, schemas };
  } catch {
    // It is refused below.
  }
  throw new UsageError(`${path} is not a record that this kubeshape can read; restore it, or remove it`);
}

function pulledKind({ input, group = '', kind, version }: SchemaFile, host: Host): string | undefined {
  const { dirname, resolve } = host.path;
  return recordIn(dirname(dirname(resolve(input.name))), host).schemas[pathOf({ group, kind, version })]?.kind;
}
