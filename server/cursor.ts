/**
 * The place of a watch in the cluster's history of changes. It moves on only when it is asked for an event, so nothing
 * is queued for a slow client, and one that falls behind the history gets 410.
 */
import type { ApiServer, Selection, Stored } from '../validators/cluster/index.js';
import type { ListOptions } from './options.js';
import { expectReached } from './reads.js';
import type { Address } from './resources.js';
import { expired } from './status.js';

interface Event {
  type: string;
  object: Stored;
}

export class Cursor {
  /** The next event after the pending changes is to be a bookmark, if the client allows them. */
  owesBookmark = false;
  readonly #api: ApiServer;
  readonly #address: Address;
  readonly #allowsBookmarks: boolean;
  readonly #eventOf: ReturnType<ApiServer['watcher']>;
  /** The initial events that are yet to be sent, the next one last. */
  readonly #initial: Event[] = [];
  /** The revision of the last change that has been dealt with. */
  #revision: number;
  /** The revision at which the watch ends. */
  #last = Infinity;

  constructor(api: ApiServer, address: Address, options: ListOptions) {
    const { revision, sendInitialEvents = revision === 0 } = options;
    const selection = selectionOf(address, options.selection);
    this.#api = api;
    this.#address = address;
    this.#allowsBookmarks = options.allowWatchBookmarks;
    this.#eventOf = api.watcher(address.resource, selection);
    this.#revision = sendInitialEvents ? api.revision : revision || api.revision;
    if (!sendInitialEvents) return;
    expectReached(api, revision);
    if (options.sendInitialEvents && this.#allowsBookmarks) {
      this.#initial.push(this.#bookmark({ 'k8s.io/initial-events-end': 'true' }));
    }
    for (const object of api.list(address.resource, selection).reverse()) this.#initial.push({ type: 'ADDED', object });
  }

  /** The next event, or nothing if the watch has caught up. */
  next(): Event | undefined {
    const api = this.#api;
    if (this.#initial.length > 0) return this.#initial.pop();
    while (this.#revision < Math.min(api.revision, this.#last)) {
      const [change] = api.changesSince(this.#revision, 1) ?? [];
      if (!change) throw expired(this.#revision);
      this.#revision++;
      const event = this.#eventOf(change);
      if (event) return event;
    }
    const isDue = this.owesBookmark && this.#allowsBookmarks;
    this.owesBookmark = false;
    return isDue ? this.#bookmark() : undefined;
  }

  /** Ends the watch after the changes that have been made by now, with a bookmark from which to resume. */
  end(): void {
    this.#last = this.#api.revision;
    this.owesBookmark = true;
  }

  /** A watch also ends with its CRD, or with a change to that. */
  get hasEnded(): boolean {
    const { resource } = this.#address;
    const [then, now] = [resource, this.#api.registry.find(resource)].map((one) => one?.crd?.metadata);
    return this.#last < Infinity || then?.uid !== now?.uid || then?.generation !== now?.generation;
  }

  #bookmark(annotations?: Record<string, string>): Event {
    const { apiVersion, kind } = this.#address.resource;
    const metadata = { resourceVersion: String(this.#revision), annotations } as Stored['metadata'];
    return { type: 'BOOKMARK', object: { apiVersion, kind, metadata } };
  }
}

/** The old form of a watch may name one object in its path. */
function selectionOf({ name }: Address, selection: Selection): Selection {
  return name === undefined
    ? selection
    : { ...selection, fieldSelector: `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}` };
}
