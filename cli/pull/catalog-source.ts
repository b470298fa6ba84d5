/** Where `pull` gets its schemas: an address, or a folder. */

import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { contentOf } from '../../host/index.js';
import { UsageError } from '../../validators/core/issue.js';
import { show } from '../../validators/core/wording.js';
import { decoded } from '../../validators/yaml/decode.js';
import { causeOf } from '../terminal.js';

interface CatalogSource {
  /** Nothing, if the catalog has no such file. */
  read(path: string): Promise<string | undefined>;
  /** For the record, so without a password. */
  sourceOf(path: string): string;
  close(): Promise<void>;
}

const ATTEMPTS = 4;
const PATIENCE = 60_000;
const LONGEST_WAIT = 30_000;
const MOST_BYTES = 32 << 20;

export function catalogAt(from: string): CatalogSource {
  if (/^https?:\/\//i.test(from) && URL.canParse(from)) return remote(new URL(from));
  const folder = from.startsWith('file:') ? fileURLToPath(from) : from;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`--from must be an http or https address, or a folder, not ${show(from)}`);
  return {
    read: (path) => Promise.resolve(existsSync(join(folder, path)) ? contentOf(join(folder, path)) : undefined),
    sourceOf: (path) => join(folder, path),
    close: () => Promise.resolve(),
  };
}

/** A failure that another attempt would meet again. */
class Final extends Error {}

function remote({ origin, pathname, search, username, password }: URL): CatalogSource {
  // undici warns that the agent is experimental, which is nothing to our users.
  process.removeAllListeners('warning');
  const dispatcher = new EnvHttpProxyAgent({ proxyTunnel: false });
  const headers = username
    ? { authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64')}` }
    : undefined;
  const sourceOf = (path: string): string => `${origin}${pathname.replace(/\/*$/, '/')}${path}`;

  async function read(path: string, attempt = 1): Promise<string | undefined> {
    let wait = 250 * 2 ** attempt;
    try {
      const response = await fetch(sourceOf(path) + search, {
        dispatcher,
        headers,
        signal: AbortSignal.timeout(PATIENCE),
      });
      if (response.ok) return await textOf(response.body!);
      await response.body?.cancel();
      if (response.status === 404) return undefined;
      wait = Math.min(LONGEST_WAIT, 1000 * Number(response.headers.get('retry-after')) || wait);
      const isPassing = response.status >= 500 || response.status === 408 || response.status === 429;
      throw new (isPassing ? Error : Final)(`it answers ${response.status}`);
    } catch (error) {
      if (error instanceof Final || attempt === ATTEMPTS)
        throw new UsageError(`${origin}: ${causeOf((error as Error).cause ?? error)}`);
    }
    await sleep(wait);
    return read(path, attempt + 1);
  }
  return { read, sourceOf, close: () => dispatcher.destroy() };
}

async function textOf(body: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    if ((size += chunk.length) > MOST_BYTES) throw new Final(`the answer is over ${MOST_BYTES >> 20} MiB`);
    chunks.push(chunk);
  }
  return [...decoded(chunks)].join('');
}
