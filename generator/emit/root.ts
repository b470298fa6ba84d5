/** Prints the types that span all kinds. */
import { type Definition, type Kind, type Model, moduleOf, SHAPES, type Shape } from '../../validators/model/schema.js';
import { maturity } from '../model/kinds.js';
import { HEADER, namespaceOf, propertyKey, sideOf, typeName } from './layout.js';

type OfKind = Definition & { kind: Kind };

const typeOf = (id: string, shape: Shape): string =>
  [sideOf(shape), ...moduleOf(id).split('/').map(namespaceOf), typeName(id, shape)].join('.');

export function declareRoot(model: Model): string {
  const kinds = [...model.values()].filter((definition): definition is OfKind => !!definition.kind);
  return `${HEADER}import type { Bookmark, MixedList, Unnamed } from "./helpers.js";
import type * as input from "./input/index.js";
import type * as output from "./output/index.js";
import type * as strict from "./strict/index.js";

export type * from "./helpers.js";
export type { input, output, strict };
${unions(kinds)}${lookUps(kinds)}
/** One event of a watch on objects of the type \`T\`. It narrows on \`type\`. */
export type WatchEvent<T = LiveObject> =
  | { readonly type: "ADDED"; readonly object: T }
  | { readonly type: "MODIFIED"; readonly object: T }
  | { readonly type: "DELETED"; readonly object: T }
  | { readonly type: "BOOKMARK"; readonly object: Bookmark<T> }
  | { readonly type: "ERROR"; readonly object: ${model.has('meta/v1.Status') ? 'output.meta.v1.Status' : 'import("kubeshape/output/meta/v1").Status'} };
`;
}

function unions(kinds: OfKind[]): string {
  const member = ({ id, properties: { metadata } }: Definition, shape: Shape): string => {
    if (!metadata) return `(${typeOf(id, shape)} & { metadata?: undefined })`;
    return metadata.$ref === 'meta/v1.ObjectMeta' ? typeOf(id, shape) : `Unnamed<${typeOf(id, shape)}>`;
  };
  const union = (shape: Shape): string => kinds.map((kind) => `\n  | ${member(kind, shape)}`).join('');
  return `
/** An object of any kind, as you write it. It narrows on \`apiVersion\` and \`kind\`. */
export type Manifest =${union('input')}
  | MixedList<Manifest>;

/** An apply configuration of any kind. */
export type ManifestPatch =${union('patch')}
  | MixedList<ManifestPatch>;

/** An object of any kind, as the server returns it. */
export type LiveObject =${union('output')}
  | MixedList<LiveObject>;
`;
}

/** Of the versions that were served last, the most mature one. Of two Events, that of the core group. */
function byCurrency({ kind: a }: OfKind, { kind: b }: OfKind): number {
  const end = ({ before = Number.MAX_SAFE_INTEGER }: Kind): number => before;
  return end(b) - end(a) || maturity(b) - maturity(a) || a.apiVersion.length - b.apiVersion.length;
}

function lookUps(kinds: OfKind[]): string {
  const byName = new Map<string, OfKind[]>();
  for (const one of kinds.toSorted(byCurrency)) byName.set(one.kind.kind, [...(byName.get(one.kind.kind) ?? []), one]);
  const names = [...byName.keys()].sort();
  const versionsOf = (name: string): string[] =>
    byName.get(name)!.map(({ id, kind }) => {
      return `    "${kind.apiVersion}": { ${SHAPES.map((shape) => `${shape}: ${typeOf(id, shape)}`).join('; ')} };\n`;
    });
  const currentOf = (name: string): Kind => byName.get(name)![0]!.kind;
  const lookUp = (alias: string, shape: Shape): string => `export type ${alias}<
  K extends keyof KindVersions,
  V extends ApiVersionOf<K> | undefined = undefined,
> = V extends undefined ? CurrentKinds[K]["${shape}"] : KindAt<K, V>["${shape}" & keyof KindAt<K, V>];`;
  const named = names.filter((name) => currentOf(name).name).map((name) => `\n  | "${name}"`);
  return `
/** The name of a kind whose objects have names. Lists and reviews are not among them. */
export type Kind =${named.join('') || ' never'};

/** The three types of each kind, by its name and its \`apiVersion\`. */
export interface KindVersions {
${names.map((name) => `  ${propertyKey(name)}: {\n${versionsOf(name).join('')}  };\n`).join('')}}

/** The three types of each kind in its current version. */
export interface CurrentKinds {
${names.map((name) => `  ${propertyKey(name)}: KindVersions["${name}"]["${currentOf(name).apiVersion}"];\n`).join('')}}

/** Each \`apiVersion\` that a kind has had. */
export type ApiVersionOf<K extends keyof KindVersions> = K extends unknown ? keyof KindVersions[K] : never;

/** The three types of a kind in one version. */
export type KindAt<K extends keyof KindVersions, V> = K extends unknown ? KindVersions[K][V & keyof KindVersions[K]] : never;

/** A kind as you write it, in its current version or in \`V\`. */
${lookUp('InputOf', 'input')}

/** An apply configuration of a kind, in its current version or in \`V\`. */
${lookUp('PatchOf', 'patch')}

/** A kind as the server returns it, in its current version or in \`V\`. */
${lookUp('OutputOf', 'output')}
`;
}
