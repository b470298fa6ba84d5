/** Reads kustomization files: which files each one names, and as what. What they build to is for kustomize to say. */
import type { PathKey } from '../../core/issue.js';
import { type Fields, isObject } from '../../core/values.js';
import { type FiledManifest, manifestsIn } from '../documents.js';
import type { Host, Input } from '../host.js';

export const KUSTOMIZATION_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** `targeted` is a patch whose kustomization says what it is for, so that its own name and kind count for nothing. */
export type Role = 'resource' | 'patch' | 'targeted' | 'plugin' | 'data';

/** A file, folder or address that a kustomization names, or a patch or plugin that it holds inline. */
export interface Reference {
  role: Role;
  /** Where the kustomization has it: `['patches', 0, 'path']`. */
  at: PathKey[];
  /** As it is written. */
  text: string;
  /** The absolute path that the text would name. An inline patch or plugin has none. */
  path?: string;
  /** What a patch says it is for. */
  target?: Fields;
}

export interface Kustomization {
  /** Both are absolute. */
  file: string;
  folder: string;
  manifest: FiledManifest | undefined;
  /** Empty if the file cannot be read. */
  fields: Fields;
  /** In the order in which kustomize applies them. */
  references: Reference[];
}

/** Where a kustomization names other files. `*` stands for each item of a list. */
const REFERENCE_FIELDS: [path: string, role: Role][] = [
  ['resources.*', 'resource'],
  ['bases.*', 'resource'],
  ['generators.*', 'plugin'],
  ['components.*', 'resource'],
  ['patchesStrategicMerge.*', 'patch'],
  ['patches.*', 'patch'],
  ['patches.*.path', 'patch'],
  ['patches.*.patch', 'patch'],
  ['patchesJson6902.*.path', 'patch'],
  ['patchesJson6902.*.patch', 'patch'],
  ['replacements.*.path', 'data'],
  ['transformers.*', 'plugin'],
  ['validators.*', 'plugin'],
  ['configurations.*', 'data'],
  ['crds.*', 'data'],
  ['openapi.path', 'data'],
  ...['configMapGenerator', 'secretGenerator'].flatMap((key) =>
    ['files.*', 'envs.*', 'env'].map((field): [string, Role] => [`${key}.*.${field}`, 'data']),
  ),
];

/** The kustomizations in the folders of some inputs and above them, and all that those lead to. */
export class Kustomizations {
  readonly #host: Host;
  /** By folder. */
  readonly #read = new Map<string, Kustomization | undefined>();
  /** By the absolute path of what is named. */
  readonly #roles = new Map<string, Role>();

  constructor(inputs: readonly Input[], host: Host) {
    const { dirname, join, resolve } = host.path;
    this.#host = host;
    const folders = new Set(inputs.flatMap(({ name, isPipe }) => (isPipe ? [] : dirname(resolve(name)))));
    for (const folder of folders) {
      if (!host.exists(join(folder, '.git'))) folders.add(dirname(folder));
      this.in(folder);
    }
  }

  get all(): Kustomization[] {
    return [...this.#read.values()].filter((one) => one !== undefined);
  }

  /** Those that no other one includes. A component is only ever part of another. */
  get roots(): Kustomization[] {
    return this.all.filter(({ folder, fields }) => !this.#roles.has(folder) && fields['kind'] !== 'Component');
  }

  /** What some kustomization names a file as. */
  roleOf(file: string): Role | undefined {
    return this.#roles.get(this.#host.path.resolve(file));
  }

  /** A kustomization and all those that it includes, each after the ones that it includes. */
  treeOf(root: Kustomization): Kustomization[] {
    const [seen, tree] = [new Set<Kustomization>(), [] as Kustomization[]];
    const visit = (one: Kustomization | undefined): void => {
      if (!one || seen.has(one)) return;
      seen.add(one);
      for (const { path } of one.references) if (path) visit(this.#read.get(path));
      tree.push(one);
    };
    visit(root);
    return tree;
  }

  /** The kustomization of a folder, which is given by its absolute path. */
  in(folder: string): Kustomization | undefined {
    if (this.#read.has(folder)) return this.#read.get(folder);
    const host = this.#host;
    const file = KUSTOMIZATION_FILES.map((name) => host.path.join(folder, name)).find(
      (path) => host.exists(path) && host.stat(path).isFile(),
    );
    const kustomization = file === undefined ? undefined : readKustomization(file, host);
    this.#read.set(folder, kustomization);
    for (const { role, path } of kustomization?.references ?? []) {
      if (path === undefined) continue;
      // A file that is a resource anywhere is a whole object, whatever else it serves as.
      if (this.#roles.get(path) !== 'resource') this.#roles.set(path, role);
      if (role === 'resource' || role === 'plugin') this.in(path);
    }
    return kustomization;
  }
}

function readKustomization(file: string, host: Host): Kustomization | undefined {
  const [manifest] = manifestsIn(host.open(file, true), host);
  const fields = isObject(manifest?.object) ? manifest.object : {};
  // Flux has a kind of the same name, whose objects are often saved under this file name.
  if ('spec' in fields) return undefined;
  const folder = host.path.dirname(file);
  return { file, folder, manifest, fields, references: referencesIn(fields, folder, host) };
}

/** `fields` are those of a kustomization, or the `spec` of Flux's. */
export function referencesIn(fields: Fields, folder: string, { path }: Host): Reference[] {
  return REFERENCE_FIELDS.flatMap(([pattern, role]) =>
    Array.from(textsAt(fields, pattern.split('.')), ({ at, text, holder }): Reference => {
      const target = role === 'patch' && isObject(holder['target']) ? holder['target'] : undefined;
      const isInline = at.at(-1) === 'patch' || text.includes('\n') || text.startsWith('{');
      const name = at.at(-2) === 'files' ? text.replace(/^[^=]*=/, '') : text;
      return {
        role: target ? 'targeted' : role,
        at,
        text,
        ...(!isInline && { path: path.resolve(folder, name) }),
        ...(target && { target }),
      };
    }),
  );
}

function* textsAt(
  holder: Fields,
  [step, ...rest]: string[],
  above: PathKey[] = [],
): Generator<{ at: PathKey[]; text: string; holder: Fields }> {
  const keys = step !== '*' ? [step!] : Array.isArray(holder) ? holder.keys() : [];
  for (const key of keys) {
    const [value, at] = [holder[key], [...above, key]];
    if (rest.length === 0 && typeof value === 'string') yield { at, text: value, holder };
    if (rest.length > 0 && typeof value === 'object' && value) yield* textsAt(value as Fields, rest, at);
  }
}
