/** Makes sure that the object has its name and its allocations to itself, and stores or removes it. */
import { equal } from '../../core/values.js';
import type { Allocation } from '../../model/strategy.js';
import { isFinalized } from '../deletion.js';
import type { ManagerEntry } from '../managed-fields/managers.js';
import { scaleOf } from '../scale.js';
import { atRevision, type Stored, type StoreItem, withManagedFields } from '../store.js';
import type { Write } from '../write.js';

export function store(write: Write): void {
  const { object, managedFields, old, resource, request, storage, address, run } = write;
  let allocations: Allocation[] = [];
  write.apply((known) => (allocations = resource.strategy.allocations?.(known.object) ?? []));
  if (!write.isTrusted) allocationsAreFree(write, allocations);
  if (!old && !write.isRefused) nameIsFree(write);
  // Even an issue that the request ignores keeps the object out.
  if (run.faults.length > 0) return;

  if (!old) delete object.metadata.resourceVersion;
  const names = allocations.map(([name]) => name);
  const size = run.characters || (old?.size ?? 0);
  const written = { object, managedFields, decodedAs: resource, size, allocations: names, gates: old?.gates };
  const item = storage.inStorageVersion(written, resource);
  const isChange = !old || differs(write, item);
  const stored = isChange && !request.dryRun ? atRevision(item, storage.store.revision + 1) : item;
  const deleted = isFinalized(object, resource);
  const shown = !isChange || (deleted && request.verb === 'delete') ? old! : storage.read(stored, resource);
  const value = request.subresource === 'scale' ? scaleOf(shown.object, resource) : withManagedFields(shown);
  write.outcome = { value, created: !old, deleted };
  if (request.dryRun) return;
  storage.hasUnknowns ||= run.unknowns > 0;
  notePlaceholders(write, names);
  if (deleted) storage.store.delete(address);
  else if (isChange) storage.store.put(address, stored);
}

/** An update that changes nothing makes no revision, unless it moves a custom resource to a new storage version. */
function differs({ object, managedFields, old, resource, storage, address }: Write, item: StoreItem): boolean {
  const { apiVersion } = storage.store.get(address)!.object;
  const isMoved = resource.isCustom && apiVersion !== item.object.apiVersion;
  return isMoved || !equal(object, old!.object) || !differOnlyInTime(managedFields, old!.managedFields);
}

function allocationsAreFree({ storage, context, old, run }: Write, allocations: Allocation[]): void {
  for (const [name, where] of allocations) {
    if (!context.isAllocated(name) || old?.allocations?.includes(name) || storage.placeholders.has(name)) continue;
    const { kind, metadata } = storage.store.holderOf(name)!.object;
    run.refuse(where, 'conflict', `the ${name} is taken by the ${kind} ${metadata.namespace}/${metadata.name}`);
  }
}

function nameIsFree(write: Write): void {
  const { object, request, storage, address } = write;
  if (request.verb === 'create' && Number(object.metadata.resourceVersion) && !request.dryRun) {
    const message = 'cannot be set on an object that is to be created';
    write.refuse('InternalError', ['metadata', 'resourceVersion'], 'forbidden', message);
  } else if (storage.store.get(address)) {
    const message = `is taken by another ${object.kind}; apply or replace it`;
    write.refuse('AlreadyExists', ['metadata', 'name'], 'conflict', message);
  }
}

function notePlaceholders({ resource, decoder, sent, old, request, storage }: Write, allocations: string[]): void {
  const fresh = allocations.filter((name) => !old?.allocations?.includes(name));
  for (const name of fresh) storage.placeholders.delete(name);
  if (!request.isSeed || fresh.length === 0) return;
  const asked = resource.strategy.allocations!(decoder.withDefaults<Stored>(sent, resource.node));
  for (const name of fresh) if (!asked.some(([other]) => other === name)) storage.placeholders.add(name);
}

const differOnlyInTime = (entries: readonly ManagerEntry[], old: readonly ManagerEntry[]): boolean =>
  entries.length === old.length &&
  entries.every((entry) => old.some((other) => equal({ ...entry, time: '' }, { ...other, time: '' })));
