/** A cluster in memory for the command: it holds what it is given as best it can, and is asked about writes without taking them. */

import { isCrd } from '../api/custom-resource/definitions.js';
import { difference, placesIn, union } from '../cluster/field-sets.js';
import { Served } from '../cluster/kinds.js';
import { LAST_APPLIED, lastApplied } from '../cluster/last-applied.js';
import type { Entry } from '../cluster/managers.js';
import { placesOf } from '../cluster/places.js';
import { bindingsFor } from '../cluster/policies.js';
import { DEFAULT_MANAGER, keepLive, seed } from '../cluster/seeds.js';
import { addressOf, isStored, State } from '../cluster/state.js';
import type { Address, Held, Stored } from '../cluster/store.js';
import { apply, create } from '../cluster/verbs.js';
import type { Cel } from '../core/cel.js';
import { toIssue } from '../core/findings.js';
import type { Result } from '../core/issue.js';
import { asOurs } from '../core/kind.js';
import { type Options, targetOf } from '../core/target.js';
import { type Fields, isObject } from '../core/values.js';
import { show } from '../core/wording.js';
import type { CustomKind } from '../model/crd.js';

type Addressed = { spec?: { clusterIP?: unknown } } | undefined;

export class Baseline {
  readonly #state: State;
  /** The objects that are not of their kind's structure, by their identity. */
  readonly #unreadable = new Set<string>();
  /** The addresses that we gave to Services, which are not the ones that the real cluster gave. */
  readonly #madeUp = new Set<string>();
  /** By identity, what each file says of it, since the folders of two environments may hold the same names. */
  readonly #rivals = new Map<string, [file: string, held: Held][]>();
  readonly #served = new Map<string, CustomKind | undefined>();

  constructor(options: Options, cel: () => Cel) {
    this.#state = new State(targetOf(options), cel, false);
  }

  /** An object that a server would refuse today is held all the same, as the one who applied it left it. */
  hold(object: unknown, customs: CustomKind[], file: string): void {
    const served = this.#kindOf(object, customs);
    if (!served) return;
    const address = addressOf(served, object as Fields);
    this.#state.store.set(address);
    this.#seed(object, served);
    const held = this.#state.store.get(address);
    if (held) this.#rivals.set(address.join(), [...(this.#rivals.get(address.join()) ?? []), [file, held]]);
  }

  get isEmpty(): boolean {
    return this.#rivals.size + this.#unreadable.size === 0;
  }

