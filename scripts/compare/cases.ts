/** Makes cases from valid objects, by changing any field that the model gives their kind. */

import type { PathKey } from '../../validators/core/issue.js';
import { type Fields, isObject, valueAt } from '../../validators/core/values.js';
import type { Model, Schema } from '../../validators/model/schema.js';
import type { KubernetesObject } from './client.js';
import { Random } from './random.js';
import { placeOf, Values } from './values.js';

export interface Case {
  object: KubernetesObject;
  change?: string;
  /** Where the object was changed. */
  at?: PathKey[];
}

/** The way from a kind to one of its fields. An index stands for any item. */
type Route = { key: PathKey; schema: Schema; place: string; owner?: string }[];

interface Pool {
  id: string;
  seeds: KubernetesObject[];
  /** Cases that the server accepted. Changing them again combines changes. */
  grown: KubernetesObject[];
  /** Routes by the field that they end in, so that a type embedded in many places is not tried more for it. */
  routes: Route[][];
}

const LARGEST_GROWN = 6000;
const MOST_GROWN = 200;

export class Cases {
  readonly #random: Random;
  readonly #values: Values;
  readonly #pools = new Map<string, Pool>();
  readonly #focus: RegExp;

  /** `focus` picks the fields to change, by paths such as `spec.containers[].image`. */
  constructor(model: Model, minor: number, seed: number, focus: RegExp) {
    this.#random = new Random(seed);
    this.#values = new Values(model, minor, this.#random);
    this.#focus = focus;
  }

  /** Learns values from a valid object of the definition `id`. With `change`, cases are made from it too. */
  addSeed(object: KubernetesObject, id: string, change: boolean): void {
    this.#values.learn(object, { $ref: id }, '');
    if (!change) return;
    const key = `${object.apiVersion} ${object.kind}`;
    const pool = this.#pools.get(key) ?? { id, seeds: [], grown: [], routes: this.#routesOf(id) };
    pool.seeds.push(object);
    if (pool.routes.length > 0) this.#pools.set(key, pool);
  }

  /** The seeds that cases are made from, by kind. */
  get seeds(): KubernetesObject[][] {
    return Array.from(this.#pools.values(), ({ seeds }) => seeds);
  }

  accepted(object: KubernetesObject): void {
    const grown = this.#pools.get(`${object.apiVersion} ${object.kind}`)?.grown;
    if (!grown || JSON.stringify(object).length > LARGEST_GROWN) return;
    grown[grown.length < MOST_GROWN ? grown.length : this.#random.below(MOST_GROWN)] = object;
  }

  next(): Case {
    const random = this.#random;
    const pools = [...this.#pools.values()];
    if (pools.length === 0) throw new Error('no seed that the server accepts matches the kinds and fields asked for');
    // The better of two draws gives kinds with more fields more cases.
    const [one, other] = [random.pick(pools), random.pick(pools)];
    const pool = one.routes.length > other.routes.length ? one : other;
    return this.from(random.pick(pool.grown.length > 0 && random.chance(0.4) ? pool.grown : pool.seeds));
  }

  /** A change to an object of a kind that has a seed. With `isNear`, nearly always to something that it has. */
  from(original: KubernetesObject, isNear = false): Case {
    const random = this.#random;
    const pool = this.#pools.get(`${original.apiVersion} ${original.kind}`)!;
    const object = structuredClone(original);
    const draw = (): Route => random.pick(random.pick(pool.routes));
    let route = draw();
    // Half of the cases change something that the object has, or add to it.
    for (let tries = random.chance(isNear ? 0.85 : 0.5) ? 30 : 0; tries > 0 && !reaches(object, route); tries--)
      route = draw();
    return this.#change(object, route, isNear ? 0.75 : 0.4);
  }

  #change(object: KubernetesObject, route: Route, plausibility: number): Case {
    const [random, values] = [this.#random, this.#values];
    const at: PathKey[] = [];
    let parent: Fields = object;
    for (const [i, { key, schema, place }] of route.entries()) {
      const step = Array.isArray(parent) ? random.below(Math.max(1, parent.length)) : key;
      at.push(step);
      if (i === route.length - 1) break;
      const fits = (value: unknown): boolean => (schema.items ? Array.isArray(value) : isObject(value));
      if (!fits(parent[step])) parent[step] = values.plausible(schema, place);
      if (!fits(parent[step])) parent[step] = schema.items ? [] : {};
      parent = parent[step] as Fields;
    }
    const { schema, place, owner } = route.at(-1)!;
    const key = at.at(-1)!;
    const roll = random.next();
    if (owner && route.length > 1 && random.chance(0.25)) {
      const [name, sibling] = random.pick(values.fieldsOf(owner));
      if (random.chance(0.3)) delete parent[name];
      else parent[name] = values.plausible(sibling, placeOf(owner, name));
    }
    if (roll < 0.15 && key in parent && !Array.isArray(parent)) {
      delete parent[key];
      return { object, at, change: 'absent' };
    }
    parent[key] = roll < plausibility ? values.plausible(schema, place) : values.odd(schema, place, parent[key]);
    return { object, at, change: roll < plausibility ? 'plausible' : 'odd' };
  }

  #routesOf(id: string): Route[][] {
    const byEnd = new Map<string, Route[]>();
    const explore = (route: Route, schema: Schema, place: string): void => {
      const path = patternOf(keysOf(route));
      // A status is only decoded, so its upper levels are enough.
      if (path.startsWith('status') && route.length > 4 && !this.#focus.source.includes('status')) return;
      if (route.length > 0 && this.#focus.test(path) && !byEnd.get(place)?.push(route)) byEnd.set(place, [route]);
      const go = (step: Route[0]): void => explore([...route, step], step.schema, step.place);
      const object = schema.anyOf?.[0] ?? schema;
      if (schema.items) go({ key: 0, schema: schema.items, place: `${place}[]` });
      if (schema.additionalProperties?.$ref)
        go({ key: 'spec', schema: schema.additionalProperties, place: `${place}{}` });
      if (!object.$ref || route.filter(({ owner }) => owner === object.$ref).length > 1) return;
      for (const [key, field] of this.#values.fieldsOf(object.$ref)) {
        go({ key, schema: field, place: placeOf(object.$ref, key), owner: object.$ref });
      }
    };
    explore([], { $ref: id }, '');
    return [...byEnd.values()];
  }
}

const keysOf = (route: Route): PathKey[] => route.map(({ key }) => key);

/** `spec.containers[].image` */
export const patternOf = (path: PathKey[]): string =>
  path
    .map((key) => (typeof key === 'number' ? '[]' : `.${key}`))
    .join('')
    .slice(1);

/** Whether the object has the parent of the route's last field. */
function reaches(object: unknown, route: Route): boolean {
  return valueAt(object, keysOf(route).slice(0, -1)) != null;
}
