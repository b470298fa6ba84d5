/** 50 writers and 50 watchers: no event may be lost or out of order, and the heap must stay flat. Run Node with --expose-gc. */
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { get } from 'node:https';
import { serve } from 'kubeshape/server';
import { Client, type Connection } from '../compare/client.js';
import { main } from '../main.js';
import { connectionOf } from './connection.js';

const CLIENTS = 50;
const WRITES = Number(process.argv[2] ?? 100_000);
const PATH = '/api/v1/namespaces/default/configmaps';

/** Nothing else changes, so each event must have the version after that of the last. */
async function watch({ url, token, ca }: Connection, first: number): Promise<void> {
  const request = get(`${url}${PATH}?watch=1&resourceVersion=${first}`, {
    ca,
    headers: { authorization: `Bearer ${token}` },
  });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  let [version, rest] = [first, ''];
  for await (const chunk of response.setEncoding('latin1') as AsyncIterable<string>) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop()!;
    for (const line of lines) {
      if (!line.includes(`"resourceVersion":"${++version}"`))
        throw new Error(`in place of version ${version} came ${line}`);
    }
    if (version === first + WRITES) return;
  }
  throw new Error(`a watch ended at version ${version}`);
}

await main(async () => {
  const server = await serve({ kubernetes: '1.34' });
  const connection = connectionOf(server);
  const client = new Client(connection);
  const list = (await client.request('GET', PATH)).body as { metadata: { resourceVersion: string } };
  let written = 0;

  /** Creates its object, updates it eight times and deletes it, over and over. */
  async function write(name: string): Promise<void> {
    for (let step = 0; written < WRITES; step++) {
      if (++written % (WRITES / 10) === 0) {
        gc!();
        console.log(`${written} writes: heap ${Math.round(process.memoryUsage().heapUsed / 1e6)} MB`);
      }
      const object = { metadata: { name }, data: { step: String(step) } };
      const method = step % 10 === 0 ? 'POST' : step % 10 === 9 ? 'DELETE' : 'PUT';
      const { status } = await client.request(
        method,
        method === 'POST' ? PATH : `${PATH}/${name}`,
        method === 'DELETE' ? undefined : object,
      );
      if (status >= 300) throw new Error(`${method} got ${status}`);
    }
  }
  const clients = Array.from({ length: CLIENTS }, (_, i) => [
    watch(connection, Number(list.metadata.resourceVersion)),
    write(`c${i}`),
  ]);
  await Promise.all(clients.flat()).finally(server.close);
  const { user, system } = process.cpuUsage();
  console.log(
    `${CLIENTS * WRITES} events came in order, in ${Math.round((user + system) / 1e6)} s of CPU for server and clients`,
  );
});
