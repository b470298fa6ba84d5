/** One write on its way to storage: what the server does to every object, around the strategy of its kind. */
import { generatedName, metadataIsKept, same, tidyOwners } from '../api/meta/updates.js';
import { toIssue } from '../core/findings.js';
import { checkAsKind } from '../core/judge.js';
import type { Check, Run } from '../core/run.js';
import { deepCopy, equal, type Fields, isObject } from '../core/values.js';
import { show } from '../core/wording.js';
import { viewOf } from '../model/node.js';
import type { Occasion } from '../model/strategy.js';
import { fieldOf } from '../model/walk.js';
import { admit } from './admission.js';
import { type Decoder, decoderFor, type Gated } from './decoder.js';
import { immutablesAreKept } from './immutable.js';
import type { Served } from './kinds.js';
import type { Authorship, Entry } from './managers.js';
import { standing } from './ratchet.js';
import type { State } from './state.js';
import type { Held, Stored } from './store.js';

export interface WriteSettings {
  fieldManager: string;
  dryRun: boolean;
  subresource: 'status' | undefined;
  /** The object is in the cluster already, so admission has no say. */
  isSeed?: boolean;
}

/** What a client sent, decoded, with its owners noted. */
export interface Candidate {
  object: Stored;
  entries: readonly Entry[];
  gated: Gated[];
}

export interface Outcome {
  held: Held;
  /** The write ends the object. */
  isGone: boolean;
}

export class Write {
  readonly served: Served;
  readonly run: Run;
  readonly settings: WriteSettings;
  readonly decoder: Decoder;
  readonly author: Authorship;
  /** What is stored under the name, in the version of the write. */
  readonly old: Held | undefined;
  readonly #state: State;
  readonly #check: Check;
  readonly #occasion: Occasion;

