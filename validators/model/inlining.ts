/** All that the compiled check of an object is written from. */
import {
  changed,
  changedInPatch,
  checkWalked,
  finish,
  notAnObject,
  type Plan,
  unknownField,
  withChecks,
} from '../checks/index.js';
import { keyConforms } from '../core/format.js';
import type { Rule } from '../core/report.js';
import type { Check } from '../core/run.js';
import { isObject } from '../core/values.js';
import type { Linker } from './check-of.js';
import { type Shortcut, shortcutOf } from './shortcuts.js';
import { type Trigger, triggerOf } from './triggers.js';

export interface Inlining {
  fields: { name: string; check: Check; shortcut: Shortcut }[];
  /** For the fields that are not listed. Without it they are passed over. */
  other: Check | undefined;
  expected: ReturnType<typeof withChecks>;
  rules: { rule: Rule<unknown>; trigger: Trigger | undefined; mark: number | undefined }[];
  helpers: typeof HELPERS;
}

const HELPERS = { isObject, notAnObject, keyConforms, changed, checkWalked, finish };

export function inliningOf(plan: Plan, make: Linker['make']): Inlining {
  const { fields, other, rules, choices, marks, isPatch } = plan;
  return {
    fields: Object.entries(fields).map(([name, check]) => ({ name, check, shortcut: shortcutOf(check) })),
    other: other === false ? make(unknownField, Object.keys(fields)) : other,
    expected: withChecks(plan),
    rules: rules.map((rule, i) => ({
      rule,
      trigger: choices?.has(rule) ? triggerOf(choices.get(rule)!) : undefined,
      mark: marks?.[i],
    })),
    helpers: { ...HELPERS, changed: isPatch ? changedInPatch : changed },
  };
}
