/**
 * Finds the document that a built object came from. This serves only to place findings: no verdict rests on it, so the
 * likeliest document will do.
 */
import type { PathKey } from '../../core/issue.js';
import { type Fields, isObject } from '../../core/values.js';
import { remembered } from '../remembered.js';
import { identify } from '../verdict.js';
import { isComponent, type Kustomization, type Kustomizations } from './kustomizations.js';
import type { Written } from './places.js';

export interface Origin {
  written: Written;
  /** Where the document names the object. Only for a generator is this not empty. */
  at: PathKey[];
  /** Empty for a generator. */
  object: Fields;
  kind: string | null;
  /** As it is written, and then after each prefix and suffix. */
  names: string[];
  namespace: unknown;
  /** The kustomizations that it passes through, from the innermost. */
  layers: Kustomization[];
}

const GENERATORS = { configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' };
const HASH = /-[a-z\d]{10}$/;

export class Origins {
  readonly #all: Kustomizations;
  /** By kind, by kind and name, and by name alone, since a patch may change the kind. */
  readonly #index = new Map<string, Origin[]>();

  constructor(root: Kustomization, all: Kustomizations) {
    this.#all = all;
    for (const origin of this.#gather(root, [], [])) {
      const { kind, names } = origin;
      for (const key of new Set([`${kind}`, `${kind} ${names[0]}`, `${kind} ${names.at(-1)}`, ` ${names.at(-1)}`]))
        remembered(this.#index, key, () => []).push(origin);
    }
  }

  of(built: Fields): Origin | undefined {
    const { kind, name, namespace } = identify(built);
    const keys = [`${kind} ${name}`, `${kind} ${name?.replace(HASH, '')}`, `${kind}`, ` ${name}`];
    const candidates = keys.map((key) => this.#index.get(key)).find(Boolean) ?? [];
    if (candidates.length < 2) return candidates[0];
    const scores = candidates.map(
      (one) =>
        Number(one.names.at(-1) === name) * 2 + Number(one.namespace === namespace) + likeness(one.object, built),
    );
    return candidates[scores.reduce((best, score, i) => (score > scores[best]! ? i : best), 0)];
  }

  /** A component is given the objects so far. `open` are the kustomizations that are being read, as a guard against a circle. */
  #gather(one: Kustomization, given: Origin[], open: Kustomization[]): Origin[] {
    if (open.includes(one)) return given;
    let origins = [...given, ...generatedBy(one)];
    for (const reference of one.references) {
      if (reference.role !== 'resource') continue;
      const included = this.#all.includedBy(reference);
      if (included && isComponent(included)) origins = this.#gather(included, origins, [...open, one]);
      else if (included) origins = origins.concat(this.#gather(included, [], [...open, one]));
      for (const manifest of included ? [] : this.#all.documentsOf(reference)) {
        const { object } = manifest;
        if (!isObject(object)) continue;
        const { kind, name, namespace } = identify(object);
        origins.push({ written: { manifest }, at: [], object, kind, names: [name ?? ''], namespace, layers: [] });
      }
    }
    const { namePrefix, nameSuffix, namespace, targetNamespace } = one.fields;
    for (const origin of origins) {
      origin.names.push([namePrefix, origin.names.at(-1), nameSuffix].join(''));
      origin.namespace = targetNamespace ?? namespace ?? origin.namespace;
      origin.layers.push(one);
    }
    return origins;
  }
}

function generatedBy({ fields, manifest }: Kustomization): Origin[] {
  return Object.entries(GENERATORS).flatMap(([key, kind]) =>
    (Array.isArray(fields[key]) ? (fields[key] as unknown[]) : []).flatMap((generator, i): Origin[] => {
      if (!manifest || !isObject(generator) || (generator['behavior'] ?? 'create') !== 'create') return [];
      const { name, namespace = null } = generator;
      return [
        { written: { manifest }, at: [key, i, 'name'], object: {}, kind, names: [String(name)], namespace, layers: [] },
      ];
    }),
  );
}

/** From 0 to 1: how much of what is written is found unchanged in what was built. */
function likeness(written: unknown, built: unknown): number {
  if (typeof written !== 'object' || !written || typeof built !== 'object' || !built) return Number(written === built);
  const members = Object.entries(written);
  return members.reduce((sum, [key, member]) => sum + likeness(member, (built as Fields)[key]) / members.length, 0);
}
