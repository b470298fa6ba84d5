/** The objects that a cluster holds. Nothing in one is ever changed: a write puts another in its place. */
import type { ObjectMeta } from 'kubeshape/output/meta/v1';
import type { GateName } from '../core/gates.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { deepCopy, type Fields } from '../core/values.js';
import type { Editable } from '../model/strategy.js';
import type { Entry } from './managers.js';

/** An object as it is stored, less its `managedFields`. */
export interface Stored extends TypeMeta, Fields {
  metadata: Editable<Omit<ObjectMeta, 'managedFields'>> & { name: string };
}

export interface Held {
  object: Stored;
  entries: readonly Entry[];
  claims: readonly string[];
  /** The kind as it was when it made the object. One that came from elsewhere has yet to be decoded. */
  decodedAs?: object;
  /** The gates that the object shows to be on, whatever the cluster has been told. */
  gates: readonly GateName[];
}

/** `namespace` is empty for a kind that has none. */
export type Address = readonly [resource: string, namespace: string, name: string];

export class Store {
  readonly #resources = new Map<string, Map<string, Held>>();
  readonly #claims = new Map<string, Held>();
  readonly #namespaces = new Set<string>();
  #revision = 0;

  get([resource, namespace, name]: Address): Held | undefined {
    return this.#resources.get(resource)?.get(`${namespace}/${name}`);
  }

  /** In the server's order: by namespace and name. */
  all(resource: string): Held[] {
    return [...(this.#resources.get(resource) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, held]) => held);
  }

  /** In all namespaces. */
  named(resource: string, name: string): Held[] {
    return [...this.#namespaces].flatMap((namespace) => this.get([resource, namespace, name]) ?? []);
  }

  holderOf(claim: string): Held | undefined {
    return this.#claims.get(claim);
  }

  get nextVersion(): string {
    return String(this.#revision + 1);
  }

  /** Without `held`, removes the object. */
  set(address: Address, held?: Held): void {
    const [resource, namespace, name] = address;
    for (const claim of this.get(address)?.claims ?? []) this.#claims.delete(claim);
    const objects = this.#resources.get(resource) ?? new Map<string, Held>();
    this.#resources.set(resource, objects);
    if (!held) return void objects.delete(`${namespace}/${name}`);
    objects.set(`${namespace}/${name}`, held);
    this.#namespaces.add(namespace);
    for (const claim of held.claims) this.#claims.set(claim, held);
    this.#revision = Math.max(this.#revision, Number(held.object.metadata.resourceVersion) || 0);
  }

  clear(resource: string): void {
    this.#resources.delete(resource);
  }
}

/** The object as a client gets it, which shares nothing with the one that is held. */
export function withEntries({ object, entries }: Held): Stored {
  const copy = deepCopy(object);
  if (entries.length > 0) Object.assign(copy.metadata, { managedFields: deepCopy(entries) });
  return copy;
}
