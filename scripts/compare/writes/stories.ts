/** Stores objects in a real server and in a cluster in memory, and writes over them in both. */

import { setTimeout as sleep } from 'node:timers/promises';
import { isCrd } from '../../../validators/api/custom-resource/definitions.js';
import { type ApiServer, startApiServer } from '../../../validators/cluster/index.js';
import type { Options } from '../../../validators/core/target.js';
import type { Fields } from '../../../validators/core/values.js';
import type { Cases } from '../cases.js';
import type { Client, KubernetesObject } from '../client.js';
import type { Random } from '../random.js';
import { DEPENDS_ON_CLUSTER, type Status } from '../verdicts.js';
import { FIRST_MANAGER, nextRequest, type Story } from './requests.js';
import type { Score } from './score.js';
import { type Request, removeFromServer, sendInMemory, sendToServer } from './send.js';

const WRITES_PER_STORY = 8;

/** A server that stored these would act on them, call out for them, or has them as no objects at all. */
const NOT_STORED = /APIService|Review$|^Binding$|AdmissionPolicyBinding|^IPAddress$|^ServiceCIDR$|^FlowSchema$/;

interface Setting {
  client: Client;
  cases: Cases;
  random: Random;
  score: Score;
  target: Options;
  crds: KubernetesObject[];
  /** The writes go to the status subresource. */
  ofStatus: boolean;
}

export async function compareWrites(count: number, setting: Setting): Promise<void> {
  const { cases, random, crds, target, ofStatus } = setting;
  const api = await startApiServer({ ...target, objects: crds });
  const isWanted = (seed: KubernetesObject): boolean =>
    !NOT_STORED.test(seed.kind) && !callsOut(seed) && (!ofStatus || !!api.registry.find(seed)?.facts.hasStatus);
  const seeds = cases.seeds.map((pool) => pool.filter(isWanted)).filter((pool) => pool.length > 0);
  if (seeds.length === 0) throw new Error('no seed that can be stored matches the kinds asked for');
  for (let done = 0; done < count; done += WRITES_PER_STORY) {
    // The better of two draws gives kinds with more seeds more stories.
    const [one, other] = [random.pick(seeds), random.pick(seeds)];
    const seed = random.pick(one.length > other.length ? one : other);
    await tell(renamed(seed, `s${done}`), api, setting);
  }
}

const callsOut = (object: unknown): boolean => /"Webhook"/.test(JSON.stringify(object));

/** Each story has a place of its own, since a deleted object may linger. */
function renamed(seed: KubernetesObject, tag: string): KubernetesObject {
  const { name = 'a', generateName: _, finalizers: _held, ...metadata } = seed.metadata as Fields & { name?: string };
  // The sequences deal with the objects that a Pod depends on.
  const {
    serviceAccountName: _account,
    priorityClassName: _class,
    runtimeClassName: _runtime,
    ...pod
  } = (seed['spec'] ?? {}) as Fields;
  if (!isCrd(seed))
    return {
      ...seed,
      ...(seed.kind === 'Pod' && {
        spec: {
          ...pod,
          serviceAccount: undefined,
          overhead: undefined,
          priority: undefined,
          preemptionPolicy: undefined,
        },
      }),
      metadata: { ...metadata, name: seed.kind === 'Namespace' ? tag : name, namespace: tag },
    };
  const spec = seed['spec'] as { group: string };
  return {
    ...seed,
    metadata: { ...metadata, name: name.replace('.', `.${tag}.`) },
    spec: { ...spec, group: `${tag}.${spec.group}` },
  };
}

async function tell(manifest: KubernetesObject, api: ApiServer, setting: Setting): Promise<void> {
  const { client, cases, random, score, ofStatus } = setting;
  const resource = api.registry.find(manifest)!;
  const path = `${(await client.collectionOf(manifest))!}/${encodeURIComponent(manifest.metadata!.name!)}`;
  if (resource.namespaced) await addNamespace(manifest.metadata!.namespace!, client, api);
  const first: Request = { verb: random.pick(['create', 'apply']), body: manifest, fieldManager: FIRST_MANAGER };
  const made = await sendToServer(client, manifest, first);
  if (made.status >= 300) return;
  score.add(undefined, manifest.kind, first, made, sendInMemory(api, manifest, { ...first, dryRun: true }));

  const story: Story = { view: resource.view, manifest, live: made.body as KubernetesObject };
  for (let step = 0; step < WRITES_PER_STORY; step++) {
    if (isCrd(manifest) && step === 0) story.live = await established(client, path);
    const { live } = story;
    const request = nextRequest(story, cases, random, ofStatus);
    if (callsOut(request.body)) continue;
    const theirs = await sendToServer(client, live, request);
    if (theirs.status === 404 || theirs.status > 500 || DEPENDS_ON_CLUSTER.test((theirs.body as Status).message ?? ''))
      continue;
    // Each write starts from the server's object, so that one disagreement is counted once.
    api.seed(live);
    // Our controller may at once rewrite the status of a CRD, and then the two no longer start from the same object.
    const held = api.get(resource, live.metadata!.namespace, live.metadata!.name!);
    if (!isCrd(live) || held?.metadata.resourceVersion === (live.metadata as Fields)['resourceVersion']) {
      score.add(live, live.kind, request, theirs, sendInMemory(api, live, { ...request, dryRun: true }));
    }
    if (theirs.status >= 300) continue;
    story.live = isCrd(manifest) ? await established(client, path) : (theirs.body as KubernetesObject);
  }
  await removeFromServer(client, manifest);
  api.evict(resource, manifest.metadata!.namespace, manifest.metadata!.name!);
}

/** No controller runs beside the server, so it is given the default ServiceAccount too. */
async function addNamespace(name: string, client: Client, api: ApiServer): Promise<void> {
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
  api.seed(namespace);
  await client.create(namespace, false);
  await client.create(
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: name } },
    false,
  );
}

/** A CRD once the server's own controllers have stopped writing to it. */
async function established(client: Client, path: string, earlier?: unknown): Promise<KubernetesObject> {
  await sleep(40);
  const { body } = await client.request('GET', path);
  return JSON.stringify(body) === JSON.stringify(earlier)
    ? (body as KubernetesObject)
    : established(client, path, body);
}
