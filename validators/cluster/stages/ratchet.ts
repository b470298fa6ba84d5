/** Validation ratcheting: an update may keep the faults of the values that it does not change. */
import { type Finding, faultOf } from '../../core/findings.js';
import { keyOf, type Step } from '../../core/report.js';
import type { Check, Run } from '../../core/run.js';
import { equal, type Fields, isObject, own } from '../../core/values.js';
import type { View } from '../../model/node.js';
import { viewOfMember } from '../../model/walk.js';
import { nameOfItem } from '../managed-fields/fields.js';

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

/** For `Run.stands`: whether an update may keep a fault. `check` is that of the kind, and `old` has its defaults. */
export function ratchet(object: Fields, old: Fields, view: View, check: Check, run: Run): (fault: Finding) => boolean {
  let earlier: Finding[] | undefined;
  const oldFaults = (): Finding[] => (earlier ??= Object.assign(run.trial(), { depth: 0 }).faultsOf(check, old));

  // The server's code for built-in kinds keeps stored objects writable, one tightened rule at a time.
  if (!view.custom) {
    // An item may have moved in its list, so positions are no part of a fault's identity here.
    const identityOf = (fault: Finding): string =>
      JSON.stringify(fault.steps.filter((step) => typeof step !== 'number')) + faultOf(fault);
    let known: Set<string> | undefined;
    return (fault) =>
      isUnchanged(fault.steps, object, old, view) &&
      (known ??= new Set(oldFaults().map(identityOf))).has(identityOf(fault));
  }
  return ({ steps, code, message, inKey }) => {
    if (code === 'cel' || steps[0] === 'metadata') return false;
    if (code === 'duplicate') return oldFaults().some((fault) => fault.code === code);
    const place = code === 'required' || inKey ? steps.slice(0, -1) : steps;
    const stands = isUnchanged(place, object, old, view) && run.enabled('CRDValidationRatcheting');
    if (stands)
      run.warnings.push({ steps, stage: 'rule', code: 'ignored', message: `${message} (it is left as it was)` });
    return stands;
  };
}
