/** An API server without HTTP. What it returns is shared with its store, and must not be edited. */
import type { Cel } from '../core/cel.js';
import type { Issue, Result } from '../core/issue.js';
import { judge } from '../core/judge.js';
import { Run } from '../core/run.js';
import { maskFor } from '../core/secrets.js';
import type { Target } from '../core/target.js';
import { isObject } from '../core/values.js';
import { typeOf } from '../core/wording.js';
import type { Subresource } from '../model/strategy.js';
import { enabledPlugins } from './admission/index.js';
import type { Plugin } from './admission/plugin.js';
import { hasPolicyFor } from './admission/validating-admission-policy.js';
import { type Controller, controllersOf } from './controllers/index.js';
import { decoderFor } from './decoder.js';
import type { Registry } from './registry.js';
import { type Request, type Response, requestFor } from './request.js';
import type { Resource } from './resource.js';
import { scaleOf } from './scale.js';
import { isLive, restore, upToDate } from './seeds.js';
import { matcherOf, type Selection } from './selectors.js';
import { inOrder, Storage } from './storage.js';
import { atRevision, type Change, Store, type Stored, type StoreItem, withManagedFields } from './store.js';
import { Write, type WriteRequest } from './write.js';
import { runStages } from './write-path.js';

interface ApiServerConfig {
  target: Target;
  cel: () => Cel;
  /** It holds a part of a real cluster, such as a dump. What it lacks is no ground for a refusal, and no controller runs. */
  partial?: boolean | undefined;
  disableAdmissionPlugins?: readonly string[] | undefined;
  /** How many changes `changesSince` can look back on. The default is none. */
  historySize?: number | undefined;
}

export interface WatchEvent {
  type: Change['type'];
  object: Stored;
}

export class ApiServer {
  readonly target: Target;
  readonly registry: Registry;
  readonly #storage: Storage;
  readonly #store: Store;
  readonly #plugins: readonly Plugin[];
  readonly #controllers: readonly Controller[];
  readonly #listeners = new Set<(change: Change) => void>();
  /** The changes that controllers and listeners have yet to hear of, in order. */
  readonly #unheard = new Set<Change>();
  #isSettling = false;

  constructor({ target, cel, partial = false, disableAdmissionPlugins, historySize = 0 }: ApiServerConfig) {
    this.target = target;
    this.#store = new Store(historySize, (change) => this.#unheard.add(change));
    this.#storage = new Storage(target, cel, this.#store, partial);
    this.registry = this.#storage.registry;
    this.#plugins = enabledPlugins(disableAdmissionPlugins);
    this.#controllers = controllersOf({ storage: this.#storage, write: (request) => this.#handle(request) });
  }

  /** The response is the server's. By the time that it is returned, the controllers have done all that follows from it. */
  write(request: Request): Response {
    const response = this.#handle(request);
    this.#settle(false);
    return response;
  }

  #handle(request: WriteRequest): Response {
    const found = this.registry.find(request.resource);
    const stored = found && this.#store.get(found.addressOf(request.namespace, request.name));
    const run = new Run((stored?.gates ?? []).reduce((target, gate) => target.with(gate), this.target));
    run.cel = this.#storage.cel;
    run.secret = found?.kind === 'Secret';
    let write: Write | undefined;
    const attempt = (at: Run): unknown => {
      const resource = this.#resourceOf(request, at);
      if (!resource) return undefined;
      // A refused write is tried again with each feature gate that it asked for, to name the one that would allow it.
      const attempted = new Write(this.#storage, resource, at === run ? request : { ...request, dryRun: true }, at);
      write ??= attempted;
      runStages(attempted, this.#plugins);
      // The outcome is no cleaned value, so nothing is to be put back into it or taken out.
      at.withheld = at.untyped = undefined;
      return attempted.outcome;
    };
    const result = judge<NonNullable<Write['outcome']>>(
      run,
      function () {
        return attempt(this);
      },
      request.body,
    );
    // The body of a patch is not the Secret, so the values to hide are those of what is stored and of what was to be.
    const mask = run.secret ? maskFor(write?.sent ?? request.body, stored?.object) : undefined;
    const masked = (issues: Issue[]): Issue[] => (mask ? issues.map(mask) : issues);
    const warnings = masked(result.warnings);
    if (result.ok) return { ok: true, ...result.value, warnings };
    return {
      ok: false,
      issues: masked(result.issues),
      warnings,
      ...(write ? (write.cause ?? { reason: 'BadRequest' }) : { reason: 'NotFound' }),
    };
  }

  #resourceOf({ resource: type, subresource, body }: Request, run: Run): Resource | undefined {
    if (!type.kind && !isObject(body)) return run.refuse([], 'type', `must be an object, not ${typeOf(body)}`);
    const resource = this.registry.resolve(type, run);
    if (resource && !resource.isStored) return run.refuse('kind', 'invalid', `a cluster stores no ${resource.kind}`);
    if (!resource || !subresource || resource.hasSubresource(subresource, run.minor)) return resource;
    return run.refuse('kind', 'not-found', `a ${resource.kind} has no ${subresource} subresource`);
  }

