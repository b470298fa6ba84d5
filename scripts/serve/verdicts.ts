/** Sends the objects of a recording over HTTP and through the library. Both must give the same verdict on the same fields. */
import { parseArgs } from 'node:util';
import { type Cluster, type ClusterOptions, createCluster } from 'kubeshape/cluster';
import { serve } from 'kubeshape/server';
import { Client, type KubernetesObject } from '../compare/client.js';
import { readText, readVerdicts, type Status } from '../compare/verdicts.js';
import { main } from '../main.js';
import { connectionOf } from './connection.js';

const OPTIONS = { kubernetes: { type: 'string', default: '1.34' }, crds: { type: 'string' } } as const;

/** The recorded server ran without the plugins that depend on what a cluster holds. */
const disableAdmissionPlugins = ['NamespaceLifecycle', 'ServiceAccount', 'Priority', 'RuntimeClass'];

interface Sides {
  client: Client;
  cluster: Cluster;
  close(this: void): Promise<void>;
}

await main(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0) throw new Error('usage: [--kubernetes RELEASE] [--crds FILE.json] RECORDING.jsonl…');
  const crds = values.crds ? (JSON.parse(readText(values.crds)) as KubernetesObject[]) : [];
  const tally = { sent: 0, 'as the library': 0, 'as the recorded server': 0 };

  async function start(objects: KubernetesObject[]): Promise<Sides> {
    const options = { kubernetes: values.kubernetes, objects, disableAdmissionPlugins } as ClusterOptions;
    const server = await serve(options);
    return { client: new Client(connectionOf(server)), cluster: await createCluster(options), close: server.close };
  }

  const shared = await start(crds);
  for (const { object, crd, accepted } of positionals.flatMap(readVerdicts)) {
    const { client, cluster, close } = crd ? await start([crd]) : shared;
    const { status, body } = await client.create(object);
    const result = cluster.create(object, { dryRun: true });
    if (crd) await close();
    const fields = (body as Status).details?.causes?.map(({ field }) => field);
    const isSame = result.ok
      ? status < 300
      : status >= 300 && (!fields || fields.join() === result.issues.map(({ field }) => field).join());
    tally.sent++;
    tally['as the library'] += Number(isSame);
    tally['as the recorded server'] += Number(accepted === status < 300);
    if (!isSame) console.log(object.kind, status, (body as Status).message, result.ok || result.issues[0]);
  }
  await shared.close();
  console.table(tally);
  if (tally['as the library'] < tally.sent) process.exitCode = 1;
});
