/** What the update rules of all kinds share: the server's equality, and the words for a change that it refuses. */

import type * as output from 'kubeshape/output/meta/v1';
import { toIssue } from '../../core/findings.js';
import type { PathKey } from '../../core/issue.js';
import type { Report, Step, Where } from '../../core/report.js';
import type { Server } from '../../core/target.js';
import { ifKnown, readAll } from '../../core/unknown.js';
import { canonical, isObject, own } from '../../core/values.js';
import { clipped, oneLine, show } from '../../core/wording.js';
import { storedName } from '../../formats/names.js';
import { compareQuantities, quantityText } from '../../go/quantity.js';
import type { Editable } from '../../model/strategy.js';

type ObjectMeta = Editable<output.ObjectMeta>;

interface Change {
  steps: Step[];
  old: unknown;
}

export const RECREATE = 'recreate the object, as `kubectl replace --force` does';

/** The fields that hold a quantity or a map of them. The server compares those by amount: 1Gi is 1073741824. */
const AMOUNTS = new Set<Step | undefined>(['capacity', 'divisor', 'limits', 'overhead', 'requests', 'sizeLimit']);

const isQuantity = (value: unknown): value is string => typeof value === 'string' && quantityText.pattern!.test(value);

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** The first place at which two stored values differ. `key` and `outer` name the value and what holds it. */
function changeIn(value: unknown, old: unknown, key?: Step, outer?: Step): Change | undefined {
  if (value === old || (isEmptyList(value ?? []) && isEmptyList(old ?? []))) return undefined;
  const within = (step: string | number, member: unknown, oldMember: unknown): Change | undefined => {
    const change = changeIn(member, oldMember, step, key);
    // The defaults that depend on an unknown value are missing beside it.
    if (change && (member === undefined || oldMember === undefined)) [value, old].forEach(readAll);
    change?.steps.unshift(step);
    return change;
  };
  let change: Change | undefined;
  if (Array.isArray(value) && Array.isArray(old) && value.length === old.length) {
    for (let i = 0; i < old.length && !change; i++) change = within(i, value[i], old[i]);
  } else if (isObject(value) && isObject(old)) {
    for (const name in old) change ??= ifKnown(() => within(name, own(value, name), old[name]));
    for (const name in value) if (!Object.hasOwn(old, name)) change ??= within(name, value[name], undefined);
  } else {
    const areAmounts = (AMOUNTS.has(key) || AMOUNTS.has(outer)) && isQuantity(value) && isQuantity(old);
    if (!areAmounts || compareQuantities(value, old) !== 0) change = { steps: [], old };
  }
  return change;
}

/** Whether the server takes two stored values for the same. */
export const same = (value: unknown, old: unknown): boolean => !changeIn(value, old);

/** Refuses a change of a value. `when` completes "cannot be changed": "once it is set". */
export function unchanged(where: Where, value: unknown, old: unknown, at: Report, when?: string): void {
  const change = changeIn(value, old, [where].flat().at(-1));
  if (change) refuseChange(where, `cannot be changed${when ? ` ${when}` : ''}`, change, at);
}

/** Refuses a change that goes the wrong way. `limit` continues the field's name: "cannot shrink". */
export function changedWrongly(where: Where, limit: string, old: unknown, at: Report): void {
  refuseChange(where, limit, { steps: [], old }, at);
}

function refuseChange(where: Where, limit: string, { steps, old }: Change, at: Report): void {
  const place = oneLine(toIssue({ steps, code: 'immutable', message: '' }).field, 200) || 'it';
  const value = old == null ? 'not set' : typeof old === 'object' ? clipped(canonical(old)) : show(old);
  at.refuse(where, 'immutable', `${limit}${at.secret ? '' : ` (${place} was ${value})`}; to change it, ${RECREATE}`);
}

/** Refuses a change of any field of an object but those that are named. */
export function unchangedBut<T extends object>(
  mutable: readonly (keyof T)[],
  where: Where,
  value: T,
  old: T,
  at: Report,
): void {
  for (const name of Object.keys({ ...old, ...value }) as (keyof T & string)[]) {
    if (!mutable.includes(name)) unchanged([where, name].flat(), value[name], old[name], at);
  }
}

export function metadataIsKept(metadata: ObjectMeta, at: Report, old: ObjectMeta): void {
  for (const name of ['uid', 'deletionTimestamp', 'deletionGracePeriodSeconds'] as const) {
    if (metadata[name] !== old[name]) at.refuse(name, 'immutable', 'is set by the server alone; leave it out');
  }
  if (metadata.generateName !== old.generateName && /[/%]/.test(metadata.generateName ?? '')) {
    at.refuse('generateName', 'format', 'cannot contain "/" or "%"');
  }
  metadata.finalizers?.forEach((finalizer, i) => {
    if (old.deletionTimestamp && !old.finalizers?.includes(finalizer)) {
      at.forbidden(['finalizers', i], 'cannot be added to an object that is being deleted');
    }
  });
}

export const isGenerateName = (path: readonly PathKey[]): boolean => path.join('.') === 'metadata.generateName';

/** From 1.20 the server removes exact repeats. */
export function dedupOwnerReferences(metadata: ObjectMeta, { minor }: Server): void {
  const owners = metadata.ownerReferences;
  if (!owners || minor < 20) return;
  metadata.ownerReferences = [...new Map(owners.map((one) => [canonical(one), one])).values()];
}

/** The server's choice has no vowels, so that it spells no words. */
const SUFFIX_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';

export function generatedName(generateName: string): string {
  const letter = (): string => SUFFIX_LETTERS[Math.floor(Math.random() * SUFFIX_LETTERS.length)]!;
  return storedName({ generateName })!.replace(/x{5}$/, (suffix) => Array.from(suffix, letter).join(''));
}

/** In most kinds, a change of `spec` raises the generation. */
export const GENERATION_OF_SPEC = { generationFields: ({ spec }: { spec?: unknown }): unknown => spec ?? {} };

/** A write to the status of the newer kinds cannot change their metadata either. */
export const STATUS_ONLY = { subresources: { status: { resetFields: ['spec', 'metadata'] } } };
