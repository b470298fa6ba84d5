/** The cluster as the appliers use it. */
/* oxlint-disable no-restricted-imports */
import { isCrd } from '../api/custom-resource/definitions.js';
import { decoderFor } from '../cluster/decoder.js';
import type { Served } from '../cluster/kinds.js';
import type { Entry } from '../cluster/managers.js';
import { placesOf } from '../cluster/places.js';
import { bindingsFor } from '../cluster/policies.js';
import { keepLive } from '../cluster/seeds.js';
import { isStored, State } from '../cluster/state.js';
import { type Stored, withEntries } from '../cluster/store.js';
import * as verbs from '../cluster/verbs.js';
import type { Outcome, Write } from '../cluster/write.js';
import type { Cel } from '../core/cel.js';
import type { Result } from '../core/issue.js';
import { checkServed, type TypeMeta } from '../core/kind-facts.js';
import { Run } from '../core/run.js';
import type { Target } from '../core/target.js';
import type { Fields } from '../core/values.js';
import { migrate } from '../migrate/index.js';
import type { CustomKind } from '../model/crd.js';
import type { View } from '../model/node.js';

export { type FieldSet, union } from '../cluster/field-sets.js';
export { LAST_APPLIED } from '../cluster/last-applied.js';
export type ManagerEntry = Entry;
export const fieldsOf = placesOf;

export interface Resource {
  key: string;
  namespaced: boolean;
  view: View;
  served: Served;
}

export interface Request {
  verb: 'create' | 'update' | 'patch' | 'apply';
  resource: Resource;
  namespace?: string | undefined;
  name?: string | undefined;
  body?: unknown;
  patchType?: 'strategic' | 'merge';
  fieldManager?: string;
  force?: boolean;
  dryRun?: boolean;
  fieldValidation?: 'Warn';
}

export class ApiServer {
  readonly #state: State;
  readonly registry = {
    register: (customs: CustomKind[]): void => this.#state.kinds.serve(customs),
    find: (type: Partial<TypeMeta>): Resource | undefined => {
      const served = this.#state.kinds.find(type);
      if (!served || !isStored(served)) return undefined;
      return { key: served.resource, namespaced: !!served.facts.namespaced, view: served.view, served };
    },
    isServed: ({ served }: Resource): boolean => checkServed(new Run(this.#state.target), served.known.facts),
  };

  constructor({ target, cel, partial }: { target: Target; cel: () => Cel; partial: boolean }) {
    this.#state = new State(target, cel, !partial);
  }

  write({ resource, namespace, name, ...request }: Request): Result<unknown> {
    const { apiVersion, kind } = resource.served.facts;
    const settings = { fieldManager: request.fieldManager ?? 'kubeshape', dryRun: true, subresource: undefined };
    return this.#state.write({ apiVersion, kind, metadata: { namespace, name } }, settings, (write) =>
      run(write, request),
    );
  }

  seed(object: unknown, { verb = 'apply', fieldManager = 'kubeshape' }: Partial<Request> = {}): Result<unknown> {
    const [state, given] = [this.#state, object as Stored];
    const served = state.kinds.find(given)!;
    const kept = (whole: Stored): Result<unknown> => {
      const result = keepLive(state, served, whole);
      const held = state.store.get([
        served.resource,
        served.facts.namespaced ? given.metadata.namespace! : '',
        given.metadata.name,
      ]);
      return result.ok ? { ...result, value: withEntries(held!) } : result;
    };
    if (given.metadata.uid ?? given.metadata.resourceVersion) return kept(given);
    const { minor } = state.target;
    const migrated = minor >= (served.facts.removed ?? Infinity) && migrate(given, { kubernetes: `1.${minor}` });
    const body = migrated && migrated.ok ? migrated.value : given;
    const settings = { fieldManager, dryRun: false, subresource: undefined, isSeed: true };
    const result = state.write(body, settings, (write) => run(write, { verb, body }));
    if (result.ok || isCrd(given)) return result;
    const operation = verb === 'apply' ? 'Apply' : 'Update';
    const entry = { manager: fieldManager, operation, apiVersion: given.apiVersion, fieldsType: 'FieldsV1' };
    const managedFields = [{ ...entry, fieldsV1: placesOf(given, served.view) }];
    return kept({ ...given, metadata: { ...given.metadata, managedFields } } as Stored);
  }

  evict({ key, namespaced }: Resource, namespace: string | undefined, name: string): void {
    this.#state.store.set([key, (namespaced && namespace) || '', name]);
  }

  get({ key, namespaced, served }: Resource, namespace: string | undefined, name: string): unknown {
    const held = this.#state.store.get([key, (namespaced && namespace) || '', name]);
    const converted = held && this.#state.inVersion(held, served, new Run(this.#state.target));
    return converted && withEntries(converted);
  }

  withDefaults({ served }: Resource, object: Fields): Fields {
    return decoderFor(this.#state.target).decode(object, served.node);
  }

  hasPolicyFor(object: TypeMeta): boolean {
    const served = this.#state.kinds.find(object)!;
    const request = {
      operation: 'CREATE',
      served,
      object: object as Stored,
      old: undefined,
      subresource: undefined,
      dryRun: true,
    } as const;
    return !bindingsFor(request, this.#state).next().done;
  }
}

function run(write: Write, { verb, body, force, patchType }: Omit<Request, 'resource'>): Outcome | undefined {
  if (verb === 'apply') return verbs.apply(write, body, !!force);
  if (verb === 'patch') return verbs.patch(write, body, patchType!);
  return (verb === 'create' ? verbs.create : verbs.replace)(write, body);
}
