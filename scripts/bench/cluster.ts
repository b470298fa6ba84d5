/** Writes to a cluster in memory, beside the dry run of a real server on this machine. */
import { createCluster } from 'kubeshape/cluster';
import type { Deployment } from 'kubeshape/input/apps/v1';
import { Client, type KubernetesObject } from '../compare/client.js';
import { startServer } from '../compare/server.js';
import { RELEASE } from './command.js';
import { alternating, perObject, print, ratio } from './measure.js';

const AS = { fieldManager: 'bench' };
const HELD = 10_000;
const SERVER_ROUNDS = 10;

const named = (deployment: Deployment, i: number): Deployment => ({
  ...deployment,
  metadata: { ...deployment.metadata, name: `app-${i}`, namespace: 'default' },
});
const scaled = (deployment: Deployment): Deployment => ({ ...deployment, spec: { ...deployment.spec, replicas: 7 } });

/** Microseconds for each dry run of an apply over the objects' earlier selves. */
async function dryRunTime(earlier: Deployment[]): Promise<number> {
  const server = await startServer(Number(RELEASE.slice(2)));
  const client = new Client(server.connection);
  async function applyAll(deployments: Deployment[], query: string): Promise<void> {
    for (const deployment of deployments) {
      const path = `/apis/apps/v1/namespaces/default/deployments/${deployment.metadata.name}?fieldManager=bench${query}`;
      const { status, body } = await client.request('PATCH', path, deployment, 'application/apply-patch+yaml');
      if (status >= 300) throw new Error(`the server refused an object of the benchmark: ${JSON.stringify(body)}`);
    }
  }
  try {
    await applyAll(earlier, '');
    const start = performance.now();
    for (let round = 0; round < SERVER_ROUNDS; round++) await applyAll(earlier.map(scaled), '&dryRun=All');
    return ((performance.now() - start) * 1000) / SERVER_ROUNDS / earlier.length;
  } finally {
    await server.stop();
  }
}

export async function benchCluster(objects: KubernetesObject[]): Promise<void> {
  const cluster = await createCluster({ kubernetes: RELEASE });
  const earlier = (objects.filter(({ kind }) => kind === 'Deployment') as unknown as Deployment[])
    .map(named)
    .filter((deployment) => deployment.apiVersion === 'apps/v1' && cluster.apply(deployment, AS).ok);
  const reapplies = (deployment: Deployment): boolean => cluster.apply(deployment, { ...AS, dryRun: true }).ok;
  const { ours } = alternating({ ours: perObject(earlier.map(scaled), reapplies) });
  const theirs = await dryRunTime(earlier);
  console.log(`An apply over each of ${earlier.length} Deployments`);
  print(
    "against the local server's dry run",
    `${ours.toFixed(0)} µs against ${theirs.toFixed(0)} µs, ${ratio(theirs, ours)} as fast`,
  );

  for (let i = earlier.length; i < HELD; i++) cluster.apply(named(earlier[i % earlier.length]!, i), AS);
  print(`this whole process, holding ${HELD} of them`, `${(process.memoryUsage.rss() / 1e6).toFixed(0)} MB of memory`);
}
