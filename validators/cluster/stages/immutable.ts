/** Enforces the fields that the schema calls immutable. */
import { unchanged } from '../../api/meta/updates.js';
import { holds } from '../../core/limits.js';
import { type Report, within } from '../../core/report.js';
import { type Fields, isObject } from '../../core/values.js';
import { type View, viewOf } from '../../model/node.js';
import { anywhere } from '../../model/walk.js';

const hasImmutables = /* @__PURE__ */ anywhere((view) => view.immutable);

export function immutablesAreKept(object: Fields, old: Fields, { fields = {} }: View, at: Report): void {
  for (const name in fields) {
    if (!hasImmutables(fields[name]!)) continue;
    const view = viewOf(fields[name]!);
    at.apply(() => {
      const [value, was] = [object[name], old[name]];
      if (view.immutable && holds(view.immutable, at)) unchanged(name, value, was, at);
      // What cannot change in an object can in a template for one.
      else if (isObject(value) && isObject(was) && !/template$/i.test(name)) {
        within(at, name, () => immutablesAreKept(value, was, view, at));
      }
    }, object);
  }
}
