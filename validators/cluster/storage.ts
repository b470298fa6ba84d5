/** Reads the store's objects in any version of their kind. What it returns is shared with the store, and must not be edited. */

import { convert } from '../api/conversions.js';
import type { Cel } from '../core/cel.js';
import { toIssue } from '../core/findings.js';
import { ValidationError } from '../core/issue.js';
import { Run } from '../core/run.js';
import type { Target } from '../core/target.js';
import { guarded } from '../core/unknown.js';
import { decoderFor } from './decoder.js';
import { lacksVersion, reconciledWithSchema } from './managed-fields/custom-versions.js';
import { NAMESPACES, Registry } from './registry.js';
import type { Resource } from './resource.js';
import type { Store, Stored, StoreItem } from './store.js';

const LAST_DECODED = new WeakMap<StoreItem, StoreItem>();

export class Storage {
  readonly target: Target;
  readonly cel: () => Cel;
  readonly registry: Registry;
  readonly store: Store;
  /** It holds only a part of a real cluster, such as a dump. */
  readonly isPartial: boolean;
  /** What was allocated to seeds in place of what their real cluster gave them. It is no ground for a refusal. */
  readonly placeholders = new Set<string>();
  /** An object that it holds has an unknown value, as an old manifest may. */
  hasUnknowns = false;

  constructor(target: Target, cel: () => Cel, store: Store, isPartial: boolean) {
    this.target = target;
    this.cel = cel;
    this.registry = new Registry(target.minor, cel);
    this.store = store;
    this.isPartial = isPartial;
  }

  /** An item decoded as one version of its kind, or nothing if the run has been told why that cannot be. */
  convert(item: StoreItem, resource: Resource, run: Run): StoreItem | undefined {
    if (item.decodedAs === resource) return item;
    const { apiVersion, node } = resource;
    const decoder = decoderFor(run.target);
    if (item.decodedAs && lacksVersion(resource, item.object.apiVersion)) {
      const message = `the object is stored as ${item.object.apiVersion}, which its CRD no longer lists; put that version back`;
      return run.refuse('apiVersion', 'unavailable-kind', message);
    }
    if (resource.isCustom) {
      // A custom resource gets the defaults of the version that it is stored in, and loses what the other does not know.
      const stored = decoder.withDefaults<Stored>(item.object, (this.registry.find(item.object) ?? resource).node);
      const managedFields = reconciledWithSchema(item.managedFields, resource.view);
      return { ...item, managedFields, object: decoder.decode({ ...stored, apiVersion }, node), decodedAs: resource };
    }
    // Reads ignore conversion warnings: only a write can lose data.
    const converted = convert(item.object, apiVersion, { warn: () => {}, refuse: run.refuse.bind(run) });
    if (run.faults.length > 0) return undefined;
    return { ...item, object: decoder.withDefaults(converted, node), decodedAs: resource };
  }

  /** A custom resource is stored in its CRD's storage version, unless only a webhook could convert it to that. */
  inStorageVersion(item: StoreItem, { crd, key }: Resource): StoreItem {
    const name =
      crd?.spec.conversion?.strategy !== 'Webhook' && crd?.spec.versions?.find(({ storage }) => storage)?.name;
    const resource = this.registry.versionsOf(key).find(({ version }) => version === name);
    if (!resource || resource === item.decodedAs) return item;
    const object = { ...item.object, apiVersion: resource.apiVersion };
    return { ...item, object: decoderFor(this.target).withDefaults(object, resource.node), decodedAs: resource };
  }

  /** As `convert`, but throws a `ValidationError`. Only the first call for an item and a version does any work. */
  decoded(item: StoreItem, resource: Resource): StoreItem {
    const known = item.decodedAs === resource ? item : LAST_DECODED.get(item);
    if (known?.decodedAs === resource) return known;
    const run = new Run(this.target);
    const converted = this.convert(item, resource, run);
    if (!converted) throw new ValidationError(`${item.object.apiVersion} ${item.object.kind}`, run.faults.map(toIssue));
    LAST_DECODED.set(item, converted);
    return converted;
  }

  /** An item as a client gets it. A live object from another cluster is given back as it came. */
  read(item: StoreItem, resource: Resource): StoreItem {
    return !item.decodedAs && item.object.apiVersion === resource.apiVersion ? item : this.decoded(item, resource);
  }

  /** The same storage, from which reading an unknown value cuts a rule short. */
  guarded(): Storage {
    if (!this.hasUnknowns) return this;
    const decoded: Storage['decoded'] = (item, resource) => ({
      ...item,
      object: guarded(this.decoded(item, resource).object),
    });
    return Object.assign(Object.create(this) as Storage, { decoded });
  }

  /** This and `list` are for plugins and controllers, which count on the defaults. */
  get<T = Stored>(resource: Resource, namespace: string, name: string): T | undefined {
    const item = this.store.get(resource.addressOf(namespace, name));
    return item && (this.decoded(item, resource).object as T);
  }

  /** In the order of namespace and name. */
  list<T = Stored>(resource: Resource, namespace?: string): T[] {
    return inOrder(this.store.list(resource.key, namespace)).map((item) => this.decoded(item, resource).object as T);
  }

  /** A Namespace that the store lacks is taken to have nothing but its name. */
  namespace(name: string): Stored {
    const { apiVersion, kind, node } = NAMESPACES;
    return (
      this.get(NAMESPACES, '', name) ??
      decoderFor(this.target).withDefaults({ apiVersion, kind, metadata: { name } }, node)
    );
  }
}

/** The order of the server's keys. */
export function inOrder(items: StoreItem[]): StoreItem[] {
  const keyed = items.map((item) => ({ item, key: `${item.object.metadata.namespace}/${item.object.metadata.name}` }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}