  constructor(state: State, served: Served, held: Held | undefined, settings: WriteSettings, run: Run) {
    const { facts, strategy, view } = served;
    const { fieldManager: manager, subresource } = settings;
    const now = timeNow();
    const ignored = subresource
      ? (strategy.beyondStatus ?? ['spec'])
      : (strategy.beyondObject ?? (facts.hasStatus ? ['status'] : []));
    this.served = served;
    this.run = run;
    this.settings = settings;
    this.decoder = decoderFor(run.target);
    this.old = held && state.inVersion(held, served, run);
    this.author = {
      manager,
      subresource,
      view,
      apiVersion: facts.apiVersion,
      time: now,
      ignored: ignored.map((path) => path.split('.')),
    };
    this.#state = state;
    this.#check = served.known.check('input');
    this.#occasion = {
      now,
      minor: run.minor,
      enabled: (gate) => run.target.enabled(gate),
      isTaken: (claim) => (state.store.holderOf(claim) ?? held) !== held,
    };
  }

  get isRefused(): boolean {
    return this.run.faults.length > 0;
  }

  /** Whether the server would create this. */
  mayCreate(body: unknown): boolean {
    checkAsKind(this.run, this.#check, body, this.served.facts);
    return !this.isRefused;
  }

  /** Whether the server can read this. A custom resource has no Go type, so unless it is applied only its keys matter. */
  canDecode(body: unknown, isApplied = false): body is Fields {
    const { run } = this;
    run.keepsStatus = isApplied;
    run.leniently('overlook', this.#check, body);
    if (!isObject(body) && !this.isRefused) run.refuse([], 'type', `must be an object, not ${show(body)}`);
    for (const fault of this.served.view.custom && !isApplied ? run.faults.splice(0) : []) {
      if (fault.code === 'unknown-field' || (fault.steps[0] ?? 'metadata') === 'metadata') run.faults.push(fault);
    }
    return !this.isRefused;
  }

  /** The entries are those that the body states. */
  decode(body: unknown): Candidate {
    const gated: Gated[] = [];
    const object = this.decoder.decode<Stored>(body, this.served.node, gated);
    const { managedFields: entries = [], namespace, ...metadata } = (object.metadata ?? {}) as Fields;
    const place = this.served.facts.namespaced && {
      namespace: namespace ?? this.old?.object.metadata.namespace ?? 'default',
    };
    object.metadata = { ...metadata, ...place } as Stored['metadata'];
    return { object, entries: entries as Entry[], gated };
  }

  insert({ object: given, entries, gated }: Candidate): Outcome | undefined {
    const { facts, strategy, node, view } = this.served;
    const { deletionTimestamp: _, deletionGracePeriodSeconds: _grace, selfLink: _link, ...metadata } = given.metadata;
    given.metadata = { ...metadata, uid: crypto.randomUUID(), creationTimestamp: this.author.time };
    given.metadata.name ||= this.#freeName(given.metadata);
    tidyOwners(given.metadata, this.run);
    dropGated(gated);
    const status = fieldOf(view, 'status');
    if (status ? viewOf(status).discarded : facts.hasStatus) delete given['status'];
    strategy.create?.(given, this.#occasion);
    // Reading it back from storage brings in the defaults of what has just been added.
    const object = this.decoder.decode<Stored>(given, node);
    if (strategy.counted?.(object, this.#occasion) !== undefined) object.metadata.generation = 1;
    return this.#conclude(object, entries);
  }

  #freeName({ generateName = '', namespace = '' }: Stored['metadata']): string {
    for (;;) {
      const name = generatedName(generateName);
      if (!this.#state.store.get([this.served.resource, namespace, name])) return name;
    }
  }

  update({ object: given, entries, gated }: Candidate): Outcome | undefined {
    const { run, served, settings } = this;
    const { strategy, view } = served;
    const old = this.old!.object;
    const object = this.#carryOver(given, old);
    // What a gate drops is judged, for the warning, but is no change.
    const shown = gated.map(([holder, name]) => [holder, name, holder[name]] as const);
    dropGated(gated);
    (settings.subresource ? strategy.updateStatus : strategy.update)?.(object, old, this.#occasion);

    for (const [holder, name, value] of shown) holder[name] = value;
    run.previous = old;
    run.keepsStatus = !!settings.subresource || !!view.custom;
    const stands = standing(object, old, view, this.#check, run);
    run.stands = (fault) => strategy.excuses?.(toIssue(fault).field, object, old, run.target) || stands(fault);
    this.#check.call(run, object);
    run.stands = undefined;
    dropGated(gated);
    run.in('metadata', object.metadata, metadataIsKept, old.metadata);
    immutablesAreKept(object, old, view, run);
    for (const rule of (settings.subresource ? strategy.statusTransitions : strategy.transitions) ?? []) {
      rule(object, old, run);
    }

    const [counted, was] = [object, old].map((one) => strategy.counted?.(one, this.#occasion));
    if (!settings.subresource && !(view.custom ? equal : same)(counted, was)) {
      object.metadata.generation = (old.metadata.generation ?? 0) + 1;
    }
    return this.#conclude(object, entries);
  }

  /** Gives an object what an update cannot set. */
  #carryOver(given: Stored, old: Stored): Stored {
    const { subresource } = this.settings;
    const object = subresource && this.served.view.custom ? { ...old, status: given['status'] } : given;
    for (const path of this.author.ignored) {
      const holderIn = (root: Fields): Fields => (path.length > 1 ? (root[path[0]!] as Fields) : root);
      holderIn(object)[path.at(-1)!] = deepCopy(holderIn(old)[path.at(-1)!]);
    }
    const { metadata } = object;
    const { uid, resourceVersion, generation, creationTimestamp, deletionTimestamp } = old.metadata;
    Object.assign(metadata, { resourceVersion, generation, creationTimestamp, selfLink: old.metadata.selfLink });
    metadata.uid ??= uid!;
    if (deletionTimestamp) {
      metadata.deletionTimestamp = deletionTimestamp;
      metadata.deletionGracePeriodSeconds ??= old.metadata.deletionGracePeriodSeconds!;
    }
    tidyOwners(metadata, this.run);
    return object;
  }

  /** Marks the object as deleted. It is gone at once, unless something holds it back. */
  remove(grace: number | undefined): Outcome | undefined {
    const { strategy } = this.served;
    const held = this.old!;
    const object = deepCopy(held.object);
    const { metadata } = object;
    if (!metadata.deletionTimestamp) {
      Object.assign(metadata, { deletionTimestamp: this.author.time, deletionGracePeriodSeconds: 0 });
      if (metadata.generation) metadata.generation++;
    }
    strategy.delete?.(object, grace);
    const outcome = this.#conclude(object, held.entries, 'DELETE');
    return outcome?.isGone ? { held, isGone: true } : outcome;
  }

  #conclude(object: Stored, entries: readonly Entry[], verb?: 'DELETE'): Outcome | undefined {
    const { run, served, old, settings } = this;
    const claims = served.strategy.claims?.(object) ?? [];
    for (const [claim, where] of claims) {
      if (!this.#occasion.isTaken(claim)) continue;
      const { kind, metadata } = this.#state.store.holderOf(claim)!.object;
      run.refuse(where, 'conflict', `the ${claim} is taken by the ${kind} ${metadata.namespace}/${metadata.name}`);
    }
    if (!this.isRefused && !settings.isSeed) {
      const operation = verb ?? (old ? 'UPDATE' : 'CREATE');
      admit({ operation, served, object, old: old?.object, ...settings }, this.#state, run);
    }
    if (this.isRefused) return undefined;

    const { deletionTimestamp, deletionGracePeriodSeconds, finalizers } = object.metadata;
    const isGone =
      !!deletionTimestamp && !deletionGracePeriodSeconds && !finalizers?.length && !served.strategy.lingers?.(object);
    if (old && equal(object, old.object) && differOnlyInTime(entries, old.entries)) return { held: old, isGone };
    if (!settings.dryRun) object.metadata.resourceVersion = this.#state.store.nextVersion;
    const held = {
      object,
      entries,
      decodedAs: served,
      claims: claims.map(([claim]) => claim),
      gates: old?.gates ?? [],
    };
    return { held, isGone };
  }
}

function dropGated(gated: Gated[]): void {
  for (const [holder, name] of gated) delete holder[name];
}

const differOnlyInTime = (entries: readonly Entry[], old: readonly Entry[]): boolean =>
  entries.length === old.length &&
  entries.every((entry) => old.some((other) => equal({ ...entry, time: '' }, { ...other, time: '' })));

export const timeNow = (): string => `${new Date().toISOString().slice(0, -'.000Z'.length)}Z`;
