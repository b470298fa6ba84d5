/** The time to the first reply and the memory of `kubeshape serve`, beside etcd with kube-apiserver. It reads Linux's /proc. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../generator/paths.js';
import { Client, type Connection } from '../compare/client.js';
import { DEFAULT_ADMISSION, startServer } from '../compare/server.js';
import { main } from '../main.js';
import { connectionOf } from './connection.js';

const ROUNDS = 3;

interface Started {
  connection: Connection;
  stop(): Promise<unknown>;
}

async function startOurs(): Promise<Started> {
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const child = spawn(process.execPath, [join(ROOT, 'dist/cjs/cli.cjs'), 'serve', '-k', '1.34'], { env });
  const [line] = (await once(child.stdout, 'data')) as [Buffer];
  const connection = connectionOf({ kubeconfig: readFileSync(String(line).split("'")[1]!, 'utf8') });
  return { connection, stop: () => (child.kill(), once(child, 'exit')) };
}

const children = (): string[] => readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ');

async function measure(start: () => Promise<Started>): Promise<{ wallMs: number; cpuMs: number; rssMB: number }> {
  const [others, began] = [children(), performance.now()];
  const server = await start();
  const { status } = await new Client(server.connection).request('GET', '/api/v1/namespaces');
  const wallMs = Math.round(performance.now() - began);
  const stats = children()
    .filter((pid) => !others.includes(pid))
    .map((pid) => readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').map(Number));
  await server.stop();
  if (status !== 200) throw new Error(`the first reply was ${status}`);
  const sum = (field: number): number => stats.reduce((total, stat) => total + stat[field]!, 0);
  // User time and system time are in ticks of 10 ms, and resident memory is in pages of 4 KiB.
  return { wallMs, cpuMs: (sum(13) + sum(14)) * 10, rssMB: Math.round((sum(23) * 4096) / 1e6) };
}

await main(async () => {
  for (let round = 0; round < ROUNDS; round++) {
    console.table({
      'kubeshape serve': await measure(startOurs),
      'etcd and kube-apiserver': await measure(() => startServer(34, DEFAULT_ADMISSION)),
    });
  }
});
