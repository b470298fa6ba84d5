/** Fills a cluster with what it is said to hold already. */

import { isCrd } from '../api/custom-resource/definitions.js';
import type { Result } from '../core/issue.js';
import { judge } from '../core/judge.js';
import { Run } from '../core/run.js';
import { deepCopy, type Fields, isObject } from '../core/values.js';
import { migrate } from '../migrate/index.js';
import { decoderFor, type Gated } from './decoder.js';
import type { Served } from './kinds.js';
import { areReadable, type Entry } from './managers.js';
import { isStored, type State } from './state.js';
import type { Stored } from './store.js';
import { apply } from './verbs.js';
import { timeNow } from './write.js';

export const DEFAULT_MANAGER = 'kubeshape';

/** The objects, and the items of the Lists among them, with the CRDs first. Items need not say what they are. */
export function inSeedingOrder(objects: Iterable<unknown>): unknown[] {
  const all = [...objects].flatMap((value) => {
    if (!isObject(value) || !Array.isArray(value['items']) || !String(value['kind']).endsWith('List')) return [value];
    const kind = String(value['kind']).slice(0, -'List'.length);
    return value['items'].map((item: unknown) =>
      kind && isObject(item) ? { apiVersion: value['apiVersion'], kind, ...item } : item,
    );
  });
  return [...all.filter(isCrd), ...all.filter((object) => !isCrd(object))];
}

/** Only a server gives an object these. */
const isLive = ({ metadata }: Fields): boolean =>
  isObject(metadata) && !!(metadata['uid'] || metadata['resourceVersion']);

/** A live object is kept as it is. A manifest is applied, in a version that the release still serves. */
export function seed(state: State, object: unknown): Result<unknown> {
  const served = isObject(object) ? state.kinds.find(object) : undefined;
  if (served && isStored(served) && isLive(object as Fields)) return keepLive(state, served, object as Stored);
  const { minor } = state.target;
  const migrated =
    minor >= (served?.facts.removed ?? Infinity) && migrate(object as Stored, { kubernetes: `1.${minor}` });
  const manifest = migrated && migrated.ok ? migrated.value : object;
  const settings = { fieldManager: DEFAULT_MANAGER, dryRun: false, subresource: undefined, isSeed: true };
  return state.write(manifest, settings, (write) => apply(write, manifest, true));
}

export function keepLive(state: State, served: Served, live: Stored): Result<unknown> {
  const made = { uid: crypto.randomUUID(), creationTimestamp: timeNow() };
  const place = served.facts.namespaced && { namespace: 'default' };
  const whole = { ...live, metadata: { ...made, ...place, ...live.metadata } };
  // A stored object may break rules that have come since, or have fields that we do not know.
  const run = Object.assign(new Run(state.target), {
    secret: live.kind === 'Secret',
    leniency: 'overlook',
    judging: false,
  });
  const result = judge(run, served.known.check('output'), served.view.custom ? identityOf(whole) : whole);
  if (!result.ok) return result;

  const { managedFields, ...metadata } = deepCopy(whole.metadata) as Stored['metadata'] & { managedFields?: Entry[] };
  const object = { ...deepCopy(whole), metadata };
  const gated: Gated[] = [];
  const decoded = decoderFor(state.target).decode<Stored>(object, served.node, gated);
  const claims = (served.strategy.claims?.(decoded) ?? []).map(([claim]) => claim);
  const entries = managedFields && areReadable(managedFields) ? managedFields : [];
  const gates = [...new Set(gated.map(([, , gate]) => gate))];
  state.keep(served, { held: { object, entries, claims, gates }, isGone: false });
  return result;
}

/** A custom resource stays stored whatever becomes of its CRD's schema. */
const identityOf = ({ apiVersion, kind, metadata }: Stored): Fields => ({ apiVersion, kind, metadata });