  #seed(object: unknown, served: Served): void {
    const seeded = seed(this.#state, object);
    const [given, got] = [object, seeded.ok && seeded.value].map((one) => (one as Addressed)?.spec?.clusterIP);
    if (typeof got === 'string' && !given) this.#madeUp.add(show(got));
    if (seeded.ok) return;
    const metadata = { ...(object as Stored).metadata, managedFields: [entryFor(object as Stored, served)] };
    const isKept = !isCrd(object) && keepLive(this.#state, served, { ...(object as Stored), metadata }).ok;
    if (!isKept) this.#unreadable.add(addressOf(served, object as Fields).join());
  }

  /** The verdict on a forced server-side apply, or on a create if the object is new. Nothing, for a kind that is not stored. */
  judge(given: unknown, customs: CustomKind[], isPartial: boolean, file = ''): Result<unknown> | undefined {
    const served = this.#kindOf(given, customs);
    if (!served) return undefined;
    const object = this.#placed(asOurs(given as Fields) as Stored, served);
    const address = addressOf(served, object);
    const held = this.#earlierSelf(address, file);
    if (!held && isPartial) return undefined;
    if (held) this.#handOver(held, served);
    const settings = {
      fieldManager: managerOf(this.#state.store.get(address)?.entries ?? []),
      dryRun: true,
      subresource: undefined,
    };
    const result = this.#state.write(object, settings, (write) =>
      held ? apply(write, object, true) : create(write, object),
    );
    for (const issue of result.ok ? [] : result.issues) {
      issue.message = issue.message.replace(/"[\d.]+"/, (ip) =>
        this.#madeUp.has(ip) ? 'allocated by the cluster' : ip,
      );
    }
    const isAmbiguous =
      !held && !object.metadata.namespace && this.#state.store.named(served.resource, address[2]).length > 1;
    if (!isAmbiguous && !this.#unreadable.has(address.join())) return result;
    const message = isAmbiguous
      ? 'is judged as new, since it names no namespace, and --cluster has its name in several'
      : 'is judged as new, since its earlier self in --cluster is not well-formed';
    return { ...result, warnings: [...result.warnings, toIssue({ steps: [], code: 'unchecked', message })] };
  }

  /** The verdict on a valid object, if a policy is about it. That is far quicker to tell than what the policy says. */
  admit(given: unknown, customs: CustomKind[]): Result<unknown> | undefined {
    const served = this.#kindOf(given, customs);
    if (!served) return undefined;
    const [, namespace] = addressOf(served, given as Fields);
    const object = { ...(given as Stored), metadata: { ...(given as Stored).metadata, namespace } };
    const request = {
      operation: 'CREATE',
      served,
      object,
      old: undefined,
      subresource: undefined,
      dryRun: true,
    } as const;
    return bindingsFor(request, this.#state).next().done ? undefined : this.judge(given, customs, false);
  }

  /** Of several, the one whose file's path ends most like this file's, and of those the last. */
  #earlierSelf(address: Address, file: string): Held | undefined {
    const rivals = this.#rivals.get(address.join()) ?? [];
    if (rivals.length < 2) return this.#state.store.get(address);
    const partsOf = (path: string): string[] => path.split(/[\\/]/).reverse();
    const likeness = ([other]: [string, Held]): number =>
      [...partsOf(file), ''].findIndex((part, i) => part !== partsOf(other)[i]);
    const [, held] = rivals.reduce((best, rival) => (likeness(rival) >= likeness(best) ? rival : best));
    this.#state.store.set(address, held);
    return held;
  }

  /** The CRDs that judge the inputs count here too, whichever the cluster has. */
  #kindOf(object: unknown, customs: CustomKind[]): Served | undefined {
    if (!isObject(object) || !isObject(object['metadata'] ?? {})) return undefined;
    const name = `${String(object['apiVersion'])} ${String(object['kind'])}`;
    if (customs.length > 0 && this.#served.get(name) !== customs[0]) this.#state.kinds.serve(customs);
    this.#served.set(name, customs[0]);
    const served = this.#state.kinds.find(object);
    return served && isStored(served) ? served : undefined;
  }

  /** Without its version. An object that names no namespace is taken for the only one of its name that is held. */
  #placed(object: Stored, served: Served): Stored {
    const { resourceVersion: _, ...metadata } = object.metadata ?? {};
    const isPlaced = metadata.namespace ?? this.#state.store.get(addressOf(served, object));
    const [only, other] = isPlaced ? [] : this.#state.store.named(served.resource, metadata.name);
    return {
      ...object,
      metadata: only && !other ? { ...metadata, namespace: only.object.metadata.namespace! } : metadata,
    };
  }

  /** What was applied from the client's side passes to whoever applies next, as it does for kubectl. */
  #handOver(held: Held, served: Served): void {
    const last = held.entries.some(isApplier) ? undefined : lastApplied(held.object);
    if (!last) return;
    // The manager that wrote the annotation also owns the defaults that came with its fields.
    const clientSide = held.entries.filter(
      ({ fieldsV1 }) => fieldsV1?.['f:metadata']?.['f:annotations']?.[`f:${LAST_APPLIED}`],
    );
    const entry = entryFor(last as Stored, served);
    entry.fieldsV1 = clientSide.map(({ fieldsV1 }) => fieldsV1).reduce(union, entry.fieldsV1);
    const others = held.entries.map((one) => ({ ...one, fieldsV1: difference(one.fieldsV1, entry.fieldsV1) }));
    this.#state.store.set(addressOf(served, held.object), { ...held, entries: [...others, entry] });
  }
}

const isApplier = ({ operation, subresource }: Entry): boolean => operation === 'Apply' && !subresource;

/** Whoever applied the most is the one who applies again, and so gives up what the new manifest leaves out. */
function managerOf(entries: readonly Entry[]): string {
  const share = ({ fieldsV1 }: Entry): number => placesIn(fieldsV1).length;
  return entries.filter(isApplier).sort((a, b) => share(b) - share(a))[0]?.manager ?? DEFAULT_MANAGER;
}

function entryFor(manifest: Stored, { view }: Served): Entry {
  return {
    manager: DEFAULT_MANAGER,
    operation: 'Apply',
    apiVersion: manifest.apiVersion,
    fieldsType: 'FieldsV1',
    fieldsV1: placesOf(manifest, view),
  };
}
