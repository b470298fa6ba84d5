/** The five ways to write. Each makes a candidate of what it is sent, and notes who owns its fields. */

import { json } from '../checks/collections.js';
import type { Fields } from '../core/values.js';
import { show } from '../core/wording.js';
import type { FieldSet } from './field-sets.js';
import { handedOver, withLastApplied } from './last-applied.js';
import { afterApply, afterUpdate, areReadable, type Entry } from './managers.js';
import { refuseNulls } from './nulls.js';
import { PATCHERS } from './patches.js';
import { unownable } from './places.js';
import { type Stored, withEntries } from './store.js';
import type { Candidate, Outcome, Write } from './write.js';

export function create(write: Write, body: unknown): Outcome | undefined {
  if (!write.mayCreate(body)) return undefined;
  const candidate = write.decode(body);
  const { run, settings, old } = write;
  if (old) run.refuse(['metadata', 'name'], 'conflict', `is taken by another ${old.object.kind}; apply or replace it`);
  if (candidate.object.metadata.resourceVersion && !settings.dryRun) {
    run.forbidden(['metadata', 'resourceVersion'], 'cannot be set on an object that is to be created');
  }
  return write.isRefused ? undefined : insertOwned(write, candidate);
}

function insertOwned(write: Write, candidate: Candidate): Outcome | undefined {
  const { object, entries } = candidate;
  const { deletionTimestamp: _, deletionGracePeriodSeconds: _grace, ...metadata } = object.metadata;
  const stated = areReadable(entries) ? entries : [];
  return write.insert({
    ...candidate,
    entries: unownable(object, write.served.node)
      ? []
      : afterUpdate(stated, { ...object, metadata }, blank(write), write.author),
  });
}

const blank = ({ decoder, served }: Write): Fields => decoder.empty(served.node);

export function replace(write: Write, body: unknown): Outcome | undefined {
  const { old, served, settings } = write;
  if (!old && served.strategy.createsOnUpdate && !settings.subresource) {
    return write.mayCreate(body) ? insertOwned(write, write.decode(body)) : undefined;
  }
  return exists(write) ? replaceWith(write, body) : undefined;
}

function replaceWith(write: Write, body: unknown): Outcome | undefined {
  if (!write.canDecode(body)) return undefined;
  const candidate = write.decode(body);
  const { object, entries: stated } = candidate;
  const old = write.old!;
  if (write.served.strategy.needsVersion && !object.metadata.resourceVersion) {
    write.run.required(['metadata', 'resourceVersion'], `to replace a ${object.kind}; take it from the stored object`);
  }
  if (!isMeant(write, object)) return undefined;
  // A client resets the entries with an empty list, or with one empty entry. An object with none goes on without.
  const given = (body['metadata'] as Fields)['managedFields'];
  const isReset = Array.isArray(given) && (given.length === 0 || JSON.stringify(stated) === '[{}]');
  const fromClient: readonly Entry[] | false = isReset ? [] : stated.length > 0 && areReadable(stated) && stated;
  const known = (!write.settings.subresource && fromClient) || old.entries;
  const isTracked = known.length > 0 && !unownable(object, write.served.node);
  const entries = isTracked ? afterUpdate(known, object, old.object, write.author) : [];
  return write.update({ ...candidate, entries });
}

export function apply(write: Write, patch: unknown, force: boolean): Outcome | undefined {
  const { run, old, author } = write;
  if (write.settings.subresource && !exists(write)) return undefined;
  if ((!old && !write.mayCreate(patch)) || !write.canDecode(patch, true)) return undefined;
  const { name, uid, managedFields } = (patch['metadata'] ?? {}) as Fields;
  if (!name) run.required(['metadata', 'name'], 'in an apply patch');
  if (managedFields) run.forbidden(['metadata', 'managedFields'], 'cannot be set in an apply patch');
  if (uid && !old) run.refuse(['metadata', 'uid'], 'conflict', 'names an object that does not exist; leave it out');

  const live = old?.object ?? blank(write);
  const set = unownable(patch, write.served.node) ?? unownable(live, write.served.node);
  if (set) run.invalid(set, 'is a set of objects, with which a server refuses every apply; use a merge patch');
  const known =
    old?.entries.length === 0
      ? afterUpdate([], live, blank(write), { ...author, manager: 'before-first-apply' })
      : (old?.entries ?? []);
  const mayTake = (places: FieldSet): FieldSet | undefined => (force ? places : handedOver(live, author));
  const applied = afterApply(known, patch, live, author, mayTake, run);
  const written = Object.entries(patch).filter(([key]) => !author.ignored.some(([ignored]) => ignored === key));
  if (author.view.custom) refuseNulls(Object.fromEntries(written), applied.object, author.view, run);
  if (write.isRefused) return undefined;
  const candidate = {
    ...write.decode(withLastApplied(applied.object, patch, author)),
    entries: applied.entries,
  };
  if (!old) return write.insert(candidate);
  return isMeant(write, candidate.object) ? write.update(candidate) : undefined;
}

export function patch(write: Write, body: unknown, type: keyof typeof PATCHERS): Outcome | undefined {
  if (!exists(write) || (json.call(write.run, body) === undefined && write.isRefused)) return undefined;
  const patched = PATCHERS[type](withEntries(write.old!), body, write.served.view, write.run);
  return write.isRefused ? undefined : replaceWith(write, patched);
}

export function remove(write: Write, grace: number | undefined): Outcome | undefined {
  return exists(write) ? write.remove(grace) : undefined;
}

function exists({ old, run, served }: Write): boolean {
  if (!old && run.faults.length === 0) {
    run.refuse(['metadata', 'name'], 'not-found', `the cluster holds no such ${served.facts.kind}`);
  }
  return !!old;
}

/** Whether an object is meant for the stored one, as that is now. */
function isMeant({ old, run }: Write, { apiVersion, kind, metadata: given }: Stored): boolean {
  const { object } = old!;
  if (apiVersion && apiVersion !== object.apiVersion) run.refuse('apiVersion', 'immutable', 'cannot be patched');
  if (kind && kind !== object.kind) run.refuse('kind', 'immutable', 'cannot be patched');
  for (const field of ['name', 'namespace'] as const) {
    if (given[field] !== object.metadata[field]) {
      run.refuse(['metadata', field], 'immutable', 'cannot be changed; create another object, and delete this one');
    }
  }
  const { uid, resourceVersion } = object.metadata;
  if ((given.uid ?? uid) !== uid) {
    run.refuse(['metadata', 'uid'], 'conflict', `is that of another object; the stored one has ${show(uid)}`);
  }
  // To the server, version 0 is no version.
  if (![undefined, '0', resourceVersion].includes(given.resourceVersion)) {
    const message = `is stale: the stored object is at ${show(resourceVersion)}; read it again, and retry`;
    run.refuse(['metadata', 'resourceVersion'], 'conflict', message);
  }
  return run.faults.length === 0;
}
