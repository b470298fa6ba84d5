/** Makes pairs of an old and a new manifest, by the kinds of edit that people make between two releases. */
import { isCrd } from '../../../validators/api/custom-resource/definitions.js';
import type { PathKey } from '../../../validators/core/issue.js';
import { equal, type Fields, isObject, valueAt } from '../../../validators/core/values.js';
import { KINDS } from '../../../validators/generated/kinds.js';
import type { Cases } from '../cases.js';
import type { Client, KubernetesObject } from '../client.js';
import type { Random } from '../random.js';

export interface Change {
  old: KubernetesObject;
  next: KubernetesObject;
  /** What another writer makes of the object between the two. */
  drifted?: KubernetesObject;
}

export const NAMESPACE = 'shop';

/** A server that stored these would call out, treat the other objects differently, or have them as no objects at all. */
const LEFT_OUT =
  /APIService|Review$|^Binding$|AdmissionPolicyBinding|^IPAddress$|^ServiceCIDR$|^FlowSchema$|^LimitRange$|^ResourceQuota$/;
/** What most upgrades are made of. */
const COMMON = /^(?:Deployment|StatefulSet|DaemonSet|Service|Job|CronJob|PersistentVolumeClaim|Secret|ConfigMap)$/;

export class Changes {
  readonly #cases: Cases;
  readonly #random: Random;
  readonly #client: Client;
  readonly #pools: KubernetesObject[][];
  #made = 0;
  #nodePorts = 0;

  constructor(cases: Cases, random: Random, client: Client) {
    this.#cases = cases;
    this.#random = random;
    this.#client = client;
    this.#pools = cases.seeds.filter(([seed]) => !LEFT_OUT.test(seed!.kind));
  }

