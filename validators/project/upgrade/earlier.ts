/** The objects that `--cluster` says a cluster holds, and which of them is the earlier self of a manifest. */
import {
  APPLIERS,
  type ApplyMethod,
  isDeletedWhenDropped,
  leavesObject,
  type Manifest,
  methodShownBy,
  releaseOf,
} from '../../appliers/index.js';
import type { ApiServer, Resource } from '../../cluster/index.js';
import { ValidationError } from '../../core/issue.js';

export interface Earlier {
  stored: Manifest;
  /** It is from a dump, and not what we made of an old manifest. */
  isLive: boolean;
  previous: Manifest | undefined;
  /** The way of applying that it shows. */
  method: ApplyMethod | undefined;
}

/** What one file says of an object. */
interface Source {
  file: string;
  given: Manifest;
  isLive: boolean;
  /** Absent for an object that is not of its kind's structure. */
  stored: Manifest | undefined;
  method: ApplyMethod | undefined;
}

/** An object of a namespaced kind that names no namespace is put in this one. */
export function inNamespace(resource: Resource, object: Manifest, fallback = 'default'): Manifest {
  if (!resource.namespaced || object.metadata.namespace) return object;
  return { ...object, metadata: { ...object.metadata, namespace: fallback } };
}

const namespaceOf = (resource: Resource, { metadata }: Manifest): string =>
  (resource.namespaced && metadata.namespace) || '';

const keyOf = (resource: Resource, { metadata }: Manifest): string => `${resource.key}/${metadata.name}`;

export class EarlierObjects {
  readonly #api: ApiServer;
  readonly #apply: ApplyMethod | undefined;
  readonly #namespace: string | undefined;
  /** By kind and name, then by namespace. The folders of two environments may each hold an object. */
  readonly #sources = new Map<string, Map<string, Source[]>>();
  /** By namespace, the ways that the objects of a dump show. */
  readonly #methods = new Map<string, Set<ApplyMethod>>();
  /** The sources that a manifest has been matched with. */
  readonly #found = new Set<Source[]>();

  constructor(api: ApiServer, options: { apply?: ApplyMethod | undefined; namespace?: string | undefined }) {
    this.#api = api;
    this.#apply = options.apply;
    this.#namespace = options.namespace;
  }

  get isEmpty(): boolean {
    return this.#sources.size === 0;
  }

  add(resource: Resource, object: Manifest, file: string): void {
    const given = { ...object, metadata: object.metadata ?? {} };
    const manifest = inNamespace(resource, given, this.#namespace);
    const namespace = namespaceOf(resource, manifest);
    // Only a server gives an object these.
    const isLive = !!(given.metadata['uid'] || given.metadata['resourceVersion']);
    const method = methodShownBy(given);
    const installedBy = this.#apply ?? method ?? 'server-side';
    if (!isLive && installedBy.startsWith('helm') && !leavesObject(given)) return;

    const change = { api: this.#api, resource, manifest, namespace: this.#namespace };
    const { body, ...write } = isLive ? { body: manifest } : APPLIERS[installedBy].install(change);
    this.#api.evict(resource, namespace, given.metadata.name!);
    const seeded = this.#api.seed(body, write);
    const source = { file, given, isLive, stored: seeded.ok ? (seeded.value as Manifest) : undefined, method };
    const key = keyOf(resource, given);
    const namespaces = this.#sources.get(key) ?? new Map<string, Source[]>();
    this.#sources.set(key, namespaces.set(namespace, [...(namespaces.get(namespace) ?? []), source]));
    if (!method || !namespace || !isLive) return;
    for (const scope of [namespace, '']) this.#methods.set(scope, (this.#methods.get(scope) ?? new Set()).add(method));
  }

  /** Where a dump and an old manifest both have the object, the one is what is stored, and the other what was applied. */
  find(resource: Resource, manifest: Manifest, file: string): Earlier | undefined {
    const sources = this.#named(resource, manifest).get(namespaceOf(resource, manifest)) ?? [];
    if (sources.length === 0) return undefined;
    this.#found.add(sources);
    const [live, old] = [true, false].map((wanted) =>
      nearest(
        sources.filter(({ isLive }) => isLive === wanted),
        file,
      ),
    );
    const { stored: held, method } = (live ?? old)!;
    const stored = held && this.#inVersion(held, resource);
    return stored && { stored, isLive: !!live, previous: old?.given, method };
  }

  /** Makes it the one of its name that the cluster holds, and reads it back as a tool would. */
  #inVersion(held: Manifest, resource: Resource): Manifest | undefined {
    this.#api.seed(held);
    try {
      return this.#api.get(resource, held.metadata.namespace, held.metadata.name!) as Manifest | undefined;
    } catch (error) {
      if (error instanceof ValidationError) return undefined;
      throw error;
    }
  }

  /** The objects that no manifest has asked for, of the Helm releases that some have. Helm deletes those. */
  dropped(): Manifest[] {
    const storedIn = (sources: Source[]): Manifest | [] =>
      (sources.findLast(({ isLive }) => isLive) ?? sources.at(-1))?.stored ?? [];
    const releases = new Set([...this.#found].flatMap(storedIn).map(releaseOf));
    return [...this.#sources.values()]
      .flatMap((namespaces) => [...namespaces.values()].filter((sources) => !this.#found.has(sources)))
      .flatMap(storedIn)
      .filter((stored) => isDeletedWhenDropped(stored) && releases.has(releaseOf(stored)));
  }

  /** For a manifest that names no namespace, that of the only object of its name. */
  homeOf(resource: Resource, manifest: Manifest): string | undefined {
    const [only, other] = this.#named(resource, manifest).keys();
    return other === undefined ? only : undefined;
  }

  /** Why a manifest for which no earlier self was found may have one all the same. */
  doubtAbout(resource: Resource, manifest: Manifest): string | undefined {
    const named = this.#named(resource, manifest);
    const namespace = manifest.metadata?.namespace || this.#namespace;
    const home = resource.namespaced ? (namespace ?? this.homeOf(resource, manifest) ?? 'default') : '';
    if (named.has(home)) return 'its earlier self in --cluster is not well-formed, or has no equal in this API version';
    if (!namespace && named.size > 1) return 'it names no namespace, and --cluster has its name in several; add -n';
    const isUnplaced = !this.#namespace && named.get('default')?.some(({ given }) => !given.metadata.namespace);
    return isUnplaced
      ? 'the object of its name in --cluster names no namespace; add -n if it is in this one'
      : undefined;
  }

  /** The way for a new object: the one that all its neighbours in a dump show, if they agree. */
  methodAround({ metadata }: Manifest): ApplyMethod | undefined {
    const [only, other] = this.#methods.get(metadata.namespace ?? '') ?? [];
    return other ? undefined : only;
  }

  #named(resource: Resource, manifest: Manifest): ReadonlyMap<string, Source[]> {
    return (manifest.metadata?.name && this.#sources.get(keyOf(resource, manifest))) || new Map();
  }
}

/** The one whose file's path ends most like this file's, and of those the last. */
function nearest(sources: Source[], file: string): Source | undefined {
  const partsOf = (path: string): string[] => path.split(/[\\/]/).reverse();
  const likeness = (source: Source): number =>
    [...partsOf(file), ''].findIndex((part, i) => part !== partsOf(source.file)[i]);
  return sources.reduce((best, source) => (likeness(source) >= likeness(best!) ? source : best), sources[0]);
}
