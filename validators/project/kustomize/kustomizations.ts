/** Reads kustomization files: which files each one names, and as what. What they build to is for kustomize to say. */
import type { PathKey } from '../../core/issue.js';
import { type Fields, isObject } from '../../core/values.js';
import { type FiledManifest, manifestsIn, seemsManifest, textInput } from '../documents.js';
import type { Host, Input } from '../host.js';
import { KUSTOMIZATION_FILES } from '../paths.js';
import { remembered } from '../remembered.js';
import { OF_BUILT_IN_PLUGIN, OF_KUSTOMIZATION, type Reference, type Role, referencesIn } from './references.js';

export interface Kustomization {
  /** Both are real, absolute paths. */
  file: string;
  folder: string;
  manifest: FiledManifest | undefined;
  /** Empty if the file cannot be read. */
  fields: Fields;
  /** Where the manifest has the fields. Flux has them in `spec`. */
  fieldsAt: PathKey[];
  /** In the order in which kustomize applies them. The files that a plugin names follow it, and have its place. */
  references: Reference[];
}

const ITEM_IN_COMMENT = /^[ \t]*#[# \t]*(?:- +path:|-|path:) +([\w./-]+\.ya?ml)\b/gm;

/** The kustomizations in the folders of some inputs and above them, and all that those lead to. */
export class Kustomizations {
  readonly host: Host;
  readonly #inputs: readonly Input[];
  /** By folder. */
  readonly #read = new Map<string, Kustomization | undefined>();
  /** By the path of what is named. */
  readonly #roles = new Map<string, Role>();
  readonly #commentedOut = new Set<string>();
  readonly #documents = new Map<string | Reference, FiledManifest[]>();
  #names: Map<string, string> | undefined;

  constructor(inputs: readonly Input[], host: Host) {
    const { dirname, join, resolve } = host.path;
    this.host = host;
    this.#inputs = inputs.filter(({ isPipe }) => !isPipe);
    const folders = new Set(this.#inputs.map(({ name }) => dirname(resolve(name))));
    for (const folder of folders) {
      if (!host.exists(join(folder, '.git'))) folders.add(dirname(folder));
      this.in(this.pathOf(folder));
    }
  }

  get all(): Kustomization[] {
    return [...this.#read.values()].filter((one) => one !== undefined);
  }

  /** Those that no other one includes. A component is only ever part of another. */
  get roots(): Kustomization[] {
    return this.all.filter((one) => !this.#roles.has(one.folder) && !isComponent(one));
  }

  /** kustomize follows a link before it goes on from there, so files are known by their real paths. */
  pathOf(...parts: string[]): string {
    const path = this.host.path.resolve(...parts);
    return this.host.exists(path) ? this.host.realPath(path) : path;
  }

  /** A real path as reports show it. */
  nameOf(path: string): string {
    this.#names ??= new Map(this.#inputs.map(({ name }) => [this.pathOf(name), name]));
    return this.#names.get(path) ?? (this.host.path.relative('', path) || '.');
  }

  /** What some kustomization names a file as. */
  roleOf(file: string): Role | undefined {
    return this.#roles.size > 0 ? this.#roles.get(this.pathOf(file)) : undefined;
  }

  /** A scaffold such as kubebuilder's is full of patches that are only listed in comments, and are no whole objects. */
  isCommentedOut(file: string): boolean {
    return this.#commentedOut.size > 0 && this.#commentedOut.has(this.pathOf(file)) && !this.roleOf(file);
  }

  /** A kustomization and all those that it includes, each after the ones that it includes. */
  treeOf(root: Kustomization): Kustomization[] {
    const [seen, tree] = [new Set<Kustomization>(), [] as Kustomization[]];
    const visit = (one: Kustomization | undefined): void => {
      if (!one || seen.has(one)) return;
      seen.add(one);
      for (const reference of one.references) visit(this.includedBy(reference));
      tree.push(one);
    };
    visit(root);
    return tree;
  }

  /** The kustomization of the folder that a reference names. */
  includedBy({ role, path }: Reference): Kustomization | undefined {
    return path !== undefined && (role === 'resource' || role === 'plugin') ? this.in(path) : undefined;
  }

  /** What a reference holds inline, or what its file holds. */
  documentsOf(reference: Reference): FiledManifest[] {
    const { path, text } = reference;
    return remembered(this.#documents, path ?? reference, () => {
      if (path === undefined) return [...manifestsIn(textInput('', text), this.host)];
      return this.isFile(path) ? [...manifestsIn(this.host.open(this.nameOf(path), true), this.host)] : [];
    });
  }

  /** The configurations that a plugin's reference leads to, in a folder too. */
  configurationsOf(plugin: Reference): FiledManifest[] {
    const included = this.includedBy(plugin);
    const references = included ? this.treeOf(included).flatMap((one) => one.references) : [plugin];
    return references.flatMap((reference) => this.documentsOf(reference));
  }

  isFile(path: string): boolean {
    return this.host.exists(path) && this.host.stat(path).isFile();
  }

  /** The kustomization of a folder, which is given by its real path. */
  in(folder: string): Kustomization | undefined {
    if (this.#read.has(folder)) return this.#read.get(folder);
    const kustomization = this.#readFile(folder);
    this.#read.set(folder, kustomization);
    if (kustomization) this.addReferences(kustomization, kustomization.fields);
    for (const [, name] of kustomization?.manifest?.source.text.matchAll(ITEM_IN_COMMENT) ?? [])
      this.#commentedOut.add(this.pathOf(folder, name!));
    return kustomization;
  }

  /** Adds the references in some fields to a kustomization, and reads the kustomizations that they lead to. */
  addReferences(kustomization: Kustomization, fields: Fields): void {
    const resolve = (text: string): string => this.pathOf(kustomization.folder, text);
    const namedBy = (plugin: Reference): Reference[] =>
      this.configurationsOf(plugin)
        .flatMap(({ object }) => (isObject(object) ? referencesIn(object, OF_BUILT_IN_PLUGIN, resolve) : []))
        .map((inner) => ({ ...inner, at: plugin.at }));
    for (const own of referencesIn(fields, OF_KUSTOMIZATION, resolve)) {
      this.includedBy(own);
      for (const reference of [own, ...(own.role === 'plugin' ? namedBy(own) : [])]) {
        kustomization.references.push(reference);
        const { role, path } = reference;
        // A file that is a resource anywhere is a whole object, whatever else it serves as.
        if (path !== undefined && this.#roles.get(path) !== 'resource') this.#roles.set(path, role);
      }
    }
  }

  #readFile(folder: string): Kustomization | undefined {
    const file = KUSTOMIZATION_FILES.map((name) => this.host.path.join(folder, name)).find((one) => this.isFile(one));
    if (file === undefined) return undefined;
    const [read] = manifestsIn(this.host.open(this.nameOf(file), true), this.host);
    // A kustomization need not name its kind, for which any other document would be taken for a piece of a Secret.
    const manifest = read && {
      ...read,
      source: read.source.withSecret(/secret|\bdata\b|literals/i.test(read.source.text)),
    };
    const fields = isObject(manifest?.object) ? manifest.object : {};
    // Flux has a kind of the same name, whose objects are often saved under this file name.
    if ('spec' in fields && seemsManifest(manifest!)) return undefined;
    return { file: this.pathOf(file), folder, manifest, fields, fieldsAt: [], references: [] };
  }
}

export const isComponent = ({ fields }: Kustomization): boolean => fields['kind'] === 'Component';

export const isPatch = ({ role }: Reference): boolean => role === 'patch' || role === 'targeted';
