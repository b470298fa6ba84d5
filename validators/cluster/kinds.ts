/** The kinds that a cluster serves: the built-in ones, and those of the CRDs that it holds. */

import { readCrd } from '../api/custom-resource/definitions.js';
import { BUILT_IN_KINDS } from '../built-in.js';
import type { KnownKind } from '../core/any-kind.js';
import type { Cel } from '../core/cel.js';
import { checkServed, type TypeMeta } from '../core/kind-facts.js';
import type { Run } from '../core/run.js';
import { unknownKind } from '../core/unknown-kind.js';
import type { Fields } from '../core/values.js';
import { customKind } from '../crd/custom-kinds.js';
import { SCHEMAS } from '../generated/all-schemas.js';
import { KINDS } from '../generated/kinds.js';
import { META } from '../generated/meta-model.js';
import type { CustomKind } from '../model/crd.js';
import { nodesOfKind } from '../model/custom-nodes.js';
import { type Node, type View, viewOf } from '../model/node.js';
import type { Kind } from '../model/schema.js';
import type { Strategy } from '../model/strategy.js';
import type { Stored } from './store.js';
import { strategyOf } from './strategies.js';

/** One version of a kind. */
export class Served {
  readonly known: KnownKind;
  /** What all the versions of the kind have in common: where their objects are stored. */
  readonly resource: string;
  readonly #load: () => Node;
  #node: Node | undefined;

  constructor(known: KnownKind, resource: string, load: () => Node) {
    this.known = known;
    this.resource = resource;
    this.#load = load;
  }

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
}

const keyOf = ({ apiVersion, kind }: Partial<TypeMeta>): string => `${apiVersion} ${kind}`;

const BUILT_IN = new Map(
  KINDS.map((facts, i) => {
    const resource = keyOf({ apiVersion: [facts.apiVersion, ...facts.aliases].sort()[0]!, kind: facts.kind });
    return [keyOf(facts), new Served(BUILT_IN_KINDS[i]!, resource, () => SCHEMAS[facts.module]!()[facts.kind]!)];
  }),
);

export class Kinds {
  readonly #served = new Map(BUILT_IN);
  /** By resource, as far as they have been asked for. */
  readonly #versions = new Map<string, Served[]>();
  readonly #cel: () => Cel;

  constructor(cel: () => Cel) {
    this.#cel = cel;
  }

  find(type: Partial<TypeMeta>): Served | undefined {
    return this.#served.get(keyOf(type));
  }

  /** The kind of an object, if the server has it. The run hears why not. */
  of(object: Fields, run: Run): Served | undefined {
    const served = this.find(object);
    if (served) return checkServed(run, served.known.facts) ? served : undefined;
    const all = Array.from(this.#served.values(), ({ known }) => known.facts);
    for (const fault of unknownKind(object, all, run.minor)) run.faults.push({ ...fault, stage: 'decode' });
    return undefined;
  }

  /** The versions in which a release serves a kind by default. */
  versionsOf({ resource }: Served, minor: number): Served[] {
    if (!this.#versions.has(resource)) {
      const all = [...this.#served.values()].filter((served) => served.resource === resource);
      this.#versions.set(resource, all);
    }
    return this.#versions.get(resource)!.filter(({ known }) => {
      const { since = 0, removed = Infinity, optIn } = known.facts;
      return minor >= since && minor < removed && !optIn;
    });
  }

  /** Serves the kinds of a valid CRD, in place of those that it had. Their resource is its name. */
  define(crd: Stored): void {
    this.forget(crd.metadata.name);
    this.serve(readCrd(crd, (value) => ({ ok: true, value, warnings: [] })));
  }

  serve(customs: CustomKind[]): void {
    this.#versions.clear();
    for (const custom of customs) {
      const known = customKind(custom, META, this.#cel);
      const served = new Served(known, `${custom.plural ?? custom.kind}.${custom.group}`, () =>
        nodesOfKind(custom, META)('input'),
      );
      if (!BUILT_IN.has(keyOf(known.facts))) this.#served.set(keyOf(known.facts), served);
    }
  }

  forget(resource: string): void {
    this.#versions.delete(resource);
    for (const [key, served] of this.#served) if (served.resource === resource) this.#served.delete(key);
  }
}
