/** Deletes the objects whose owners are all gone, and carries out the `Foreground` and `Orphan` policies. */
import type { OwnerReference } from 'kubeshape/output/meta/v1';
import { equal } from '../../core/values.js';
import { GC_FINALIZERS, propagationPolicyOf } from '../deletion.js';
import type { Address, Change, Stored } from '../store.js';
import { type Client, type Controller, removeFinalizer, send } from './controller.js';

/** The objects that name one uid as their owner, each by its own uid. */
interface Dependents {
  all: Map<string, Address>;
  /** Those with `blockOwnerDeletion`. */
  blocking: Set<string>;
  /** An object that the cluster was given names this owner, so it exists even if it was not given too. */
  isOwnerAssumed: boolean;
}

type OwnerState = 'present' | 'absent' | 'awaitingDependents';

const policyInProgress = (object: Stored): string | undefined =>
  object.metadata.deletionTimestamp ? propagationPolicyOf(object) : undefined;

/** A live object is stored as it came, so it may have nulls. */
const ownersOf = (object: Stored | undefined): OwnerReference[] =>
  object?.metadata.ownerReferences?.filter(Boolean) ?? [];

class GarbageCollector {
  readonly #client: Client;
  /** By the uid of the owner. */
  readonly #dependents = new Map<string, Dependents>();

  constructor(client: Client) {
    this.#client = client;
  }

  hear(change: Change, isSeed: boolean): void {
    const { type, address, item, previous } = change;
    const { uid = '' } = item.object.metadata;
    const owners = type === 'DELETED' ? [] : ownersOf(item.object);
    const formerOwners = ownersOf(previous?.object);
    const hasNewOwners = !equal(owners, formerOwners) || uid !== previous?.object.metadata.uid;
    if (hasNewOwners) this.#index(change, owners, formerOwners, isSeed);
    if (isSeed) return;

    if (type === 'DELETED') {
      const dependents = this.#dependents.get(uid);
      if (dependents) dependents.isOwnerAssumed = false;
      for (const dependent of this.#dependentsOf(uid)) this.#collect(dependent);
    } else {
      if (hasNewOwners) this.#collect(address);
      if (policyInProgress(item.object) !== (previous && policyInProgress(previous.object)))
        this.#carryOutPolicy(address);
    }
    for (const owner of hasNewOwners ? formerOwners : []) this.#releaseIfUnblocked(this.#addressOf(owner, address));
  }

  #index(
    { address, item, previous }: Change,
    owners: OwnerReference[],
    former: OwnerReference[],
    isSeed: boolean,
  ): void {
    for (const { uid } of former) {
      this.#dependents.get(uid)?.all.delete(previous!.object.metadata.uid!);
      this.#dependents.get(uid)?.blocking.delete(previous!.object.metadata.uid!);
    }
    for (const { uid, blockOwnerDeletion } of owners) {
      const dependents = this.#dependents.get(uid) ?? { all: new Map(), blocking: new Set(), isOwnerAssumed: false };
      this.#dependents.set(uid, dependents);
      dependents.all.set(item.object.metadata.uid!, address);
      if (blockOwnerDeletion) dependents.blocking.add(item.object.metadata.uid!);
      dependents.isOwnerAssumed ||= isSeed;
    }
    for (const { uid } of former) if (this.#dependents.get(uid)?.all.size === 0) this.#dependents.delete(uid);
  }

  #dependentsOf(uid = ''): Address[] {
    return [...(this.#dependents.get(uid)?.all.values() ?? [])];
  }

  #objectAt(address: Address | undefined): Stored | undefined {
    return address && this.#client.storage.store.get(address)?.object;
  }

  /** Nothing, for a kind that is not served and for a namespaced owner of an object that has no namespace. */
  #addressOf(owner: OwnerReference, [, namespace]: Address): Address | undefined {
    const resource = this.#client.storage.registry.find(owner);
    const isResolvable = resource?.isStored && resource.isServedBy(this.#client.storage.target.minor);
    return isResolvable && (namespace || !resource.namespaced) ? resource.addressOf(namespace, owner.name) : undefined;
  }

  /** Nothing, for an owner that cannot be looked up. Its dependent is then left alone. */
  #stateOf(owner: OwnerReference, dependent: Address): OwnerState | undefined {
    const address = this.#addressOf(owner, dependent);
    if (!address) return undefined;
    const object = this.#objectAt(address);
    if (object?.metadata.uid !== owner.uid)
      return this.#dependents.get(owner.uid)?.isOwnerAssumed ? 'present' : 'absent';
    return policyInProgress(object) === 'Foreground' ? 'awaitingDependents' : 'present';
  }

  /** Deletes an object that has no owner left, or drops its references to the owners that are gone. */
  #collect(address: Address): void {
    const object = this.#objectAt(address);
    const { deletionTimestamp, uid } = object?.metadata ?? {};
    const owners = ownersOf(object);
    const states = owners.map((owner) => this.#stateOf(owner, address));
    if (deletionTimestamp || states.includes(undefined) || states.every((state) => state === 'present')) return;
    if (states.includes('present')) {
      return this.#setOwners(
        address,
        owners.filter((_, i) => states[i] === 'present'),
      );
    }
    const dependents = states.includes('awaitingDependents') ? this.#dependentsOf(uid) : [];
    // Objects that own each other would otherwise wait for each other for ever.
    if (dependents.some((one) => this.#isAwaitingDependents(one))) {
      this.#setOwners(
        address,
        owners.map((owner) => (owner.blockOwnerDeletion ? { ...owner, blockOwnerDeletion: false } : owner)),
      );
    }
    const propagationPolicy = dependents.length > 0 ? 'Foreground' : (propagationPolicyOf(object!) ?? 'Background');
    send(this.#client, address, { verb: 'delete', propagationPolicy });
  }

  #carryOutPolicy(address: Address): void {
    const object = this.#objectAt(address);
    const policy = object && policyInProgress(object);
    if (!policy) return;
    const { uid } = object.metadata;
    for (const dependent of this.#dependentsOf(uid)) {
      const owners = ownersOf(this.#objectAt(dependent));
      if (policy === 'Foreground') this.#collect(dependent);
      else
        this.#setOwners(
          dependent,
          owners.filter((owner) => owner.uid !== uid),
        );
    }
    if (policy === 'Foreground') this.#releaseIfUnblocked(address);
    else removeFinalizer(this.#client, address, GC_FINALIZERS.Orphan);
  }

  #isAwaitingDependents(address: Address | undefined): boolean {
    const object = this.#objectAt(address);
    return !!object && policyInProgress(object) === 'Foreground';
  }

  #releaseIfUnblocked(owner: Address | undefined): void {
    if (!this.#isAwaitingDependents(owner) || this.#dependents.get(this.#objectAt(owner)!.metadata.uid!)?.blocking.size)
      return;
    removeFinalizer(this.#client, owner!, GC_FINALIZERS.Foreground);
  }

  #setOwners(address: Address, ownerReferences: OwnerReference[]): void {
    send(this.#client, address, {
      verb: 'patch',
      body: { metadata: { ownerReferences: ownerReferences.length > 0 ? ownerReferences : null } },
    });
  }
}

export function garbageCollector(client: Client): Controller {
  const collector = new GarbageCollector(client);
  return (change, isSeed) => collector.hear(change, isSeed);
}
