/** `kubeshape/cluster`: objects in memory, and the API server's write path over them. */
import { unmatchedKey } from '../api/meta/selectors.js';
import { toIssue } from '../core/findings.js';
import { UsageError, ValidationError } from '../core/issue.js';
import { Run } from '../core/run.js';
import { targetOf } from '../core/target.js';
import { type Fields, isObject } from '../core/values.js';
import { either, show, typeOf } from '../core/wording.js';
import { celOnNeed } from '../crd/cel-loader.js';
import type { Served } from './kinds.js';
import { parseSelector } from './label-selectors.js';
import { PATCHERS } from './patches.js';
import { DEFAULT_MANAGER, inSeedingOrder, seed } from './seeds.js';
import { addressOf, State } from './state.js';
import { withEntries } from './store.js';
import type { Cluster, ClusterOptions, UpdateOptions } from './types.js';
import * as verbs from './verbs.js';
import type { WriteSettings } from './write.js';

export type * from './types.js';

/**
 * A cluster with no HTTP, no watch and no controllers. A namespace that it does not hold is assumed to exist. Rejects
 * with a `ValidationError` for one of `objects` that it could not hold. `Custom` are the output types of custom kinds.
 */
export async function createCluster<Custom = never>(options: ClusterOptions = {}): Promise<Cluster<Custom>> {
  const state = new State(targetOf(options), await celOnNeed());
  const { objects = [] } = options;
  if (typeof objects !== 'object' || !objects?.[Symbol.iterator]) {
    throw new UsageError(`"objects" must be a list of Kubernetes objects, not ${typeOf(objects)}`);
  }
  for (const object of inSeedingOrder(objects)) {
    const result = seed(state, object);
    if (!result.ok) throw new ValidationError(subjectOf(object), result.issues);
  }
  return clusterOf(state) as Cluster<Custom>;
}

function subjectOf(object: unknown): string {
  const { kind, metadata } = isObject(object) ? object : ({} as Fields);
  const name = isObject(metadata) && metadata['name'] ? ` ${show(metadata['name'])}` : '';
  return `${typeof kind === 'string' ? kind : 'object'}${name}`;
}

type Untyped = { [Verb in keyof Cluster]: (...given: Parameters<Cluster[Verb]>) => unknown };

function clusterOf(state: State): Untyped {
  return {
    create: (object, options) =>
      state.write(object, { ...settingsOf(options), subresource: undefined }, (write) => verbs.create(write, object)),
    replace: (object, options) => state.write(object, settingsOf(options), (write) => verbs.replace(write, object)),
    apply: (patch, options) =>
      state.write(patch, settingsOf(options), (write) => verbs.apply(write, patch, !!options?.force)),
    patch(ref, body, options) {
      const type = options?.type ?? 'strategic';
      if (!Object.hasOwn(PATCHERS, type)) {
        throw new UsageError(`"type" must be ${either(Object.keys(PATCHERS), show)}, not ${show(type)}`);
      }
      return state.write(ref, settingsOf(options), (write) => verbs.patch(write, body, type));
    },
    delete: (ref, options) =>
      state.write(ref, settingsOf(options), (write) => verbs.remove(write, options?.gracePeriodSeconds)),
    get(ref) {
      const served = kindOf(state, ref);
      const held = state.store.get(addressOf(served, { ...ref }));
      return held && withEntries(state.read(held, served));
    },
    list(query) {
      const served = kindOf(state, query);
      const { namespace, labelSelector = {} } = query;
      const selector = typeof labelSelector === 'string' ? parseSelector(labelSelector) : labelSelector;
      return state.store
        .all(served.resource)
        .filter(({ object: { metadata } }) => !namespace || (metadata.namespace ?? namespace) === namespace)
        .filter(({ object }) => unmatchedKey(selector, object.metadata.labels) === undefined)
        .map((held) => withEntries(state.read(held, served)));
    },
  };
}

function settingsOf({ fieldManager = DEFAULT_MANAGER, dryRun, subresource }: UpdateOptions = {}): WriteSettings {
  if (typeof fieldManager !== 'string' || !/^[^\p{C}]{1,128}$/u.test(fieldManager)) {
    throw new UsageError(`"fieldManager" must be 1 to 128 printable characters, not ${show(fieldManager)}`);
  }
  if (subresource !== undefined && subresource !== 'status') {
    throw new UsageError(`"subresource" can only be "status", not ${show(subresource)}`);
  }
  return { fieldManager, dryRun: !!dryRun, subresource };
}

/** A read has no result to carry an issue, and an empty answer would hide a misspelt kind. */
function kindOf(state: State, type: unknown): Served {
  const run = new Run(state.target);
  const served = state.kinds.of(isObject(type) ? type : {}, run);
  if (served) return served;
  const { field, message } = toIssue(run.faults[0]!);
  throw new UsageError(`${field}: ${message}`);
}
