/**
 * Sends the same sequences of writes to a real cluster and to one in memory. Neither learns anything from the other, so
 * an object must stay the same on both sides through admission, deletion and garbage collection.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiServer, type Stored, startApiServer } from '../../../validators/cluster/index.js';
import type { Options } from '../../../validators/core/target.js';
import type { Client, KubernetesObject } from '../client.js';
import type { Random } from '../random.js';
import { Scenery, THEMES } from './scenery.js';
import { differenceOf, parted, type Score } from './score.js';
import { type Request, removeFromServer, sendInMemory, sendToServer } from './send.js';

const WRITES_PER_SEQUENCE = 30;
/** How long the real controllers may take. That of namespaces waits five seconds before it starts. */
const PATIENCE_MS = { write: 3000, namespace: 30_000 };
/** The real admission plugins read these kinds from caches, which lag a little. */
const CACHED = /Class$|^LimitRange$|^ServiceAccount$/;
const CACHE_LAG_MS = 60;

interface Setting {
  client: Client;
  random: Random;
  score: Score;
  target: Options;
}

/** A request as one side gets it, since it may name uids and versions. `find` gives that side's object. */
type Template = (find: (ref: KubernetesObject) => Stored | undefined) => Request;

export async function compareSequences(count: number, setting: Setting): Promise<void> {
  const endings: Promise<void>[] = [];
  for (let done = 0; done < count; done += WRITES_PER_SEQUENCE) {
    const sequence = new Sequence(`q${done}`, await startApiServer(setting.target), setting);
    await sequence.run();
    endings.push(sequence.deleteNamespace());
  }
  await Promise.all(endings);
}

const keyOf = ({ kind, metadata }: KubernetesObject): string =>
  `${kind} ${metadata!.namespace ?? ''}/${metadata!.name!}`;

class Sequence {
  readonly #api: ApiServer;
  readonly #setting: Setting;
  readonly #scenery: Scenery;
  readonly #kinds: string[];
  readonly #namespace: KubernetesObject;
  /** All that has been written, and the real cluster's state of it. */
  readonly #objects = new Map<string, { ref: KubernetesObject; theirs?: Stored | undefined }>();
  /** After a difference, the later ones would only repeat it. */
  #hasDiverged = false;

