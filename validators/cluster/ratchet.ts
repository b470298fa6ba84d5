/** What an update lets stand, though a create would not: the faults in what it leaves as it was. */
import type { Finding } from '../core/findings.js';
import { keyOf, type Step } from '../core/report.js';
import type { Check, Run } from '../core/run.js';
import { equal, type Fields, isObject, own } from '../core/values.js';
import type { View } from '../model/node.js';
import { nameOfItem, viewOfMember } from './places.js';

/** Whether the value at a path, or one around it, is as it was. An item has an earlier self only in a list with keys. */
function isUnchanged([step, ...rest]: readonly Step[], value: unknown, old: unknown, view: View): boolean {
  const isByPosition = Array.isArray(value) && !view.listKeys?.length && view.custom;
  if (step === undefined || isByPosition || typeof value !== 'object' || value === null) return equal(value, old);
  const key = keyOf(step);
  const member = (value as Fields)[key];
  if (!Array.isArray(old)) {
    return isObject(old) && isUnchanged(rest, member, own(old, String(key)), viewOfMember(view, String(key), member));
  }
  const isSelf = (item: unknown, i: number): boolean =>
    view.listKeys ? nameOfItem(item, view) === nameOfItem(member, view) : i === key || equal(item, member);
  return old.some((item, i) => isSelf(item, i) && isUnchanged(rest, member, item, viewOfMember(view, '', member)));
}

/** For `Run.stands`. `check` is that of the kind, and `old` has its defaults. */
export function standing(object: Fields, old: Fields, view: View, check: Check, run: Run): (fault: Finding) => boolean {
  let earlier: Finding[] | undefined;
  const hadFault = (isLike: (fault: Finding) => boolean): boolean =>
    (earlier ??= run.trial().faultsOf(check, old)).some(isLike);

  // The server's code for built-in kinds keeps stored objects writable, one tightened rule at a time.
  if (!view.custom) {
    return ({ steps, code, message }) =>
      isUnchanged(steps, object, old, view) && hadFault((fault) => fault.code === code && fault.message === message);
  }
  return ({ steps, code, message, inKey }) => {
    if (code === 'cel' || steps[0] === 'metadata') return false;
    if (code === 'duplicate') return hadFault((fault) => fault.code === code);
    const place = code === 'required' || inKey ? steps.slice(0, -1) : steps;
    const stands = isUnchanged(place, object, old, view) && run.enabled('CRDValidationRatcheting');
    if (stands)
      run.warnings.push({ steps, stage: 'rule', code: 'ignored', message: `${message} (it is left as it was)` });
    return stands;
  };
}
