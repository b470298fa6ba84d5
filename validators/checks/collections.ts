/** Checks of values that hold other values. */
import { entry, type Step } from '../core/report.js';
import { type Check, type Run, TooLarge } from '../core/run.js';
import { edit, isObject } from '../core/values.js';
import { nullable } from './fields.js';
import { unknownField, visitZero, type Zero } from './objects.js';
import { mismatch, string } from './scalars.js';

/** The server's JSON decoder goes no deeper. */
const DEEPEST_JSON = 10_000;
/** Far beyond any real schema, and well within the call stack. */
const DEEPEST_RECURSION = 1000;

/** What takes the place of a member that has no value. To Go, a `null` is a zero; without a `zero`, it is refused. */
function replacement(run: Run, step: Step, value: unknown, check: Check, zero: Zero | undefined): unknown {
  run.changes++;
  const absent = value === null || value === undefined;
  if (absent && zero === undefined) {
    if (typeof step === 'number') run.report('decode', step, 'type', 'must not be null');
    return undefined;
  }
  // A faulty item leaves a stand-in, so that the items after it keep their places.
  const standsIn = typeof step === 'number' && zero !== undefined && run.leniency !== 'warn';
  return absent || standsIn ? visitZero(run, step, check, zero ?? '', !absent) : undefined;
}

export function listOf(check: Check, zero?: Zero): Check {
  return function (list) {
    if (!Array.isArray(list)) return mismatch(this, list, 'a list');
    if (list === this.walked) return list;
    this.spend(list.length);
    let copy: unknown[] | undefined;
    for (let i = 0; i < list.length; i++) {
      const item: unknown = list[i];
      this.steps[this.depth++] = i;
      let clean = check.call(this, item);
      this.depth--;
      if (clean === undefined) clean = replacement(this, i, item, check, zero);
      if (clean !== item || item === undefined) copy ??= list.slice(0, i);
      if (copy && clean !== undefined) copy.push(clean);
    }
    return copy ?? list;
  };
}

/** Has the check of a list see to all but the items, which `listOf` has been through. */
export function checkWalked(run: Run, check: Check, list: unknown[]): unknown {
  run.walked = list;
  const clean = check.call(run, list);
  run.walked = undefined;
  return clean;
}

export function mapOf(check: Check, zero?: Zero): Check {
  const ofStrings = check === string;
  return function (map) {
    if (!isObject(map)) return mismatch(this, map, 'an object');
    let current = map;
    let size = 0;
    for (const key in map) {
      const value = map[key];
      size++;
      if (ofStrings && typeof value === 'string') {
        this.characters += value.length;
        continue;
      }
      let clean = this.visit(entry(key), value, check);
      // JSON leaves out an undefined value, where it would write a null.
      if (clean === undefined)
        clean = replacement(this, entry(key), value, check, value === undefined ? undefined : zero);
      if (clean !== value || value === undefined) current = edit(map, current, key, clean);
    }
    this.spend(size);
    return current;
  };
}

/**
 * One of several JSON types. Go decodes these by hand: it does not notice unknown fields within them, and where a
 * list is allowed it reads any scalar as an empty one.
 */
export function unionOf(members: Partial<Record<string, Check>>): Check {
  return function (value) {
    if (members['array'] && ['string', 'number', 'boolean'].includes(typeof value)) {
      this.changes++;
      return [];
    }
    const check = Array.isArray(value) ? members['array'] : typeof value === 'boolean' ? members['boolean'] : undefined;
    const { tolerant } = this;
    this.tolerant = true;
    const clean = (check ?? members['object']!).call(this, value);
    this.tolerant = tolerant;
    return clean;
  };
}

/** A definition within itself. */
export function recursion(check: Check): Check {
  return function (value) {
    if (this.depth > DEEPEST_RECURSION) throw new TooLarge('is nested too deeply, or contains itself');
    this.spend(1);
    return check.call(this, value);
  };
}

/** Any value that JSON can carry. */
export function json(this: Run, root: unknown): unknown {
  if (root === null) return undefined;
  if (typeof root === 'string') return string.call(this, root);
  const pending: [unknown, number][] = [[root, this.depth + 1]];
  for (let next; (next = pending.pop()); ) {
    const [value, depth] = next;
    if (Array.isArray(value) || isObject(value)) {
      if (depth > DEEPEST_JSON) throw new TooLarge('is nested too deeply, or contains itself');
      const members: unknown[] = Array.isArray(value) ? value : Object.values(value);
      this.spend(members.length);
      for (const member of members) {
        if (typeof member === 'string') this.characters += member.length;
        else pending.push([member, depth + 1]);
      }
    } else if (typeof value !== 'string' && typeof value !== 'boolean' && value != null && !Number.isFinite(value)) {
      if (mismatch(this, value, 'made of JSON values') === undefined) return undefined;
    }
  }
  return root;
}

/** Any JSON, of which an object and a list have checks of their own. */
export function jsonWith(members: Partial<Record<string, Check>>): Check {
  return function (value) {
    const check = Array.isArray(value) ? members['array'] : isObject(value) ? members['object'] : undefined;
    return (check ?? json).call(this, value);
  };
}

/** Any JSON in which no object has a field. */
export function fieldless(this: Run, value: unknown): unknown {
  return jsonWith({ array: listOf(nullable(recursion(fieldless))), object: mapOf(unknownField([])) }).call(this, value);
}
