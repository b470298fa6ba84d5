/** One request on its way to the store: what the stages know of it, and hand on to each other. */

import { dropCascading, type Particulars, toIssue } from '../core/findings.js';
import type { IssueCode } from '../core/issue.js';
import type { Where } from '../core/report.js';
import type { Run } from '../core/run.js';
import { guarded } from '../core/unknown.js';
import type { Fields } from '../core/values.js';
import type { RequestContext } from '../model/strategy.js';
import { type Decoder, decoderFor, type GatedField } from './decoder.js';
import type { Author, ManagerEntry } from './managed-fields/managers.js';
import { type Cause, DEFAULT_MANAGER, type Reason, type Request, type Success } from './request.js';
import type { Resource } from './resource.js';
import type { Storage } from './storage.js';
import type { Address, Stored, StoreItem } from './store.js';

export interface WriteRequest extends Request {
  /** The object is said to be in the cluster already, so admission cannot keep it out. */
  isSeed?: boolean;
}

/** Before this release an entry of `managedFields` has no `subresource`. */
const MANAGERS_NAME_SUBRESOURCES = 22;

export class Write {
  readonly storage: Storage;
  readonly request: WriteRequest;
  readonly resource: Resource;
  /** Collects the issues and the warnings. */
  readonly run: Run;
  readonly decoder: Decoder;
  readonly strategy: ReturnType<Resource['updateStrategy']>;
  readonly context: RequestContext;
  readonly author: Author;
  /** Empty for a resource that has none. */
  readonly namespace: string;
  /** What is updated or deleted, in the version of the request. */
  readonly old: StoreItem | undefined;
  readonly operation: 'CREATE' | 'UPDATE' | 'DELETE';

  /** The whole object that the request amounts to, as the client wrote it. It is never edited. */
  sent: Fields = {};
  /** The cluster's own copy, which the stages edit. */
  object!: Stored;
  managedFields: readonly ManagerEntry[] = [];
  /** The fields of `object` that are behind a feature gate that is off. */
  readonly gated: GatedField[] = [];
  /** The paths of the unknown fields that decoding has dropped, as JSON. */
  readonly droppedFields = new Set<string>();
  cause: Cause | undefined;
  outcome: Omit<Success, 'ok' | 'warnings'> | undefined;

  constructor(storage: Storage, resource: Resource, request: WriteRequest, run: Run) {
    const { verb, subresource, user, fieldManager: manager = DEFAULT_MANAGER } = request;
    const address = resource.addressOf(request.namespace, request.name);
    const stored = verb === 'create' ? undefined : storage.store.get(address);
    const now = timeNow();
    this.storage = storage;
    this.request = request;
    this.resource = resource;
    this.run = run;
    this.decoder = decoderFor(run.target);
    this.strategy = resource.updateStrategy(subresource);
    this.namespace = address[1];
    this.old = stored && storage.convert(stored, resource, run);
    if (stored && !this.old) this.cause = { reason: 'InternalError' };
    if (storage.hasUnknowns) run.unknowns++;
    this.operation = verb === 'delete' ? 'DELETE' : stored ? 'UPDATE' : 'CREATE';
    this.context = {
      now,
      user,
      minor: run.minor,
      enabled: (gate) => run.target.enabled(gate),
      isAllocated: (name) => (storage.store.holderOf(name) ?? stored) !== stored,
    };
    const resetFields = this.strategy.resetFields.map((path) => path.split('.'));
    this.author = {
      manager,
      subresource: run.minor >= MANAGERS_NAME_SUBRESOURCES ? subresource : undefined,
      view: resource.view,
      apiVersion: resource.apiVersion,
      time: now,
      resetFields,
    };
  }

  get address(): Address {
    return [this.resource.key, this.namespace, this.object.metadata.name];
  }

  /** Whether an object that the store lacks may exist all the same, so that its absence is no ground for a refusal. */
  get isPartial(): boolean {
    return this.storage.isPartial || !!this.request.isSeed;
  }

  /** A dump may hold what an older server accepted. A CRD is not trusted, since its schema gets compiled. */
  get isTrusted(): boolean {
    return !!this.request.isSeed && this.storage.isPartial && this.resource.kind !== 'CustomResourceDefinition';
  }

  get isRefused(): boolean {
    const { faults } = this.run;
    const { ignores } = this.request;
    return faults.length > 0 && (!ignores || !dropCascading(faults).every((fault) => ignores(toIssue(fault))));
  }

  /** Refuses the write for another reason than its stage's usual one. */
  refuse(reason: Reason, where: Where, code: IssueCode, message: string, details?: Particulars): undefined {
    this.cause ??= { reason };
    this.run.refuse(where, code, message, details);
  }

  /** Runs a plugin, or a part of a strategy, as far as it gets without reading an unknown value. */
  apply(step: (write: Write) => void): void {
    const { object, old, storage, run } = this;
    if (run.unknowns === 0) return step(this);
    Object.assign(this, {
      object: guarded(object),
      old: old && { ...old, object: guarded(old.object) },
      storage: storage.guarded(),
    });
    run.apply(() => step(this), object);
    Object.assign(this, { object, old, storage });
  }

  /** Runs a part of the write. A refusal that has named no reason gets this one. */
  refusingAs(reason: Reason, step: (write: Write) => void): void {
    if (this.isRefused) return;
    step(this);
    if (this.isRefused) this.cause ??= { reason };
  }
}

export const timeNow = (): string => `${new Date().toISOString().slice(0, -'.000Z'.length)}Z`;
