/** One version of a kind: its names, its schema and its strategy. */
import type { CustomResourceDefinition } from 'kubeshape/output/apiextensions/v1';
import type { KnownKind } from '../core/any-kind.js';
import { groupOf, type TypeMeta } from '../core/kind-facts.js';
import { covers } from '../core/limits.js';
import { type Node, type View, viewOf } from '../model/node.js';
import type { Kind } from '../model/schema.js';
import type { Strategy, Subresource, UpdateStrategy } from '../model/strategy.js';
import { fieldOf } from '../model/walk.js';
import type { Address, Stored } from './store.js';
import { strategyOf } from './strategies.js';

export const DEFAULT_NAMESPACE = 'default';

/** A server answers the kinds of these groups, and stores none. */
const VIRTUAL_GROUP = /^(?:authentication|authorization|metrics)\.k8s\.io$/;

interface Source {
  known: KnownKind;
  key: string;
  load(this: void): Node;
  isCustom: boolean;
  crd?: CustomResourceDefinition | undefined;
}

export class Resource implements TypeMeta {
  readonly known: KnownKind;
  /** Where its objects are stored. It is the same for all versions of the kind. */
  readonly key: string;
  readonly apiVersion: string;
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly plural: string;
  readonly singular: string;
  /** These two are known only of a kind that comes from a CRD. */
  readonly shortNames: readonly string[];
  readonly categories: readonly string[];
  readonly namespaced: boolean;
  readonly isCustom: boolean;
  /** False for a review, a List, and the body of a subresource. */
  readonly isStored: boolean;
  readonly crd: CustomResourceDefinition | undefined;
  readonly #load: () => Node;
  #node: Node | undefined;

  constructor({ known, key, load, isCustom, crd }: Source) {
    const { apiVersion, kind, plural, namespaced } = known.facts;
    const names = crd?.spec.names;
    this.known = known;
    this.key = key;
    this.apiVersion = apiVersion;
    this.group = groupOf(apiVersion);
    this.version = apiVersion.slice(apiVersion.indexOf('/') + 1);
    this.kind = kind;
    this.plural = plural ?? '';
    this.singular = names?.singular ?? kind.toLowerCase();
    this.shortNames = names?.shortNames ?? [];
    this.categories = names?.categories ?? [];
    this.namespaced = !!namespaced;
    this.isCustom = isCustom;
    this.isStored = isCustom || (!!plural && !VIRTUAL_GROUP.test(this.group));
    this.crd = crd;
    this.#load = load;
  }

  /** The schema, which is loaded on first use. */
  get node(): Node {
    return (this.#node ??= this.#load());
  }

  get view(): View {
    return viewOf(this.node);
  }

  get facts(): Kind {
    return this.view.definition!.kind!;
  }

  get strategy(): Strategy<Stored> {
    return strategyOf(this.view.definition!);
  }

  get subresources(): Subresource[] {
    const names = Object.keys(this.strategy.subresources ?? {}).filter((name) => name !== 'status') as Subresource[];
    if (this.view.definition!.scale) names.push('scale');
    return this.facts.hasStatus ? [...names, 'status'] : names;
  }

  hasSubresource(name: Subresource, minor: number): boolean {
    const status = name === 'status' && fieldOf(this.view, name);
    if (status && !covers(viewOf(status).releases ?? {}, minor)) return false;
    return this.subresources.includes(name) && minor >= (this.strategy.subresources?.[name]?.since ?? 0);
  }

  /** How the object itself or one of its subresources is updated. Scaling is an update of the object itself. */
  updateStrategy(subresource: Subresource | undefined): UpdateStrategy<Stored> & { resetFields: readonly string[] } {
    const { strategy } = this;
    return subresource && subresource !== 'scale'
      ? { resetFields: ['spec'], ...strategy.subresources?.[subresource] }
      : { resetFields: this.facts.hasStatus ? ['status'] : [], ...strategy };
  }

  /** Whether a release serves it without a flag. */
  isServedBy(minor: number): boolean {
    const { since = 0, removed = Infinity, before = Infinity, optIn } = this.known.facts;
    return minor >= since && minor < Math.min(removed, before) && !optIn;
  }

  addressOf(namespace: string | undefined, name = ''): Address {
    return [this.key, this.namespaced ? namespace || DEFAULT_NAMESPACE : '', name];
  }
}