  async take(count: number): Promise<Change[]> {
    const changes: Change[] = [];
    while (changes.length < count) changes.push(await this.#next());
    return changes;
  }

  /** The old manifest is valid. So is the new one on its own, most of the time, so that it is the change that is judged. */
  async #next(): Promise<Change> {
    const random = this.#random;
    const common = this.#pools.filter(([seed]) => COMMON.test(seed!.kind));
    const custom = this.#pools.filter(([seed]) => !KINDS.some(({ apiVersion }) => apiVersion === seed!.apiVersion));
    const pool = random.pick(random.pick([common, common, custom, this.#pools].filter((some) => some.length > 0)));
    for (;;) {
      const seed = random.pick(pool);
      const first = random.chance(0.5) ? seed : this.#edited(seed, pool);
      let second = this.#edited(first, pool);
      while (random.chance(0.35)) second = this.#edited(second, pool);
      const versions = random.chance(0.5) ? [first, second] : [second, first];
      if (random.chance(0.15)) versions.push(this.#edited(versions[0]!, pool));
      const [old, next, drifted] = this.#named(versions) as [KubernetesObject, KubernetesObject, KubernetesObject?];
      if (equal(old, next) || /"Webhook"/.test(JSON.stringify(versions))) return this.#next();
      if ((await this.#statusOf(old)) !== 201) return this.#next();
      const status = await this.#statusOf(next);
      if (status === 201 || ((status === 422 || status === 400) && random.chance(0.1)))
        return { old, next, ...(drifted && { drifted }) };
    }
  }

  async #statusOf(object: KubernetesObject): Promise<number> {
    const placed = { ...object, metadata: { ...object.metadata, namespace: NAMESPACE } };
    return (await this.#client.create(placed).catch(() => ({ status: 503 }))).status;
  }

  #edited(original: KubernetesObject, pool: KubernetesObject[]): KubernetesObject {
    const random = this.#random;
    if (random.chance(0.35)) return this.#cases.from(original, true).object;
    const object = structuredClone(original);
    const paths = pathsIn(object).filter(([field]) => !/^(?:apiVersion|kind|metadata|status)$/.test(String(field)));
    const items = paths.filter((path) => typeof path.at(-1) === 'number');
    if (paths.length === 0) return this.#cases.from(original, true).object;
    const path = random.pick(items.length > 0 && random.chance(0.4) ? items : paths);
    const [holder, key] = [valueAt(object, path.slice(0, -1)) as Fields, path.at(-1)!];
    const roll = random.next();
    if (Array.isArray(holder)) {
      const item: unknown = holder[key as number];
      const place = random.below(holder.length + 1);
      if (roll < 0.25) holder.splice(key as number, 1);
      else if (roll < 0.35) holder.splice(place, 0, ...holder.splice(key as number, 1));
      else if (roll < 0.5) holder[key as number] = this.#varied(item);
      else holder.splice(place, 0, this.#varied(item));
    } else if (roll < 0.35) delete holder[key];
    else if (roll < 0.42) holder[key] = null;
    else if (roll < 0.7) holder[key] = this.#varied(holder[key]);
    else holder[key] = structuredClone(valueAt(random.pick(pool), path)) ?? undefined;
    return JSON.parse(JSON.stringify(object)) as KubernetesObject;
  }

  /** A near copy, which often keeps the key that its list is merged by. */
  #varied(value: unknown): unknown {
    if (typeof value === 'number') return value + 1;
    if (typeof value === 'boolean') return !value;
    if (typeof value === 'string')
      return /\d/.test(value) ? value.replace(/\d+/, (n) => String(Number(n) + 1)) : `${value}x`;
    if (!isObject(value) || Object.keys(value).length === 0) return structuredClone(value);
    const copy = structuredClone(value);
    const isPort = 'port' in copy || 'containerPort' in copy;
    if (isPort && this.#random.chance(0.6)) {
      const protocol = copy['protocol'] === 'UDP' ? 'TCP' : 'UDP';
      return { ...copy, protocol, ...('name' in copy && { name: this.#varied(copy['name']) }) };
    }
    const key = this.#random.pick(Object.keys(copy));
    return { ...copy, [key]: this.#varied(copy[key]) };
  }

  /** Gives the versions of one object a name, node ports and addresses that no other object has. */
  #named(versions: KubernetesObject[]): KubernetesObject[] {
    const tag = `c${this.#made++}x`;
    const ports = new Map<number, number>();
    const own = (key: string, value: unknown): unknown => {
      if (typeof value === 'string' && /^10\.96\.\d+\.\d+$/.test(value))
        return `10.${97 + ((this.#made >> 8) % 12)}.${this.#made & 255}.${value.split('.')[3]}`;
      if (!/nodePort$/i.test(key) || typeof value !== 'number' || value < 30_000 || value > 32_767) return value;
      if (!ports.has(value)) ports.set(value, 30_000 + (this.#nodePorts++ % 2768));
      return ports.get(value);
    };
    return versions.map((version) => {
      const { status: _, ...object } = JSON.parse(JSON.stringify(version), own) as KubernetesObject;
      const { labels, annotations, finalizers } = (isObject(object.metadata) ? object.metadata : {}) as Fields;
      const { apiVersion, kind } = versions[0]!;
      const metadata = {
        name: tag,
        labels: textsIn(labels),
        annotations: textsIn(annotations),
        ...(Array.isArray(finalizers) && { finalizers: finalizers.map(String) }),
      };
      if (!isCrd(object) || !isObject(object['spec']))
        return JSON.parse(JSON.stringify({ ...object, apiVersion, kind, metadata })) as KubernetesObject;
      const { group, names } = versions[0]!['spec'] as { group?: string; names?: { plural?: string } };
      const spec = { ...object['spec'], group: `${tag}.${group}` };
      return JSON.parse(
        JSON.stringify({ ...object, spec, metadata: { ...metadata, name: `${names?.plural}.${spec.group}` } }),
      ) as KubernetesObject;
    });
  }
}

/** Metadata that a tool cannot read stops it before the first object, and so would take the whole batch with it. */
const textsIn = (map: unknown): Fields | undefined =>
  isObject(map)
    ? Object.fromEntries(
        Object.entries(map).filter(([key, value]) => typeof value === 'string' && !/helm\.sh\/|last-applied/.test(key)),
      )
    : undefined;

function pathsIn(value: unknown): PathKey[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, member]) => {
    const key = Array.isArray(value) ? Number(name) : name;
    return [[key], ...pathsIn(member).map((path) => [key, ...path])];
  });
}
