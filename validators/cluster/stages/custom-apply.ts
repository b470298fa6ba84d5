/** A server does not decode a custom resource that is applied, but reads it by a schema of its own. These are the differences. */
import { keyOf, type Report, type Step } from '../../core/report.js';
import { type Fields, isObject } from '../../core/values.js';
import { type View, viewOf } from '../../model/node.js';
import { memberOf, stepTo, viewFor } from '../../model/walk.js';
import type { Write } from '../write.js';

/**
 * A server prunes the nulls of a custom resource as it decodes one. In the result of an apply
 * they stay and are refused: those of the patch, and those that stand where the apply has emptied an object or a list.
 */
export function refuseNulls({ sent, strategy, resource, run }: Write): void {
  const written = Object.entries(sent).filter(([key]) => !strategy.resetFields.includes(key));
  refuseNullsIn(Object.fromEntries(written), run, resource.view);
}

function refuseNullsIn(value: object, at: Report, view: View): void {
  for (const [name, member] of Object.entries(value) as [string, unknown][]) {
    const key = Array.isArray(value) ? Number(name) : name;
    const node = memberOf(view, key);
    if (!node || !viewOf(node).custom) continue;
    const { nullable, default: fallback, type, format } = viewOf(node);
    if (member === null && !nullable && fallback === undefined && (type ?? format)) {
      const advice = 'an apply leaves a null where it sends one, and where it removes the last member';
      at.refuse([stepTo(view, key)], 'type', `must not be null; ${advice}`);
    } else if (typeof member === 'object' && member !== null) {
      at.in(stepTo(view, key), member, refuseNullsIn, viewFor(member, node));
    }
  }
}

/** The server never parses this field, since it sets it itself. */
export function withoutCreationTimestamp(patch: Fields): Fields {
  const { metadata } = patch;
  if (!isObject(metadata) || typeof metadata['creationTimestamp'] !== 'string') return patch;
  return { ...patch, metadata: { ...metadata, creationTimestamp: undefined } };
}

/** At any depth below an object that keeps unknown fields, an apply may have those that the schema then prunes. */
export function pruneBelowOpenObjects({ run, resource, droppedFields }: Write): void {
  for (const fault of run.faults.splice(0)) {
    const { code, steps } = fault;
    if (code !== 'unknown-field' || !passesOpenObject(steps, resource.view)) run.faults.push(fault);
    else {
      run.warn(steps, 'ignored', 'is not a known field, and the server drops it');
      droppedFields.add(JSON.stringify(steps));
      run.tolerant = true;
    }
  }
}

function passesOpenObject([step, ...rest]: readonly Step[], view: View): boolean {
  const node = step !== undefined && step !== 'metadata' && memberOf(view, keyOf(step));
  if (!node) return false;
  const isOpen = view.values ? !viewOf(view.values).type : view.struct && view.struct.additionalProperties !== false;
  return !!isOpen || passesOpenObject(rest, viewOf(node));
}
