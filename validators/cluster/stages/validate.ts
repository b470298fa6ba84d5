/** Holds the object to the rules of its kind. */
import { metadataIsKept } from '../../api/meta/updates.js';
import { checkAsKind } from '../../core/judge.js';
import { keyOf } from '../../core/report.js';
import { isObject } from '../../core/values.js';
import { withGated } from '../decoder.js';
import type { Write } from '../write.js';
import { refuseNulls } from './custom-apply.js';
import { immutablesAreKept } from './immutable.js';
import { ratchet } from './ratchet.js';

export function validate(write: Write): void {
  const { operation, request, resource, run, isTrusted, droppedFields } = write;
  if (operation === 'DELETE' || isTrusted) return;
  if (resource.isCustom && request.verb === 'apply') refuseNulls(write);
  const warned = run.warnings.length;
  if (operation === 'CREATE') validateCreate(write);
  else validateUpdate(write);
  run.tolerant = false;
  // Decoding has already dealt with the unknown fields.
  for (const warning of run.warnings.splice(warned)) {
    if (!droppedFields.has(JSON.stringify(warning.steps))) run.warnings.push(warning);
  }
}

/**
 * The rules of a kind allow for the defaults and for what the server generates, so a new object is checked as it was
 * sent and mutated. Its issues then point at the fields that its author wrote.
 */
function validateCreate({ run, resource, sent, namespace }: Write): void {
  const { metadata } = sent;
  const placed = namespace && isObject(metadata) ? { ...sent, metadata: { ...metadata, namespace } } : sent;
  checkAsKind(run, resource.known.check('input'), placed, resource.facts);
}

function validateUpdate(write: Write): void {
  const { run, resource, object, request, strategy } = write;
  const { view, known, isCustom } = resource;
  const old = write.old!.object;
  const check = known.check('input');
  const isRatcheted = ratchet(object, old, view, check, run);
  run.previous = old;
  run.keepsStatus = request.subresource === 'status' || request.subresource === 'approval' || isCustom;
  run.stands = (fault) =>
    strategy.allowsOnUpdate?.(fault.steps.map(keyOf), fault.code, object, old) || isRatcheted(fault);
  // The check sees the fields that a gate has dropped, so that it warns of them.
  withGated(write.gated, () => check.call(run, object));
  run.stands = undefined;
  run.in('metadata', object.metadata, metadataIsKept, old.metadata);
  write.apply(({ object, old }) => immutablesAreKept(object, old!.object, view, run));
  for (const rule of strategy.validateUpdate ?? []) write.apply(({ object, old }) => rule(object, old!.object, run));
}
