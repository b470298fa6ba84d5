/** The objects that a cluster holds, and their recent changes. Nothing in the store is ever edited: a write replaces it. */
import type { ObjectMeta } from 'kubeshape/output/meta/v1';
import type { GateName } from '../core/gates.js';
import type { TypeMeta } from '../core/kind-facts.js';
import type { Fields } from '../core/values.js';
import type { Editable } from '../model/strategy.js';
import type { ManagerEntry } from './managed-fields/managers.js';

/** An object of any kind that has been decoded. */
export interface Stored extends TypeMeta, Fields {
  metadata: Editable<Omit<ObjectMeta, 'managedFields'>> & { name: string };
}

/** An object and what the store knows of it. */
export interface StoreItem {
  /** Without its `managedFields`, which no check needs to walk. */
  object: Stored;
  managedFields: readonly ManagerEntry[];
  /** The resource that decoded the object. A live object from another cluster has none. */
  decodedAs?: object;
  /** The length of its strings, as a measure of the memory that it takes. */
  size?: number;
  /** Its node ports and cluster IPs. */
  allocations?: readonly string[];
  /** The feature gates that the object shows to be on, whatever the cluster was told. */
  gates?: readonly GateName[] | undefined;
}

/** `resource` is a resource's `key`. `namespace` is empty for a kind that has none. */
export type Address = readonly [resource: string, namespace: string, name: string];

export interface Change {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  revision: number;
  address: Address;
  /** For a deletion, the object as it last was. */
  item: StoreItem;
  previous: StoreItem | undefined;
}

type Names = Map<string, StoreItem>;

const HISTORY_BYTES = 128 * 1024 * 1024;

export class Store {
  /** By resource, namespace and name. */
  readonly #items = new Map<string, Map<string, Names>>();
  readonly #allocations = new Map<string, StoreItem>();
  /** The changes after `#compacted`, by their revision. */
  readonly #history = new Map<number, Change>();
  readonly #historySize: number;
  readonly #listener: (change: Change) => void;
  #revision = 0;
  #compacted = 0;
  #historyBytes = 0;

  constructor(historySize: number, listener: (change: Change) => void) {
    this.#historySize = historySize;
    this.#listener = listener;
  }

  /** Every change raises it. */
  get revision(): number {
    return this.#revision;
  }

  get([resource, namespace, name]: Address): StoreItem | undefined {
    return this.#items.get(resource)?.get(namespace)?.get(name);
  }

  /** In no particular order. Without a namespace, those of all namespaces. */
  list(resource: string, namespace?: string): StoreItem[] {
    const namespaces = this.#items.get(resource);
    const selected = namespace === undefined ? [...(namespaces?.values() ?? [])] : [namespaces?.get(namespace)];
    return selected.flatMap((names) => [...(names?.values() ?? [])]);
  }

  has(resource: string, namespace?: string): boolean {
    const namespaces = this.#items.get(resource);
    return !!namespaces && (namespace === undefined || namespaces.has(namespace));
  }

  /** The resources that have an object in a namespace. */
  resourcesIn(namespace: string): string[] {
    return [...this.#items.keys()].filter((resource) => this.has(resource, namespace));
  }

  holderOf(allocation: string): StoreItem | undefined {
    return this.#allocations.get(allocation);
  }

  /** The changes after a revision, oldest first, or nothing if the history no longer reaches that far. */
  changesSince(revision: number, limit = Infinity): Change[] | undefined {
    if (revision < this.#compacted) return undefined;
    const length = Math.min(this.#revision - revision, limit);
    return Array.from({ length }, (_, i) => this.#history.get(revision + 1 + i)!);
  }

  /** Moves on to a revision that another cluster had reached, so that no later write repeats one of its versions. */
  skipTo(revision: number): void {
    if (!Number.isSafeInteger(revision * 2) || revision <= this.#revision) return;
    this.#history.clear();
    this.#historyBytes = 0;
    this.#revision = this.#compacted = revision;
  }

  put(address: Address, item: StoreItem): void {
    const [resource, namespace, name] = address;
    const previous = this.get(address);
    const namespaces = this.#items.get(resource) ?? new Map<string, Names>();
    this.#items.set(resource, namespaces.set(namespace, (namespaces.get(namespace) ?? new Map()).set(name, item)));
    this.#release(previous);
    for (const allocation of item.allocations ?? []) this.#allocations.set(allocation, item);
    this.#record({ type: previous ? 'MODIFIED' : 'ADDED', address, item, previous });
  }

  delete(address: Address): void {
    const [resource, namespace, name] = address;
    const previous = this.get(address);
    if (!previous) return;
    const namespaces = this.#items.get(resource)!;
    const names = namespaces.get(namespace)!;
    names.delete(name);
    if (names.size === 0) namespaces.delete(namespace);
    if (namespaces.size === 0) this.#items.delete(resource);
    this.#release(previous);
    this.#record({ type: 'DELETED', address, item: atRevision(previous, this.#revision + 1), previous });
  }

  #release(item: StoreItem | undefined): void {
    for (const name of item?.allocations ?? []) if (this.holderOf(name) === item) this.#allocations.delete(name);
  }

  #record(what: Omit<Change, 'revision'>): void {
    const change = { ...what, revision: ++this.#revision };
    this.#history.set(change.revision, change);
    this.#historyBytes += change.item.size ?? 0;
    while (this.#history.size > this.#historySize || this.#historyBytes > HISTORY_BYTES) {
      this.#historyBytes -= this.#history.get(++this.#compacted)!.item.size ?? 0;
      this.#history.delete(this.#compacted);
    }
    this.#listener(change);
  }
}

export function atRevision(item: StoreItem, revision: number): StoreItem {
  const { object } = item;
  return { ...item, object: { ...object, metadata: { ...object.metadata, resourceVersion: String(revision) } } };
}

/** The object as a client gets it. It shares its members with the store. */
export function withManagedFields({ object, managedFields }: StoreItem): Stored {
  return managedFields.length > 0 ? ({ ...object, metadata: { ...object.metadata, managedFields } } as Stored) : object;
}
