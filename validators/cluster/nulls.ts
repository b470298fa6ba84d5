/** A server prunes the nulls of a custom resource as it decodes one. It decodes no apply patch, so those stay, and are refused. */
import type { Report } from '../core/report.js';
import { type Fields, own } from '../core/values.js';
import { type View, viewOf } from '../model/node.js';
import { memberOf, stepTo, viewFor } from '../model/walk.js';

/** `merged` is what the apply makes of the live object. A list of it need not be in the order of the patch's. */
export function refuseNulls(patch: object, merged: unknown, view: View, at: Report): void {
  for (const [name, member] of Object.entries(patch) as [string, unknown][]) {
    const key = Array.isArray(patch) ? Number(name) : name;
    const node = memberOf(view, key);
    if (!node || !viewOf(node).custom) continue;
    const { nullable, default: fallback, type, format } = viewOf(node);
    const result = typeof key === 'string' && merged ? own(merged as Fields, key) : member;
    if (member === null && result === null && !nullable && fallback === undefined && (type ?? format)) {
      at.refuse([stepTo(view, key)], 'type', 'must not be null when it is applied; leave it out');
    } else if (typeof member === 'object' && member !== null) {
      at.in(stepTo(view, key), member, () => refuseNulls(member, result, viewFor(member, node), at));
    }
  }
}
