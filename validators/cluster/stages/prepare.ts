/** Sets what the server alone decides, and what the strategy of the kind adds to that. */
import { dedupOwnerReferences, generatedName, same } from '../../api/meta/updates.js';
import { deepCopy, equal, type Fields } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { viewOf } from '../../model/node.js';
import { fieldOf } from '../../model/walk.js';
import { dropGated } from '../decoder.js';
import { prepareForDelete } from '../deletion.js';
import type { Preconditions } from '../request.js';
import type { Stored } from '../store.js';
import type { Write } from '../write.js';

export function prepare(write: Write): void {
  if (!write.old) return prepareForCreate(write);
  const isDelete = write.operation === 'DELETE';
  meetsPreconditions(write, isDelete ? (write.request.preconditions ?? {}) : write.object.metadata);
  if (!write.isRefused) (isDelete ? prepareForDelete : prepareForUpdate)(write);
}

function meetsPreconditions(write: Write, { uid, resourceVersion }: Preconditions): void {
  const { run, resource, request } = write;
  const stored = write.old!.object.metadata;
  // The uid in a patch is no precondition, but a field that validation finds changed.
  if ((uid ?? stored.uid) !== stored.uid && (request.verb === 'update' || request.verb === 'delete')) {
    run.refuse(['metadata', 'uid'], 'conflict', `is that of another object; the stored one has ${show(stored.uid)}`);
  }
  // In an update, version 0 is no version.
  const version = resourceVersion === '0' && request.verb !== 'delete' ? undefined : resourceVersion;
  if (
    version !== undefined &&
    !/^\d+$/.test(version) &&
    version !== stored.resourceVersion &&
    request.verb !== 'delete'
  ) {
    write.refuse(
      'InternalError',
      ['metadata', 'resourceVersion'],
      'conflict',
      'is no version that the cluster has given out',
    );
  } else if (version !== undefined && version !== stored.resourceVersion) {
    // Clients search a conflict's text for the words "the object has been modified".
    const message = `is stale: the object has been modified, and is at ${show(stored.resourceVersion)}; read it again, and retry`;
    run.refuse(['metadata', 'resourceVersion'], 'conflict', message);
  }
  const mustBeConditional = resource.strategy.allowUnconditionalUpdate === false && request.subresource !== 'scale';
  if (version === undefined && mustBeConditional && request.verb !== 'delete') {
    const message = `is required to replace a ${resource.kind}; take it from the stored object`;
    write.refuse('Invalid', ['metadata', 'resourceVersion'], 'required', message);
  }
}

function prepareForCreate(write: Write): void {
  const { object, resource, context, decoder } = write;
  const { facts, strategy, node, view } = resource;
  const { deletionTimestamp: _, deletionGracePeriodSeconds: _grace, selfLink: _link, ...metadata } = object.metadata;
  object.metadata = { ...metadata, uid: crypto.randomUUID(), creationTimestamp: context.now };
  // Validation refuses an object that is left without a name.
  object.metadata.name ||= metadata.generateName ? freeName(write) : facts.namesItself ? crypto.randomUUID() : '';
  dedupOwnerReferences(object.metadata, context);
  dropGated(write.gated);
  const status = fieldOf(view, 'status');
  if (status ? viewOf(status).discarded : facts.hasStatus) {
    delete object['status'];
    if (status && !resource.isCustom) object['status'] = decoder.withDefaults({}, viewOf(status).discarded!);
  }
  write.apply(({ object }) => strategy.prepareForCreate?.(object, context));
  // Reading it back from storage brings in the defaults of what has just been added.
  write.object = decoder.withDefaults<Stored>(object, node);
  if (strategy.generationFields?.(write.object, context) !== undefined) write.object.metadata.generation = 1;
}

function freeName({ object, resource, namespace, storage }: Write): string {
  for (;;) {
    const name = generatedName(object.metadata.generateName!);
    if (!storage.store.get([resource.key, namespace, name])) return name;
  }
}

function prepareForUpdate(write: Write): void {
  const { resource, context, request, strategy } = write;
  const old = write.old!.object;
  const isStatus = request.subresource === 'status';
  if (isStatus && resource.isCustom) write.object = { ...old, status: write.object['status'] };
  const { object } = write;
  for (const path of write.author.resetFields) {
    const holderIn = (root: Fields): Fields => (path.length > 1 ? (root[path[0]!] as Fields) : root);
    holderIn(object)[path.at(-1)!] = deepCopy(holderIn(old)[path.at(-1)!]);
  }
  keepSystemMetadata(object.metadata, old.metadata);
  const owners = object.metadata.ownerReferences?.length ?? 0;
  dedupOwnerReferences(object.metadata, context);
  if (owners > (object.metadata.ownerReferences?.length ?? 0))
    write.run.warn(['metadata', 'ownerReferences'], 'ignored', 'repeats an item, which the server drops');
  dropGated(write.gated);
  write.apply(({ object, old }) => strategy.prepareForUpdate?.(object, old!.object, context));
  if (!isStatus) write.apply(countGeneration);
}

function countGeneration({ object, old: stored, resource, context }: Write): void {
  const old = stored!.object;
  const [now, was] = [object, old].map((one) => resource.strategy.generationFields?.(one, context));
  if (!(resource.isCustom ? equal : same)(now, was)) {
    object.metadata.generation = (old.metadata.generation ?? 0) + 1;
  }
}

function keepSystemMetadata(metadata: Stored['metadata'], old: Stored['metadata']): void {
  const { uid, resourceVersion, generation, creationTimestamp, selfLink, deletionTimestamp } = old;
  Object.assign(metadata, { resourceVersion, generation, creationTimestamp, selfLink });
  metadata.uid ??= uid!;
  if (!deletionTimestamp) return;
  metadata.deletionTimestamp = deletionTimestamp;
  metadata.deletionGracePeriodSeconds ??= old.deletionGracePeriodSeconds!;
}
