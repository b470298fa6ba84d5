/**
 * A server prunes the nulls of a custom resource as it decodes one. It does not decode the result of an apply, so there
 * they stay and are refused: those of the patch, and those that stand where the apply has emptied an object or a list.
 */
import type { Report } from '../../core/report.js';
import { type View, viewOf } from '../../model/node.js';
import { memberOf, stepTo, viewFor } from '../../model/walk.js';
import type { Write } from '../write.js';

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
