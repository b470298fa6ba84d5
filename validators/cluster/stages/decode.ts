/** Works out the whole object that a request amounts to, and reads it as the server does. */
import { json } from '../../checks/collections.js';
import { checkAsKind } from '../../core/judge.js';
import { deepCopy, type Fields, isObject } from '../../core/values.js';
import { show, typeOf } from '../../core/wording.js';
import { obstacleInOtherVersion } from '../managed-fields/custom-versions.js';
import { untrackablePath } from '../managed-fields/fields.js';
import { clientSideFields, withLastApplied } from '../managed-fields/last-applied.js';
import { afterApply, afterUpdate, type ManagerEntry } from '../managed-fields/managers.js';
import { PATCHERS } from '../patches.js';
import { CRDS } from '../registry.js';
import type { Resource } from '../resource.js';
import { hasScaleManager, replicasOf, SCALE, scaleOf, withoutZeroReplicas, withReplicas } from '../scale.js';
import { type Stored, type StoreItem, withManagedFields } from '../store.js';
import type { Write } from '../write.js';
import { pruneBelowOpenObjects, withoutCreationTimestamp } from './custom-apply.js';

export function decode(write: Write): void {
  const { request, resource, old } = write;
  if (!old && !mayCreate(write)) {
    return write.refuse('NotFound', ['metadata', 'name'], 'not-found', `the cluster holds no such ${resource.kind}`);
  }
  if (!old && isCrdTerminating(write)) {
    return write.refuse('Forbidden', 'kind', 'forbidden', 'takes no new objects, since its CRD is being deleted');
  }
  if (request.verb === 'delete') {
    write.object = deepCopy(old!.object);
    write.managedFields = old!.managedFields;
    return;
  }
  const sent = request.subresource === 'scale' ? readScale(write) : readObject(write);
  if (!sent || write.isRefused) return;
  write.sent = sent;
  write.object = write.decoder.decode<Stored>(sent, resource.node, write.gated);
  const { managedFields, namespace = write.namespace, ...metadata } = (write.object.metadata ?? {}) as Fields;
  write.object.metadata = { ...metadata, ...(resource.namespaced && { namespace }) } as Stored['metadata'];
  if (request.verb !== 'apply') write.managedFields = (managedFields ?? []) as ManagerEntry[];
  matchesRequest(write, write.object);
}

const mayCreate = ({ request: { verb, subresource }, resource }: Write): boolean =>
  !subresource &&
  (verb === 'create' || verb === 'apply' || (verb === 'update' && !!resource.strategy.allowCreateOnUpdate));

const isCrdTerminating = ({ resource, storage }: Write): boolean =>
  resource.isCustom && !!storage.store.get(CRDS.addressOf('', resource.key))?.object.metadata.deletionTimestamp;

function readObject(write: Write): Fields | undefined {
  const { request, resource, old } = write;
  if (request.verb === 'patch') return patched(write, resource, withManagedFields(old!));
  const isCustomApply = resource.isCustom && request.verb === 'apply' && isObject(request.body);
  const body = readable(
    write,
    resource,
    isCustomApply ? withoutCreationTimestamp(request.body as Fields) : request.body,
  );
  return body && request.verb === 'apply' ? applied(write, body) : body;
}

/** A write to `scale` is an update of the object in which only the replicas change. */
function readScale(write: Write): Fields | undefined {
  const { request, resource, run } = write;
  const old = write.old!.object;
  const scale = (
    request.verb === 'patch' ? patched(write, SCALE, scaleOf(old, resource)) : readable(write, SCALE, request.body)
  ) as (Stored & { spec?: { replicas?: number } }) | undefined;
  if (!scale) return undefined;
  const { name, namespace, uid, resourceVersion } = scale.metadata ?? {};
  const { replicas } = scale.spec ?? {};
  write.refusingAs('Invalid', () => run.range(['spec', 'replicas'], replicas ?? 0, 0));
  const identity = { name: name!, namespace, uid, resourceVersion } as Stored['metadata'];
  if (request.verb !== 'apply') {
    return withReplicas({ ...old, metadata: { ...old.metadata, resourceVersion, uid, name } }, replicas ?? 0, resource);
  }
  const patch = { apiVersion: old.apiVersion, kind: old.kind, metadata: deepCopy(identity) };
  const object = applied(write, replicas == null ? patch : withReplicas(patch, replicas, resource));
  // Replicas that the applier gives up become the 0 of a Scale, and not the default of their kind.
  return object && withReplicas(object, replicasOf(object as Stored, resource) ?? 0, resource);
}

/**
 * The body, if it has the fields and the types of its kind. A custom resource has no Go type, so unless it is applied
 * only its keys and its metadata matter here.
 */
