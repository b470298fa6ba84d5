/** What the kustomizations of a repository, Flux's included, have to do with each file. */
import { canonical, type Fields, isObject } from '../core/values.js';
import { factsOf } from '../migrate/destinations.js';
import {
  type Host,
  type Input,
  identify,
  type Kustomization,
  Kustomizations,
  type Reference,
} from '../project/index.js';
import { type FluxKustomization, fluxKustomizationOf, fluxManifestsIn } from '../project/kustomize/flux.js';
import { isComponent, isPatch } from '../project/kustomize/kustomizations.js';
import { remembered } from '../project/remembered.js';
import type { Use } from './patches.js';
import type { Resource } from './selectors.js';

/** What a file is to kustomize, other than a resource. */
export interface Part {
  isPatch: boolean;
  uses: Use[];
}

/** With these, what kustomize does to an object can depend on its version even though nothing selects it. */
const FOR_ALL = ['commonLabels', 'labels', 'transformers', 'configurations', 'crds', 'openapi', 'vars'];
/** These reach into the objects that have no namespace, and into bindings. */
const FOR_UNSCOPED = ['namespace', 'targetNamespace', 'namePrefix', 'nameSuffix'];
/** The fields that name files of instructions, as against files whose content becomes a value. */
const INSTRUCTIONS = new Set<unknown>(['replacements', 'transformers', 'configurations']);

export const isFlux = (one: Kustomization): one is FluxKustomization => one.fieldsAt.length > 0;

export class Trees {
  readonly all: Kustomizations;
  /** Every kustomization that can be built by itself. */
  readonly buildable: Kustomization[];
  /** By real path. */
  readonly parts = new Map<string, Part>();
  /** The files whose text goes into a generated object. */
  readonly data = new Set<string>();
  readonly flux: FluxKustomization[];
  /** The resources of each file that has any. */
  readonly byFile = new Map<string, Resource[]>();
  readonly #scopes = new Map<Kustomization, Set<Resource>>();
  readonly #included = new Set<Kustomization>();

  /** `tops` are folders that count as the root of a repository, for the paths that Flux names. */
  constructor(inputs: Input[], host: Host, tops: string[]) {
    const all = (this.all = new Kustomizations(inputs, host));
    const manifests = inputs.flatMap((input) => fluxManifestsIn(input, host));
    this.flux = manifests.map((manifest) => fluxKustomizationOf(manifest, all, tops));
    this.buildable = [
      ...all.all.filter((one) => !isComponent(one)),
      ...this.flux.filter(({ repository }) => repository),
    ];
    for (const root of this.buildable) this.#survey(root);
    for (const [one, scope] of this.#scopes) this.#noteParts(one, [...scope]);
  }

  /** A component acts on the resources of whatever includes it. */
  #survey(root: Kustomization): void {
    const resources = this.resourcesOf(root);
    const actors = new Set([root]);
    for (const actor of actors) {
      const scope = remembered(this.#scopes, actor, () => new Set<Resource>());
      for (const resource of resources) scope.add(resource);
      for (const included of actor.references.flatMap((reference) => this.all.includedBy(reference) ?? [])) {
        this.#included.add(included);
        if (isComponent(included)) actors.add(included);
      }
    }
  }

  #noteParts(one: Kustomization, resources: Resource[]): void {
    const note = (file: string, isOfPatch: boolean, target?: Fields): void =>
      void remembered(this.parts, file, () => ({ isPatch: isOfPatch, uses: [] })).uses.push({ resources, target });
    if (!isFlux(one)) note(one.file, false);
    for (const reference of one.references) {
      const { path, role, at, target } = reference;
      if (path === undefined || role === 'resource' || !this.all.isFile(path)) continue;
      if (isPatch(reference) || INSTRUCTIONS.has(at[0])) note(path, isPatch(reference), target);
      else this.data.add(path);
    }
  }

  /** No other kustomization includes it, so what it builds is what a cluster gets. */
  isRoot(one: Kustomization): boolean {
    return !this.#included.has(one);
  }

  get resources(): Resource[] {
    return [...this.byFile.values()].flat();
  }

  resourcesOf(root: Kustomization): Resource[] {
    const listed = this.all
      .treeOf(root)
      .flatMap(({ references }) => references.filter(({ role }) => role === 'resource'));
    return [...new Set(listed.flatMap((reference) => this.#resourcesAt(reference)))];
  }

  resourcesIn(file: string): Resource[] {
    return this.byFile.get(file) ?? [];
  }

  #resourcesAt(reference: Reference): Resource[] {
    const file = reference.path!;
    return remembered(this.byFile, file, () =>
      this.all.documentsOf(reference).flatMap(({ object }) => {
        const { apiVersion, kind, name } = identify(object);
        return isObject(object) && apiVersion && kind
          ? { file, object, type: { apiVersion, kind }, name: name ?? '' }
          : [];
      }),
    );
  }

  /** The real paths of all that a tree reads. */
  filesOf(root: Kustomization): string[] {
    const named = this.all
      .treeOf(root)
      .flatMap(({ file, references }) => [file, ...references.flatMap(({ path }) => path ?? [])]);
    return [...new Set(named)];
  }

  /** The Flux Kustomization that a document of a file is, if it is one. */
  fluxIn(file: string, document: unknown): FluxKustomization | undefined {
    return this.flux.find((one) => one.file === file && canonical(one.manifest.object) === canonical(document));
  }

  /** The objects that a Flux Kustomization's patches meet. One whose folder is not known may meet any. */
  scopeOf(flux: FluxKustomization): Resource[] {
    return flux.repository ? [...this.#scopes.get(flux)!] : this.resources;
  }

  /** The objects that the settings of kustomizations change, such as common labels. */
  configured(): Resource[] {
    const isUnscoped = ({ type }: Resource): boolean => !factsOf(type)?.namespaced || type.kind === 'RoleBinding';
    return [...this.#scopes].flatMap(([{ fields, references }, scope]) => {
      const hasRemoteComponent = references.some((one) => one.at[0] === 'components' && !this.all.includedBy(one));
      const hasAny = (keys: string[]): boolean => keys.some((key) => key in fields);
      if (hasRemoteComponent || hasAny(FOR_ALL)) return [...scope];
      return hasAny(FOR_UNSCOPED) ? [...scope].filter(isUnscoped) : [];
    });
  }
}
