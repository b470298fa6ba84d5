/**
 * A watch is a cursor into the cluster's history of changes, and moves on only as fast as its client reads. So nothing
 * is queued for a slow client, and one that falls behind the history gets 410.
 */
import type { ServerResponse } from 'node:http';
import { clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from 'node:timers';
import type { Selection, Stored } from '../validators/cluster/index.js';
import type { TypeMeta } from '../validators/core/kind-facts.js';
import { type Exchange, JSON_TYPE } from './exchange.js';
import { type ListOptions, listOptions } from './options.js';
import { presenterFor } from './presenter.js';
import { expectReached } from './reads.js';
import type { Address } from './resources.js';
import { expired, statusFor } from './status.js';

const BOOKMARK_INTERVAL = 60_000;
const LONGEST_TIMEOUT = 2 ** 31 - 1;

type Event = [type: string, object: Stored];

export async function watch(exchange: Exchange, address: Address): Promise<void> {
  const { api, release, response } = exchange;
  const options = listOptions(exchange, address.namespace, true);
  const presenter = await presenterFor(exchange, address, 'events');
  const codec =
    presenter.mediaType === JSON_TYPE ? undefined : (await import('./protobuf/objects.js')).codecFor(release);
  const encode = (type: string, object: TypeMeta): string | Buffer =>
    codec?.encodeEvent(type, object) ?? `${JSON.stringify({ type, object })}\n`;
  if (response.destroyed) return;
  const cursor = new Cursor(exchange, address, options);
  response.setHeader('Content-Type', codec ? `${presenter.mediaType};stream=watch` : JSON_TYPE).flushHeaders();

  function flush(): void {
    try {
      for (let event; isReady(response) && (event = cursor.next()); )
        response.write(encode(event[0], presenter.one(event[1])));
      if (isReady(response) && cursor.hasEnded) response.end();
    } catch (error) {
      response.end(encode('ERROR', statusFor(error) as TypeMeta));
    }
  }
  // The changes of one turn of the event loop go out together.
  let isScheduled = false;
  function schedule(): void {
    if (isScheduled) return;
    isScheduled = true;
    setImmediate(() => {
      isScheduled = false;
      flush();
    });
  }

  const unsubscribe = api.onChange(schedule);
  const bookmarks = setInterval(() => {
    cursor.owesBookmark = true;
    flush();
  }, BOOKMARK_INTERVAL);
  const timeout = setTimeout(
    () => {
      cursor.end();
      flush();
    },
    Math.min(Math.max(options.timeoutSeconds ?? 0, 0) * 1000 || Infinity, LONGEST_TIMEOUT),
  );
  response.on('drain', flush).on('close', () => {
    unsubscribe();
    clearInterval(bookmarks);
    clearTimeout(timeout);
  });
  flush();
}

const isReady = (response: ServerResponse): boolean =>
  !response.writableNeedDrain && !response.writableEnded && !response.destroyed;

class Cursor {
  owesBookmark = false;
  readonly #exchange: Exchange;
  readonly #address: Address;
  readonly #allowsBookmarks: boolean;
  readonly #eventOf: ReturnType<Exchange['api']['watcher']>;
  /** The initial events that are yet to be sent, the next one last. */
  readonly #initial: Event[] = [];
  /** The revision of the last change that has been dealt with, and that of the last to deal with. */
  #revision: number;
  #last = Infinity;

  constructor(exchange: Exchange, address: Address, options: ListOptions) {
    const { api } = exchange;
    const { revision, sendInitialEvents = revision === 0 } = options;
    const selection = selectionOf(address, options.selection);
    this.#exchange = exchange;
    this.#address = address;
    this.#allowsBookmarks = options.allowWatchBookmarks;
    this.#eventOf = api.watcher(address.resource, selection);
    this.#revision = sendInitialEvents ? api.revision : revision || api.revision;
    if (!sendInitialEvents) return;
    expectReached(api, revision);
    if (options.sendInitialEvents && this.#allowsBookmarks)
      this.#initial.push(this.#bookmark({ 'k8s.io/initial-events-end': 'true' }));
    for (const object of api.list(address.resource, selection).reverse()) this.#initial.push(['ADDED', object]);
  }

  /** Nothing, if there is none for now. */
  next(): Event | undefined {
    const { api } = this.#exchange;
    if (this.#initial.length > 0) return this.#initial.pop();
    while (this.#revision < Math.min(api.revision, this.#last)) {
      const [change] = api.changesSince(this.#revision, 1) ?? [];
      if (!change) throw expired(this.#revision);
      this.#revision++;
      const event = this.#eventOf(change);
      if (event) return [event.type, event.object];
    }
    const isDue = this.owesBookmark && this.#allowsBookmarks;
    this.owesBookmark = false;
    return isDue ? this.#bookmark() : undefined;
  }

  /** Ends the watch after the changes that have been made by now, with a bookmark from which to resume. */
  end(): void {
    this.#last = this.#exchange.api.revision;
    this.owesBookmark = true;
  }

  /** A watch also ends with its CRD, or with a change to that. */
  get hasEnded(): boolean {
    const { resource } = this.#address;
    const [then, now] = [resource, this.#exchange.api.registry.find(resource)].map((one) => one?.crd?.metadata);
    return this.#last < Infinity || then?.uid !== now?.uid || then?.generation !== now?.generation;
  }

  #bookmark(annotations?: Record<string, string>): Event {
    const { apiVersion, kind } = this.#address.resource;
    const metadata = { resourceVersion: String(this.#revision), annotations } as Stored['metadata'];
    return ['BOOKMARK', { apiVersion, kind, metadata }];
  }
}

/** The old form of a watch may name one object in its path. */
function selectionOf({ name }: Address, selection: Selection): Selection {
  return name === undefined
    ? selection
    : { ...selection, fieldSelector: `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}` };
}