function readable(write: Write, { known, isCustom }: Resource, body: unknown): Fields | undefined {
  const { run, request } = write;
  const isApplied = request.verb === 'apply';
  if (!isObject(body)) return run.refuse([], 'type', `must be an object, not ${typeOf(body)}`);
  if (body['kind'] && body['kind'] !== known.facts.kind && request.verb !== 'patch') {
    return void run.oneOf('kind', body['kind'] as string, [known.facts.kind]);
  }
  run.keepsStatus = isApplied;
  run.tolerant = !isApplied && (request.fieldValidation ?? 'Strict') !== 'Strict';
  const warned = run.warnings.length;
  const clean = run.leniently('overlook', known.check('input'), body) as Fields;
  for (const warning of run.warnings.slice(warned)) {
    write.droppedFields.add(JSON.stringify(warning.steps));
    if (run.tolerant && warning.code === 'ignored') warning.code = 'unknown-field';
  }
  if (request.fieldValidation === 'Ignore') run.warnings.length = warned;
  run.keepsStatus = false;
  for (const fault of isCustom && !isApplied ? run.faults.splice(0) : []) {
    if (fault.code === 'unknown-field' || (fault.steps[0] ?? 'metadata') === 'metadata') run.faults.push(fault);
  }
  if (isCustom && isApplied) pruneBelowOpenObjects(write);
  if (!write.isRefused) return run.faults.length > 0 ? clean : body;
  // A server answers an apply patch that does not fit the schema with 500, and the result of another patch with 422.
  write.cause = { reason: isApplied ? 'InternalError' : request.verb === 'patch' ? 'Invalid' : 'BadRequest' };
  // A server stops here. The author of a new object is better served by all of its issues at once.
  if (!write.old) checkAsKind(run, known.check('input'), body, known.facts);
  return undefined;
}

function patched(write: Write, resource: Resource, live: Stored): Fields | undefined {
  const { request, run } = write;
  const { body, patchType = 'strategic' } = request;
  if (patchType === 'strategic' && write.resource.isCustom) {
    const message = 'a custom resource takes no strategic merge patch; use a merge patch, or apply';
    return write.refuse('UnsupportedMediaType', [], 'forbidden', message);
  }
  if (json.call(run, body) === undefined && write.isRefused) return undefined;
  let result: unknown;
  const isOperations = patchType === 'json' && Array.isArray(body);
  write.refusingAs(isOperations ? 'Invalid' : 'BadRequest', () => {
    result = PATCHERS[patchType](live, body, resource.view, run);
  });
  return write.isRefused ? undefined : readable(write, resource, result);
}

/** Server-side apply. It also settles who owns what, since that decides the result. */
function applied(write: Write, patch: Fields): Fields | undefined {
  const { run, old, author, resource, request } = write;
  const { name, uid, managedFields } = (patch['metadata'] ?? {}) as Fields;
  if (!name && !old) write.refuse('BadRequest', ['metadata', 'name'], 'required', 'is required in an apply patch');
  if (Array.isArray(managedFields) && managedFields.every(isObject)) {
    write.refuse('BadRequest', ['metadata', 'managedFields'], 'forbidden', 'cannot be set in an apply patch');
  }
  if (uid && !old) {
    write.refuse('Conflict', ['metadata', 'uid'], 'conflict', 'names an object that does not exist; leave it out');
  }
  const live = old?.object ?? write.decoder.empty(resource.node);
  // The merge says more of an item of the patch that lacks its keys.
  const untrackable =
    (resource.isCustom && untrackablePath(patch, resource.node)) || untrackablePath(live, resource.node);
  if (untrackable) {
    const message = 'has an item that no key identifies, with which a server refuses every apply; use a merge patch';
    write.refuse('InternalError', untrackable, 'invalid', message);
  }
  const managers = old ? managersBeforeApply(write, old) : [];
  const result = afterApply(managers, patch, live, author, request.force || clientSideFields(live, author), run);
  const obstacle = obstacleInOtherVersion(result.object, managers, resource, write.storage.registry);
  if (obstacle) {
    const message = `${obstacle.message}, so a server fails to apply it; use a merge patch, which resets the managers`;
    write.refuse('InternalError', obstacle.steps, 'invalid', message);
  }
  if (write.isRefused) {
    const { conflicts } = result;
    write.cause ??=
      conflicts.length === run.faults.length ? { reason: 'Conflict', conflicts } : { reason: 'InternalError' };
  }
  write.managedFields = result.entries;
  return withLastApplied(result.object, patch, author);
}

/** Where nobody owns anything of what is applied to, which is the object or its Scale, a stand-in owns all of it. */
function managersBeforeApply(write: Write, { object, managedFields }: StoreItem): readonly ManagerEntry[] {
  const { request, resource, decoder } = write;
  const standIn = { ...write.author, manager: 'before-first-apply' };
  if (request.subresource !== 'scale') {
    return managedFields.length > 0 ? managedFields : afterUpdate([], object, decoder.empty(resource.node), standIn);
  }
  if (hasScaleManager(managedFields, resource)) return managedFields;
  return afterUpdate(
    managedFields,
    withoutZeroReplicas(object, resource),
    withReplicas(object, undefined, resource),
    standIn,
  );
}

/** An object cannot become another by a patch, nor be sent to the address of another. */
function matchesRequest({ request, resource, namespace, run }: Write, object: Stored): void {
  const { metadata } = object;
  const remedy = 'create another object, and delete this one';
  for (const field of ['apiVersion', 'kind'] as const) {
    object[field] ||= resource[field];
    if (object[field] !== resource[field]) run.refuse(field, 'immutable', `must stay ${show(resource[field])}`);
  }
  if (request.verb !== 'create' && metadata.name !== request.name) {
    run.refuse(['metadata', 'name'], 'immutable', `must be that of the request, ${show(request.name)}; ${remedy}`);
  }
  if (resource.namespaced && metadata.namespace !== namespace) {
    run.refuse(['metadata', 'namespace'], 'immutable', `must be that of the request, ${show(namespace)}; ${remedy}`);
  }
}
