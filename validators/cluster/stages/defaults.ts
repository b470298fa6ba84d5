/** Fills in the defaults. The client owns those along with what it sent, unless it applied the object. */
import type { Fields } from '../../core/values.js';
import { obstacleInOtherVersion } from '../managed-fields/custom-versions.js';
import { untrackablePath } from '../managed-fields/fields.js';
import { afterUpdate, areReadable, type ManagerEntry } from '../managed-fields/managers.js';
import { hasScaleManager, withoutZeroReplicas } from '../scale.js';
import type { Write } from '../write.js';

export function setDefaults(write: Write): void {
  const { request, resource, object } = write;
  if (request.verb === 'delete') return;
  write.decoder.setDefaults(object, resource.node);
  if (request.verb === 'apply') return;
  // Where a server cannot track the fields of an update, it forgets all their managers.
  const managers = write.old?.managedFields ?? [];
  if (
    untrackablePath(object, resource.node) ??
    obstacleInOtherVersion(object, managers, resource, write.storage.registry)
  )
    write.managedFields = [];
  else write.managedFields = write.old ? managersAfterUpdate(write) : managersAfterCreate(write);
}

function managersAfterCreate({ object, managedFields: stated, decoder, resource, author }: Write): ManagerEntry[] {
  const { deletionTimestamp: _, deletionGracePeriodSeconds: _grace, ...metadata } = object.metadata;
  return afterUpdate(areReadable(stated) ? stated : [], { ...object, metadata }, decoder.empty(resource.node), author);
}

function managersAfterUpdate(write: Write): ManagerEntry[] {
  const { object, old, sent, managedFields: stated, request, resource, author } = write;
  // A client resets the entries with an empty list, or with one empty entry.
  const given = (sent['metadata'] as Fields)['managedFields'];
  const isReset = Array.isArray(given) && (given.length === 0 || JSON.stringify(stated) === '[{}]');
  const fromClient = isReset ? [] : stated.length > 0 && areReadable(stated) && stated;
  const known = (!request.subresource && fromClient) || old!.managedFields;
  // An object that has no entries goes on without, and so does its Scale.
  if (request.subresource !== 'scale') return known.length > 0 ? afterUpdate(known, object, old!.object, author) : [];
  if (!hasScaleManager(known, resource)) return [...known];
  return afterUpdate(known, withoutZeroReplicas(object, resource), withoutZeroReplicas(old!.object, resource), author);
}