  /** Tells of every change, those that the controllers make in turn included. */
  #settle(isSeed: boolean): void {
    if (this.#isSettling) return;
    this.#isSettling = true;
    try {
      for (const change of this.#unheard) {
        this.#unheard.delete(change);
        for (const listener of this.#listeners) listener(change);
        for (const controller of this.#controllers) controller(change, isSeed);
      }
    } finally {
      this.#isSettling = false;
    }
  }

  /** Throws a `ValidationError` for an object that cannot be converted to the resource's version, as `list` does. */
  get(resource: Resource, namespace: string | undefined, name: string, subresource?: Subresource): Stored | undefined {
    const item = this.#store.get(resource.addressOf(namespace, name));
    const object = item && this.#read(item, resource);
    return object && subresource === 'scale' ? scaleOf(object, resource) : object;
  }

  /** In the order of namespace and name. An earlier `revision` must be one that `changesSince` still knows. */
  list(resource: Resource, query: Selection & { revision?: number | undefined } = {}): Stored[] {
    const matches = matcherOf(resource, query);
    const items = new Set(this.#store.list(resource.key, (resource.namespaced && query.namespace) || undefined));
    for (const { address, item, previous } of this.changesSince(query.revision ?? this.revision)!.toReversed()) {
      if (address[0] !== resource.key) continue;
      items.delete(item);
      if (previous) items.add(previous);
    }
    return inOrder([...items])
      .map((item) => this.#read(item, resource))
      .filter(matches);
  }

  #read(item: StoreItem, resource: Resource): Stored {
    return withManagedFields(this.#storage.read(item, resource));
  }

  /** Every change raises it by one. */
  get revision(): number {
    return this.#store.revision;
  }

  /** The changes after a revision, oldest first, or nothing if the history no longer reaches that far. */
  changesSince(revision: number, limit?: number): Change[] | undefined {
    return this.#store.changesSince(revision, limit);
  }

  /** Returns the function that removes the listener. */
  onChange(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** What a watch makes of each change. An object that enters the selection is added, and one that leaves it is deleted. */
  watcher(resource: Resource, selection: Selection): (change: Change) => WatchEvent | undefined {
    const matches = matcherOf(resource, selection);
    const selected = (item: StoreItem | undefined): Stored | undefined => {
      const object = item && this.#read(item, resource);
      return object && matches(object) ? object : undefined;
    };
    return ({ type, address, revision, item, previous }) => {
      if (address[0] !== resource.key) return undefined;
      const object = type === 'DELETED' ? undefined : selected(item);
      const wasSelected = !!selected(previous);
      if (object) return { type: wasSelected ? 'MODIFIED' : 'ADDED', object };
      return wasSelected
        ? { type: 'DELETED', object: this.#read(atRevision(previous!, revision), resource) }
        : undefined;
    };
  }

  /**
   * Puts in an object that the cluster is said to hold. A live one is stored as it is. A manifest is written, by default
   * with a forced apply, and no plugin keeps it out. A partial cluster does not validate it either.
   */
  seed(
    object: unknown,
    options: Pick<Request, 'fieldManager' | 'fieldValidation'> & { verb?: 'create' | 'apply' } = {},
  ): Result<unknown> {
    const resource = isObject(object) ? this.registry.find(object) : undefined;
    const { verb = 'apply', fieldManager, fieldValidation } = options;
    const result =
      resource?.isStored && isLive(object as Stored)
        ? restore(this.#storage, resource, object as Stored)
        : this.#handle({
            ...requestFor(verb, upToDate(object, resource, this.target)),
            fieldManager,
            fieldValidation,
            force: true,
            isSeed: true,
          });
    this.#settle(true);
    return result;
  }

  /** Takes an object out as if it had never been there: no finalizer, plugin or policy has a say. */
  evict(resource: Resource, namespace: string | undefined, name: string): void {
    this.#store.delete(resource.addressOf(namespace, name));
    this.#settle(true);
  }

  /** An object of the resource's structure as the server reads it, with its defaults. */
  withDefaults(resource: Resource, object: unknown): Stored {
    return decoderFor(this.target).withDefaults(object, resource.node);
  }

  /** Whether a policy would be asked about the creation of a valid object. That is far quicker to tell than its answer. */
  hasPolicyFor(object: unknown): boolean {
    const { resource: type, namespace, name } = requestFor('create', object);
    const resource = this.registry.find(type);
    if (!resource?.isStored) return false;
    const [, place] = resource.addressOf(namespace);
    const given = { ...(object as Stored), metadata: { ...(object as Stored).metadata, name: name ?? '' } };
    const attributes = { operation: 'CREATE', resource, namespace: place, object: given, request: {} } as const;
    return hasPolicyFor({ ...attributes, old: undefined, storage: this.#storage });
  }
}
