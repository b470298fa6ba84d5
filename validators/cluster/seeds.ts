/** The objects that a cluster holds from the start: its own, and those that it is given. */
import type { Result } from '../core/issue.js';
import { judge } from '../core/judge.js';
import { Run } from '../core/run.js';
import type { Target } from '../core/target.js';
import { deepCopy, type Fields, isObject } from '../core/values.js';
import { migrate } from '../migrate/index.js';
import { decoderFor, type GatedField } from './decoder.js';
import { areReadable, type ManagerEntry } from './managed-fields/managers.js';
import { CRDS } from './registry.js';
import type { Resource } from './resource.js';
import type { Storage } from './storage.js';
import { type Stored, withManagedFields } from './store.js';
import { timeNow } from './write.js';

/** CRDs add kinds, and admission looks up the others while it writes an object. */
const SEEDED_FIRST = [
  'CustomResourceDefinition',
  'Namespace',
  'ServiceAccount',
  'LimitRange',
  'IngressClass',
  'PriorityClass',
  'RuntimeClass',
  'StorageClass',
];

/** The objects, and the items of the Lists among them, with those first that the others depend on. */
export function inSeedingOrder(objects: Iterable<unknown>): unknown[] {
  const rank = (object: unknown): number => {
    const position = isObject(object) ? SEEDED_FIRST.indexOf(object['kind'] as string) : -1;
    return position < 0 ? SEEDED_FIRST.length : position;
  };
  return [...objects].flatMap(itemsOf).sort((a, b) => rank(a) - rank(b));
}

/** The items of a typed List need not say what they are. */
function itemsOf(value: unknown): unknown[] {
  if (!isObject(value) || !Array.isArray(value['items']) || !String(value['kind']).endsWith('List')) return [value];
  const kind = String(value['kind']).slice(0, -'List'.length);
  return value['items'].map((item: unknown) =>
    kind && isObject(item) ? { apiVersion: value['apiVersion'], kind, ...item } : item,
  );
}

/** Only a server gives an object these. */
export const isLive = ({ metadata }: Fields): boolean =>
  isObject(metadata) && !!(metadata['uid'] || metadata['resourceVersion']);

/** A manifest in a version that the release still serves, if it can be moved to one. */
export function upToDate(manifest: unknown, resource: Resource | undefined, { minor }: Target): unknown {
  if (minor < (resource?.known.facts.removed ?? Infinity)) return manifest;
  const migrated = migrate(manifest as Stored, { kubernetes: `1.${minor}` });
  return migrated.ok ? migrated.value : manifest;
}

/** The fields without which an object cannot be stored, or a CRD cannot be served. */
function missingFrom(live: Stored, resource: Resource): string[][] {
  const paths = [['metadata', 'name']];
  if (resource.key === CRDS.key) paths.push(['spec', 'group'], ['spec', 'names', 'kind']);
  if (resource === CRDS) paths.push(['spec', 'versions', '0', 'name']);
  return paths.filter((path) => !path.reduce<unknown>((value, key) => (value as Fields | null)?.[key], live));
}

/** Stores a live object as it is. It may break rules that came after it, or have fields that we do not know. */
export function restore({ store, target }: Storage, resource: Resource, live: Stored): Result<unknown> {
  const address = resource.addressOf(live.metadata.namespace, live.metadata.name);
  const made = { uid: crypto.randomUUID(), creationTimestamp: timeNow(), resourceVersion: String(store.revision + 1) };
  const metadata = { ...made, ...live.metadata, ...(resource.namespaced && { namespace: address[1] }) };
  const { apiVersion, kind } = live;
  const run = Object.assign(new Run(target), { secret: kind === 'Secret', leniency: 'overlook', judging: false });
  // A custom resource stays stored whatever becomes of its CRD's schema.
  const checked = resource.isCustom ? { apiVersion, kind, metadata } : { ...live, metadata };
  for (const path of missingFrom(live, resource)) run.report('decode', path, 'required', 'is required');
  const result = judge(run, resource.known.check('output'), checked);
  if (!result.ok) return result;

  const { managedFields = [], ...rest } = deepCopy(metadata) as Stored['metadata'] & { managedFields?: ManagerEntry[] };
  const object = deepCopy({ ...live, metadata: rest });
  const gated: GatedField[] = [];
  const decoded = decoderFor(target).withDefaults<Stored>(object, resource.node, gated);
  store.skipTo(Number(metadata.resourceVersion) - 1);
  const item = {
    object,
    managedFields: areReadable(managedFields) ? managedFields : [],
    allocations: (resource.strategy.allocations?.(decoded) ?? []).map(([name]) => name),
    gates: [...new Set(gated.map(({ gate }) => gate))],
  };
  store.put(address, item);
  return { ...result, value: withManagedFields(item) };
}
