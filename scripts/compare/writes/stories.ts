/** Stores objects in a real server and in a cluster in memory, and writes over them in both. */

import { setTimeout as sleep } from 'node:timers/promises';
import { isCrd } from '../../../validators/api/custom-resource/definitions.js';
import { cel } from '../../../validators/cel/index.js';
import { createCluster } from '../../../validators/cluster/index.js';
import { Registry } from '../../../validators/cluster/registry.js';
import type { Stored } from '../../../validators/cluster/store.js';
import type { Cluster } from '../../../validators/cluster/types.js';
import type { Result } from '../../../validators/core/issue.js';
import type { Options } from '../../../validators/core/target.js';
import type { Fields } from '../../../validators/core/values.js';
import type { Cases } from '../cases.js';
import type { Client, KubernetesObject, Reply } from '../client.js';
import type { Random } from '../random.js';
import { STATEFUL_ADMISSION } from '../server.js';
import { DEPENDS_ON_CLUSTER, type Status } from '../verdicts.js';
import { FIRST_MANAGER, nextRequest, type Request, type Story } from './requests.js';
import type { Score } from './score.js';

const WRITES_PER_STORY = 8;

/** A server that stored these would act on them, call out for them, or has them as no objects at all. */
const NOT_STORED = /APIService|Review$|^Binding$|AdmissionPolicyBinding|^IPAddress$|^ServiceCIDR$|^FlowSchema$/;

const CONTENT_TYPES = {
  apply: 'application/apply-patch+yaml',
  strategic: 'application/strategic-merge-patch+json',
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
};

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
  const kinds = new Registry(34, () => cel);
  for (const crd of crds) kinds.define(crd as Stored);
  const isWanted = (seed: KubernetesObject): boolean =>
    !NOT_STORED.test(seed.kind) && !callsOut(seed) && (!ofStatus || !!kinds.find(seed)?.facts.hasStatus);
  const seeds = cases.seeds.map((pool) => pool.filter(isWanted)).filter((pool) => pool.length > 0);
  if (seeds.length === 0) throw new Error('no seed that can be stored matches the kinds asked for');
  const cluster = await createCluster({
    ...target,
    disableAdmissionPlugins: STATEFUL_ADMISSION.split(','),
    objects: crds,
  });
  for (let done = 0; done < count; done += WRITES_PER_STORY) {
    // The better of two draws gives kinds with more seeds more stories.
    const [one, other] = [random.pick(seeds), random.pick(seeds)];
    const seed = random.pick(one.length > other.length ? one : other);
    await tell(renamed(seed, `s${done}`), kinds, cluster, setting);
  }
}

const callsOut = (object: unknown): boolean => /"Webhook"/.test(JSON.stringify(object));

/** Each story has a place of its own, since a deleted object may linger. */
function renamed(seed: KubernetesObject, tag: string): KubernetesObject {
  const { name = 'a', generateName: _, finalizers: _held, ...metadata } = seed.metadata as Fields & { name?: string };
  if (!isCrd(seed))
    return { ...seed, metadata: { ...metadata, name: seed.kind === 'Namespace' ? tag : name, namespace: tag } };
  const spec = seed['spec'] as { group: string };
  return {
    ...seed,
    metadata: { ...metadata, name: name.replace('.', `.${tag}.`) },
    spec: { ...spec, group: `${tag}.${spec.group}` },
  };
}

async function tell(manifest: KubernetesObject, kinds: Registry, cluster: Cluster, setting: Setting): Promise<void> {
  const { client, cases, random, score, ofStatus, target, crds } = setting;
  const collection = (await client.collectionOf(manifest))!;
  const path = `${collection}/${encodeURIComponent(manifest.metadata!.name!)}`;
  const first: Request = { verb: random.pick(['create', 'apply']), body: manifest, fieldManager: FIRST_MANAGER };
  const made = await send(client, first.verb === 'create' ? collection : path, first);
  if (made.status >= 300) return;
  score.add(undefined, manifest.kind, first, made, write(cluster, manifest, first, true));

  const story: Story = { view: kinds.find(manifest)!.view, manifest, live: made.body as KubernetesObject };
  for (let step = 0; step < WRITES_PER_STORY; step++) {
    if (isCrd(manifest) && step === 0) story.live = await established(client, path);
    const { live } = story;
    const request = nextRequest(story, cases, random, ofStatus);
    if (callsOut(request.body) || namesAnother(request, live)) continue;
    const theirs = await send(client, path, request);
    if (theirs.status === 404 || theirs.status > 500 || DEPENDS_ON_CLUSTER.test((theirs.body as Status).message ?? ''))
      continue;
    // Each write starts from the server's object, so that one disagreement is counted once.
    const holder = await createCluster({
      ...target,
      disableAdmissionPlugins: STATEFUL_ADMISSION.split(','),
      objects: [...crds.filter((crd) => defines(crd, live)), live],
    });
    score.add(live, live.kind, request, theirs, write(holder, live, request, false));
    if (theirs.status >= 300) continue;
    story.live = isCrd(manifest) ? await established(client, path) : (theirs.body as KubernetesObject);
  }
  await client.request('PATCH', path, { metadata: { finalizers: null } }, CONTENT_TYPES.merge);
  await client.request('DELETE', `${path}?gracePeriodSeconds=0&propagationPolicy=Background`);
}

/** A cluster in memory has no URL for a body to disagree with. */
function namesAnother({ verb, body }: Request, live: KubernetesObject): boolean {
  const { name, namespace = '' } = (body as KubernetesObject).metadata ?? {};
  const isSame = name === live.metadata!.name && (live.metadata!.namespace ?? namespace) === namespace;
  return (verb === 'apply' || verb === 'replace') && !isSame;
}

function defines({ spec }: KubernetesObject, { apiVersion, kind }: KubernetesObject): boolean {
  const { group, names } = spec as { group: string; names: { kind: string } };
  return apiVersion.startsWith(`${group}/`) && names.kind === kind;
}

/** A CRD once the server's own controllers have stopped writing to it. */
async function established(client: Client, path: string, earlier?: unknown): Promise<KubernetesObject> {
  await sleep(40);
  const { body } = await client.request('GET', path);
  return JSON.stringify(body) === JSON.stringify(earlier)
    ? (body as KubernetesObject)
    : established(client, path, body);
}

function send(client: Client, path: string, { verb, body, fieldManager, force, subresource }: Request): Promise<Reply> {
  const url = `${path}${subresource ? '/status' : ''}?fieldValidation=Strict&fieldManager=${fieldManager}`;
  const reply =
    verb === 'create' || verb === 'replace'
      ? client.request(verb === 'create' ? 'POST' : 'PUT', url, body)
      : client.request('PATCH', url + (force ? '&force=true' : ''), body, CONTENT_TYPES[verb]);
  // A request that makes the server panic ends its connection.
  return reply.catch(() => ({ status: 503, body: {}, warnings: [] }));
}

function write(cluster: Cluster, ref: KubernetesObject, request: Request, dryRun: boolean): Result<unknown> {
  const { verb, body, at: _, force, ...common } = request;
  const options = verb === 'apply' ? { ...common, force } : common;
  return verb === 'create' || verb === 'replace' || verb === 'apply'
    ? cluster[verb](body as KubernetesObject, { ...options, dryRun })
    : cluster.patch(ref as Stored, body, { ...options, type: verb });
}
