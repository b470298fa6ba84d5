/** All that a cluster knows, and the one way in which it changes. */
import { convert } from '../api/conversions.js';
import type { Cel } from '../core/cel.js';
import { toIssue } from '../core/findings.js';
import { type Result, ValidationError } from '../core/issue.js';
import { judge } from '../core/judge.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { Run } from '../core/run.js';
import type { Target } from '../core/target.js';
import { type Fields, isObject } from '../core/values.js';
import { typeOf } from '../core/wording.js';
import { decoderFor } from './decoder.js';
import { Kinds, type Served } from './kinds.js';
import { type Address, type Held, Store, type Stored, withEntries } from './store.js';
import { type Outcome, Write, type WriteSettings } from './write.js';

export class State {
  readonly target: Target;
  readonly cel: () => Cel;
  readonly kinds: Kinds;
  readonly store = new Store();
  /** It holds all that the cluster has, so what it lacks does not exist. */
  readonly isComplete: boolean;

  constructor(target: Target, cel: () => Cel, isComplete = true) {
    this.isComplete = isComplete;
    this.target = target;
    this.cel = cel;
    this.kinds = new Kinds(cel);
  }

  /** Judges a write to the object that `ref` names. Nothing changes until it has passed, and then only without `dryRun`. */
  write(ref: unknown, settings: WriteSettings, verb: (write: Write) => Outcome | undefined): Result<Stored> {
    const served = isObject(ref) ? this.kinds.find(ref) : undefined;
    const held = served && this.store.get(addressOf(served, ref as Fields));
    const run = new Run((held?.gates ?? []).reduce((target, gate) => target.with(gate), this.target));
    run.cel = this.cel;
    run.secret = served?.facts.kind === 'Secret';
    const attempt = (at: Run): Outcome | undefined => {
      if (!isObject(ref)) at.refuse([], 'type', `must be an object, not ${typeOf(ref)}`);
      if (!isObject(ref) || !this.kinds.of(ref, at) || !takesWrites(served!, settings, at)) return undefined;
      const outcome = verb(new Write(this, served!, held, settings, at));
      // The outcome is no cleaned value, so nothing is put back into it or taken out.
      at.withheld = at.untyped = undefined;
      return outcome;
    };
    const result = judge<Outcome>(
      run,
      function () {
        return attempt(this);
      },
      ref,
    );
    if (!result.ok) return result;
    if (!settings.dryRun) this.keep(served!, result.value);
    return { ...result, value: withEntries(result.value.held) };
  }

  keep(served: Served, { held, isGone }: Outcome): void {
    const { object } = held;
    const address = addressOf(served, object);
    const isNew = this.store.get(address) !== held;
    this.store.set(address, isGone ? undefined : held);
    if (served.facts.kind !== 'CustomResourceDefinition' || served.view.custom) return;
    if (!isGone) return isNew ? this.kinds.define(object) : undefined;
    this.kinds.forget(object.metadata.name);
    this.store.clear(object.metadata.name);
  }

  /** An object as one version of its kind has it, decoded. What a conversion loses is no news to a reader. */
  inVersion(held: Held, served: Served, run: Run): Held | undefined {
    if (held.decodedAs === served) return held;
    const { apiVersion } = served.facts;
    const remarks = { warn: () => {}, refuse: run.refuse.bind(run) };
    const converted = served.view.custom ? { ...held.object, apiVersion } : convert(held.object, apiVersion, remarks);
    const object = run.faults.length === 0 && decoderFor(run.target).decode<Stored>(converted, served.node);
    return object ? { ...held, object, decodedAs: served } : undefined;
  }

  /** A live object that has not been written since is read as it came. */
  read(held: Held, served: Served): Held {
    if (!held.decodedAs && held.object.apiVersion === served.facts.apiVersion) return held;
    const run = new Run(this.target);
    const found = this.inVersion(held, served, run);
    if (found) return found;
    throw new ValidationError(`${held.object.apiVersion} ${held.object.kind}`, run.faults.map(toIssue));
  }

  /** One stored object, to be read and not changed. */
  find(type: TypeMeta, namespace: string, name: string): Stored | undefined {
    const served = this.kinds.find(type);
    const held = served && this.store.get([served.resource, namespace, name]);
    return held && this.read(held, served).object;
  }

  /** The Namespace of an object that has one. One that is not held is taken to exist, with nothing but its name. */
  namespaceOf({ metadata: { namespace: name } }: Stored): Stored | undefined {
    if (!name) return undefined;
    const type = { apiVersion: 'v1', kind: 'Namespace' };
    return (
      this.find(type, '', name) ?? {
        ...type,
        metadata: { name, labels: { 'kubernetes.io/metadata.name': name } },
        spec: {},
        status: { phase: 'Active' },
      }
    );
  }

  /** The stored objects of a kind, to be read and not changed. */
  all(type: TypeMeta): Stored[] {
    const served = this.kinds.find(type);
    return served ? this.store.all(served.resource).map((held) => this.read(held, served).object) : [];
  }
}

export function addressOf({ resource, facts }: Served, { metadata }: Fields): Address {
  const { namespace, name } = isObject(metadata) ? metadata : ({} as Fields);
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  return [resource, facts.namespaced ? text(namespace) || 'default' : '', text(name)];
}

/** Whether a kind is stored. Reviews are only answered, and a List is only ever a reply. */
export const isStored = ({ facts }: Served): boolean => facts.namespaced !== undefined && !!facts.name;

function takesWrites(served: Served, { subresource }: WriteSettings, run: Run): boolean {
  const { kind, hasStatus } = served.facts;
  if (!isStored(served)) run.refuse('kind', 'invalid', `a cluster stores no ${kind}`);
  else if (subresource && !hasStatus) run.refuse('kind', 'not-found', `a ${kind} has no status subresource`);
  return run.faults.length === 0;
}
