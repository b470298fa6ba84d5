/** A server that is ready for upgrades, and the changes to try on it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isCrd } from '../../../validators/api/custom-resource/definitions.js';
import { Cases } from '../cases.js';
import { Client, type KubernetesObject } from '../client.js';
import { Random } from '../random.js';
import { startServer } from '../server.js';
import { loadSubject } from '../subject.js';
import { Changes, NAMESPACE } from './changes.js';
import { Tools } from './tools.js';

export const MINOR = 34;
/** The default admission plugins, less those that call out. */
const FLAGS = { 'disable-admission-plugins': 'MutatingAdmissionWebhook,ValidatingAdmissionWebhook' };
const LARGEST_SEED = 12_000;

export interface Bench {
  client: Client;
  tools: Tools;
  stop(this: void): Promise<void>;
}

export async function startBench(crds: KubernetesObject[]): Promise<Bench> {
  const server = await startServer(MINOR, FLAGS);
  const [client, tools] = [new Client(server.connection), new Tools(server)];
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE } };
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: NAMESPACE } };
  for (const object of [namespace, account, ...crds]) await client.create(object, false);
  // The server holds back the first requests for a kind until it has been established for a while.
  await sleep(3000);
  return { client, tools, stop: () => server.stop().finally(() => tools.remove()) };
}

export async function changesFrom(objects: KubernetesObject[], seed: number, client: Client): Promise<Changes> {
  const { model, validate } = loadSubject(crdsAmong(objects));
  const cases = new Cases(model, MINOR, seed, /^(?!status)/);
  const kinds = [...model.values()].filter(({ kind }) => kind);
  for (const object of objects.filter((one) => JSON.stringify(one).length < LARGEST_SEED)) {
    const id = kinds.find(({ kind }) => kind!.kind === object.kind && kind!.apiVersion === object.apiVersion)?.id;
    const isUsable = id && (await client.collectionOf(object)) && validate(object, { kubernetes: `1.${MINOR}` }).ok;
    if (isUsable) cases.addSeed(object, id, true);
  }
  return new Changes(cases, new Random(seed), client);
}

/** One of each name, in the version that the server takes, and none that would make it call a webhook. */
export function crdsAmong(objects: KubernetesObject[]): KubernetesObject[] {
  const usable = objects.filter(
    (object) => isCrd(object) && object.apiVersion.endsWith('/v1') && !JSON.stringify(object).includes('"Webhook"'),
  );
  const used = new Set(objects.map(({ kind }) => kind));
  const needed = usable.filter(({ spec }) => used.has((spec as { names: { kind: string } }).names.kind));
  return [...new Map(needed.map((crd) => [crd.metadata!.name, crd])).values()];
}