  constructor(tag: string, api: ApiServer, setting: Setting) {
    this.#api = api;
    this.#setting = setting;
    this.#scenery = new Scenery(setting.random, tag);
    this.#kinds = setting.random.pick(THEMES);
    this.#namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: tag } };
    const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: tag } };
    this.#objects.set(keyOf(account), { ref: account });
  }

  async run(): Promise<void> {
    const { client, random } = this.#setting;
    await this.#write(
      this.#namespace,
      () => ({ verb: 'create', body: this.#namespace, fieldManager: 'first' }),
      PATIENCE_MS.namespace,
    );
    for (let step = 0; step < WRITES_PER_SEQUENCE && !this.#hasDiverged; step++) {
      const ref = this.#scenery.ref(random.pick(this.#kinds));
      await this.#write(ref, this.#next(ref));
    }
    await this.#compareLists();
    // A default class or a node port would reach into the next sequence.
    for (const { ref } of this.#objects.values()) {
      if (ref === this.#namespace || (ref.metadata!.namespace && ref.kind !== 'Service')) continue;
      await removeFromServer(client, ref);
      sendInMemory(this.#api, ref, {
        verb: 'merge',
        body: { metadata: { finalizers: null } },
        fieldManager: 'cleaner',
      });
      sendInMemory(this.#api, ref, { verb: 'delete', propagationPolicy: 'Background', fieldManager: 'cleaner' });
    }
    await sleep(CACHE_LAG_MS);
  }

  async deleteNamespace(): Promise<void> {
    if (this.#hasDiverged) return;
    await this.#write(this.#namespace, () => ({ verb: 'delete', fieldManager: 'first' }), PATIENCE_MS.namespace);
    const body = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'late', namespace: this.#namespace.metadata!.name! },
    };
    if (!this.#hasDiverged) await this.#write(body, () => ({ verb: 'create', body, fieldManager: 'first' }));
  }

  readonly #ours = (ref: KubernetesObject): Stored | undefined =>
    this.#api.get(this.#api.registry.find(ref)!, ref.metadata!.namespace, ref.metadata!.name!);

  readonly #theirs = (ref: KubernetesObject): Stored | undefined => this.#objects.get(keyOf(ref))?.theirs;

  async #write(ref: KubernetesObject, template: Template, patience = PATIENCE_MS.write): Promise<void> {
    const { client, score } = this.#setting;
    const [live, request] = [this.#theirs(ref), template(this.#theirs)];
    const revision = this.#api.revision;
    const ours = sendInMemory(this.#api, ref, template(this.#ours));
    const theirs = await sendToServer(client, ref, request);
    score.add(live as KubernetesObject | undefined, ref.kind, request, theirs, ours);
    this.#hasDiverged = ours.ok !== theirs.status < 300;
    if (theirs.status < 300) this.#objects.set(keyOf(ref), { ref });
    if (!ours.ok || this.#hasDiverged) return;
    if (CACHED.test(ref.kind) || this.#api.revision > revision + 1) await sleep(CACHE_LAG_MS);

    let difference = await this.#difference();
    for (const end = Date.now() + patience; difference && Date.now() < end; difference = await this.#difference()) {
      await sleep(patience / 60);
    }
    const states = [...this.#objects.values()].map((one) => ({ theirs: one.theirs, ours: this.#ours(one.ref) }));
    score.count('settled', difference, `${ref.kind} ${request.verb}`, { ref, request, states });
    this.#hasDiverged = !!difference;
  }

  async #difference(): Promise<string | undefined> {
    const { client } = this.#setting;
    const differences = Array.from(this.#objects.values(), async (one) => {
      const { status, body } = await client.request(
        'GET',
        `${(await client.collectionOf(one.ref))!}/${one.ref.metadata!.name!}`,
      );
      one.theirs = status < 300 ? (body as Stored) : undefined;
      const ours = this.#ours(one.ref);
      const found =
        ours && one.theirs
          ? differenceOf(parted(ours)[0], parted(one.theirs)[0])
          : (ours ?? one.theirs) && `only ${ours ? 'ours' : 'theirs'} exists`;
      return found && `${one.ref.kind} ${found}`;
    });
    return (await Promise.all(differences)).find(Boolean);
  }

  async #compareLists(): Promise<void> {
    const { client, random, score } = this.#setting;
    const ref = this.#scenery.ref(random.pick(this.#kinds));
    const { name, namespace } = ref.metadata!;
    if (this.#hasDiverged || !namespace) return;
    const own = {
      Pod: 'spec.nodeName=,status.phase=Pending',
      Service: 'spec.type!=NodePort',
      Job: 'status.successful=0',
    }[ref.kind];
    const fieldSelector = own ?? `metadata.name!=${name!}`;
    const { body } = await client.request(
      'GET',
      `${(await client.collectionOf(ref))!}?fieldSelector=${encodeURIComponent(fieldSelector)}`,
    );
    const listed = this.#api.list(this.#api.registry.find(ref)!, { namespace, fieldSelector });
    const [ours, theirs] = [listed, (body as { items: Stored[] }).items].map((items) =>
      items.map(({ metadata }) => metadata.name),
    );
    score.count('settled', differenceOf(ours, theirs), `${ref.kind} list`, { fieldSelector });
  }

  #next(ref: KubernetesObject): Template {
    const { random } = this.#setting;
    const common = {
      fieldManager: random.pick(['first', 'first', 'second']),
      force: random.chance(0.7),
      dryRun: random.chance(0.04),
    };
    const constant =
      (request: Omit<Request, 'fieldManager'>): Template =>
      () => ({ ...common, ...request });
    const roll = this.#ours(ref) || random.chance(0.1) ? random.next() : 0;
    if (roll < 0.25) {
      const [verb, manifest, owners] = [
        random.pick(['create', 'apply', 'apply', 'replace'] as const),
        this.#scenery.manifest(ref),
        this.#owners(0.4),
      ];
      return (find) => ({
        ...common,
        verb,
        body: { ...manifest, metadata: { ...manifest.metadata, ownerReferences: owners(find) } },
      });
    }
    if (roll < 0.4) {
      const owners = this.#owners(0.9);
      return (find) => ({ ...common, verb: 'merge', body: { metadata: { ownerReferences: owners(find) ?? null } } });
    }
    if (roll < 0.5)
      return constant({
        verb: 'merge',
        body: { metadata: { finalizers: random.pick([null, null, ['example.com/hold']]) } },
      });
    if (roll < 0.75 || !/Deployment|StatefulSet|ReplicationController|Claim$|^Pod$/.test(ref.kind))
      return this.#delete(ref, common);
    if (ref.kind === 'Pod') return constant(this.#changeOfPod());
    if (ref.kind !== 'PersistentVolumeClaim') return constant(this.#scale(ref));
    const storage = random.pick(['1Gi', '2Gi', '5Gi', '9Gi']);
    return random.chance(0.4)
      ? constant({ verb: 'merge', subresource: 'status', body: { status: { phase: 'Bound' } } })
      : constant({ verb: 'merge', body: { spec: { resources: { requests: { storage } } } } });
  }

  /** References to objects of the sequence, and now and then to one that does not exist. */
  #owners(probability: number): (find: Parameters<Template>[0]) => object[] | undefined {
    const { random } = this.#setting;
    const count = random.chance(probability) ? random.pick([1, 1, 2]) : 0;
    const drawn = Array.from({ length: count }, () => this.#scenery.ref(random.pick(this.#kinds)));
    const owners = [...new Map(drawn.map((ref) => [keyOf(ref), ref])).values()]
      .filter((ref) => this.#ours(ref) ?? random.chance(0.2))
      .map((ref, i) => ({
        ref,
        blockOwnerDeletion: random.chance(0.6),
        missing: `00000000-0000-0000-0000-${String(random.below(1e9) * 10 + i).padStart(12, '0')}`,
      }));
    return (find) =>
      owners.length === 0
        ? undefined
        : owners.map(({ ref, blockOwnerDeletion, missing }) => {
            const { apiVersion, kind, metadata } = ref;
            return {
              apiVersion,
              kind,
              name: metadata!.name,
              uid: find(ref)?.metadata.uid ?? missing,
              blockOwnerDeletion,
            };
          });
  }

  #delete(ref: KubernetesObject, common: Pick<Request, 'fieldManager'>): Template {
    const { random } = this.#setting;
    const propagationPolicy = random.pick([
      undefined,
      undefined,
      'Background',
      'Foreground',
      'Foreground',
      'Orphan',
    ] as const);
    const gracePeriodSeconds = random.pick([undefined, undefined, undefined, 0, 10, 100]);
    const [field, isMet] = [random.pick([undefined, undefined, 'uid', 'resourceVersion'] as const), random.chance(0.6)];
    return (find) => {
      const preconditions = field && { [field]: (isMet && find(ref)?.metadata[field]) || '1' };
      return { ...common, verb: 'delete', propagationPolicy, gracePeriodSeconds, preconditions };
    };
  }

  #scale({ metadata }: KubernetesObject): Omit<Request, 'fieldManager'> {
    const { random } = this.#setting;
    const verb = random.pick(['merge', 'strategic', 'json', 'replace', 'apply'] as const);
    const replicas = random.pick([0, 1, 2, 5, 5, -1, 'a']);
    const patch = { spec: random.pick([{ replicas }, { replicas }, { replicas }, {}, { replica: 1 }]) };
    const whole = { apiVersion: 'autoscaling/v1', kind: 'Scale', metadata, ...patch };
    const bodies = {
      merge: patch,
      strategic: patch,
      json: [{ op: 'add', path: '/spec/replicas', value: replicas }],
      replace: whole,
      apply: whole,
    };
    return { verb, subresource: 'scale', body: bodies[verb] };
  }

  #changeOfPod(): Omit<Request, 'fieldManager'> {
    const { random } = this.#setting;
    const name = random.pick(['a', 'debug', 'other']);
    const side = random.pick(['requests', 'limits']);
    const resources = {
      [side]: random.pick([
        { cpu: '50m' },
        { cpu: '2' },
        { memory: '1Gi' },
        { cpu: null },
        { 'ephemeral-storage': '1Gi' },
      ]),
    };
    const debugging = {
      name,
      image: random.pick(['a', 'b']),
      ...random.pick([{}, {}, { targetContainerName: name }, { ports: [{ containerPort: 1 }] }]),
    };
    return random.pick<Omit<Request, 'fieldManager'>>([
      { verb: 'strategic', subresource: 'ephemeralcontainers', body: { spec: { ephemeralContainers: [debugging] } } },
      { verb: 'strategic', subresource: 'resize', body: { spec: { containers: [{ name: 'a', resources }] } } },
      { verb: 'merge', subresource: 'status', body: { status: { phase: random.pick(['Running', 'Failed']) } } },
      { verb: 'merge', body: { spec: { [random.pick(['tolerations', 'priority', 'ephemeralContainers'])]: null } } },
    ]);
  }
}
