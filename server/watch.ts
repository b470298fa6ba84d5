/** Streams the events of a watch, as fast as its client reads them. */
import { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from 'node:timers';
import type { TypeMeta } from '../validators/core/kind-facts.js';
import { Cursor } from './cursor.js';
import { type Exchange, JSON_TYPE } from './exchange.js';
import { listOptions } from './options.js';
import { presenterFor } from './presenter.js';
import type { Address } from './resources.js';
import { statusFor } from './status.js';

const BATCH_BYTES = 64 * 1024;
const BOOKMARK_INTERVAL = 60_000;

/** A real server also ends a watch that names no timeout within the hour, and clients then resume it. */
const LONGEST_WATCH_SECONDS = 3600;

export async function watch(exchange: Exchange, address: Address): Promise<void> {
  const { api, release, response } = exchange;
  const options = listOptions(exchange, address.namespace, true);
  const presenter = await presenterFor(exchange, address, 'events');
  const isJson = presenter.mediaType === JSON_TYPE;
  const codec = isJson ? undefined : (await import('./protobuf/objects.js')).codecFor(release);
  const encode = (type: string, object: TypeMeta): Buffer =>
    codec?.encodeEvent(type, object) ?? Buffer.from(`${JSON.stringify({ type, object })}\n`);
  if (response.destroyed) return;
  const cursor = new Cursor(api, address, options);
  response.setHeader('Content-Type', isJson ? JSON_TYPE : `${presenter.mediaType};stream=watch`).flushHeaders();

  /** Returns whether there may be more to send. */
  function sendBatch(): boolean {
    const frames: Buffer[] = [];
    try {
      for (let size = 0, event; size < BATCH_BYTES && (event = cursor.next()); size += frames.at(-1)!.length) {
        frames.push(encode(event.type, presenter.one(event.object)));
      }
    } catch (error) {
      response.end(Buffer.concat([...frames, encode('ERROR', statusFor(error) as TypeMeta)]));
      return false;
    }
    if (frames.length > 0) return response.write(Buffer.concat(frames));
    if (cursor.hasEnded) response.end();
    return false;
  }

  // The changes of one turn of the event loop go out together.
  let scheduled: NodeJS.Immediate | undefined;
  function flushSoon(): void {
    scheduled ??= setImmediate(() => {
      scheduled = undefined;
      let goesOn = !response.writableNeedDrain && !response.writableEnded;
      while (goesOn) goesOn = sendBatch();
    });
  }

  const seconds = Math.min(Math.max(options.timeoutSeconds ?? 0, 0) || Infinity, LONGEST_WATCH_SECONDS);
  const timeout = setTimeout(() => {
    cursor.end();
    flushSoon();
  }, seconds * 1000);
  const bookmarks = setInterval(() => {
    cursor.owesBookmark = true;
    flushSoon();
  }, BOOKMARK_INTERVAL);
  const unsubscribe = api.onChange(flushSoon);
  response.on('drain', flushSoon).on('close', () => {
    unsubscribe();
    clearImmediate(scheduled);
    clearInterval(bookmarks);
    clearTimeout(timeout);
  });
  flushSoon();
}
