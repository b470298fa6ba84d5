/** The resources that a cluster serves: the built-in ones, and those of the CRDs that it holds. */
import type { CustomResourceDefinition } from 'kubeshape/output/apiextensions/v1';
import { readCrd } from '../api/custom-resource/definitions.js';
import { BUILT_IN_KINDS } from '../built-in.js';
import type { Cel } from '../core/cel.js';
import { checkServed, type TypeMeta } from '../core/kind-facts.js';
import { covers } from '../core/limits.js';
import type { Run } from '../core/run.js';
import { unknownKind } from '../core/unknown-kind.js';
import { customKind } from '../crd/custom-kinds.js';
import { SCHEMAS } from '../generated/all-schemas.js';
import { KINDS } from '../generated/kinds.js';
import { META } from '../generated/meta-model.js';
import type { CustomKind } from '../model/crd.js';
import { nodesOfKind } from '../model/custom-nodes.js';
import { Resource } from './resource.js';
import type { Stored } from './store.js';

const nameOf = ({ apiVersion, kind }: Partial<TypeMeta>): string => `${apiVersion} ${kind}`;

const BUILT_IN = new Map(
  KINDS.map((facts, i) => {
    // The versions of a kind are stored together, even across groups. So are the Events of both APIs.
    const apiVersion = facts.kind === 'Event' ? 'v1' : [facts.apiVersion, ...facts.aliases].sort()[0]!;
    const key = nameOf({ apiVersion, kind: facts.kind });
    const load = (): Resource['node'] => SCHEMAS[facts.module]!()[facts.kind]!;
    return [nameOf(facts), new Resource({ known: BUILT_IN_KINDS[i]!, key, load, isCustom: false })];
  }),
);

export const builtIn = (apiVersion: string, kind: string): Resource => BUILT_IN.get(nameOf({ apiVersion, kind }))!;

export const NAMESPACES = builtIn('v1', 'Namespace');
export const PODS = builtIn('v1', 'Pod');
export const SERVICE_ACCOUNTS = builtIn('v1', 'ServiceAccount');
export const PRIORITY_CLASSES = builtIn('scheduling.k8s.io/v1', 'PriorityClass');
export const STORAGE_CLASSES = builtIn('storage.k8s.io/v1', 'StorageClass');
export const CRDS = builtIn('apiextensions.k8s.io/v1', 'CustomResourceDefinition');

export class Registry {
  readonly #byName = new Map(BUILT_IN);
  readonly #byKey = new Map<string, Resource[]>();
  readonly #minor: number;
  readonly #cel: () => Cel;
  #served: Resource[] | undefined;

  constructor(minor: number, cel: () => Cel) {
    this.#minor = minor;
    this.#cel = cel;
    for (const resource of BUILT_IN.values()) this.#byKey.set(resource.key, [...this.#all(resource.key), resource]);
  }

  #all(key: string): Resource[] {
    return this.#byKey.get(key) ?? [];
  }

  /** Any kind that is known, whether or not the release serves it. */
  find(type: Partial<TypeMeta>): Resource | undefined {
    return this.#byName.get(nameOf(type));
  }

  /** As `find`, for a request. The run is told if the kind is unknown, unavailable or deprecated. */
  resolve(type: Partial<TypeMeta>, run: Run): Resource | undefined {
    const resource = this.find(type);
    if (resource) return checkServed(run, resource.known.facts) ? resource : undefined;
    const all = Array.from(this.#byName.values(), ({ known }) => known.facts);
    for (const fault of unknownKind(type, all, run.minor)) run.faults.push({ ...fault, stage: 'decode' });
    return undefined;
  }

  /** Whether the release serves a resource, by default or by a flag. */
  isServed({ known: { facts } }: Resource): boolean {
    return covers(facts, this.#minor);
  }

  /** The stored resources that the release serves by default. It is the same array until they change. */
  served(): readonly Resource[] {
    return (this.#served ??= [...this.#byName.values()].filter((one) => one.isStored && one.isServedBy(this.#minor)));
  }

  /** The versions of a resource that the release serves by default. */
  versionsOf(key: string): Resource[] {
    return this.#all(key).filter((resource) => resource.isServedBy(this.#minor));
  }

  /** Serves the versions of a valid CRD, in place of those that it had. Their key is its name. */
  define(crd: Stored): void {
    this.forget(crd.metadata.name);
    const customs = readCrd(crd, (value) => ({ ok: true, value, warnings: [] }));
    this.register(customs, crd as unknown as CustomResourceDefinition);
  }

  /** Serves custom kinds, which need not come from a CRD that the cluster holds. */
  register(customs: readonly CustomKind[], crd?: CustomResourceDefinition): void {
    this.#served = undefined;
    for (const custom of customs) {
      const known = customKind(custom, META, this.#cel);
      if (BUILT_IN.has(nameOf(known.facts))) continue;
      const key = `${custom.plural ?? custom.kind}.${custom.group}`;
      const load = (): Resource['node'] => nodesOfKind(custom, META)('input');
      const resource = new Resource({ known, key, load, isCustom: true, crd });
      this.#byName.set(nameOf(resource), resource);
      this.#byKey.set(key, [...this.#all(key).filter(({ version }) => version !== resource.version), resource]);
    }
  }

  forget(key: string): void {
    this.#served = undefined;
    for (const resource of this.#all(key)) {
      if (this.find(resource) === resource) this.#byName.delete(nameOf(resource));
    }
    this.#byKey.delete(key);
  }
}
