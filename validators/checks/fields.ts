/** What the server does with a field beyond decoding it. Each wraps the check of the field's type. */

import type { GateName } from '../core/gates.js';
import { covers, holds, type Span, type When } from '../core/limits.js';
import { entry, keyOf, type Rule } from '../core/report.js';
import type { Check } from '../core/run.js';
import { type Fields, isObject } from '../core/values.js';
import { show } from '../core/wording.js';
import { warnOfClearing } from './objects.js';

/** A field that only some releases have. */
export function released(check: Check, span: Span): Check {
  return function (value) {
    if (this.purpose !== 'validate' || value === undefined || covers(span, this.minor)) return check.call(this, value);
    const history = this.minor < (span.since ?? 0) ? `exists from 1.${span.since}` : `was removed in 1.${span.before}`;
    const message = `${history}, and you target 1.${this.minor}`;
    if (this.tolerant) this.warn([], 'ignored', message);
    else this.report('decode', [], 'unavailable-field', message);
    return undefined;
  };
}

/** A field that the server drops while its feature gate is off. */
export function gated(check: Check, gate: GateName): Check {
  return function (value) {
    if (this.purpose !== 'validate' || this.enabled(gate)) return check.call(this, value);
    const clean = this.leniently('overlook', check, value);
    if (clean === undefined || !this.judging) return clean;
    this.drop();
    const trial = this.trial();
    check.call(trial, value);
    const illFormed = trial.faults.length > 0;
    const dropped = `is dropped by 1.${this.minor}, where the feature gate ${gate} is off`;
    this.warn([], 'ignored', illFormed ? `${dropped}; it is also ill-formed` : dropped);
    // The caller gets back as much of it as its type can hold, since a server may go by its mere presence.
    const kept = illFormed ? this.trial().leniently('warn', check, value) : clean;
    if (kept !== undefined) (this.withheld ??= []).push({ steps: this.pathTo([]), value: kept });
    if (illFormed) this.changes++;
    return undefined;
  };
}

/** A field that some releases only decode. */
export function unchecked(check: Check, when: When): Check {
  return function (value) {
    return this.judging && holds(when, this) ? this.leniently('warn', check, value) : check.call(this, value);
  };
}

/** The `status`, which the server throws away once it has decoded it, unless that is what is being written. */
export function discarded(check: Check): Check {
  return function (value) {
    if (this.keepsStatus) return check.call(this, value);
    if (this.purpose !== 'convert') this.leniently('overlook', check, value);
    return this.purpose === 'guard' ? value : undefined;
  };
}

/** The `status` in a patch. It stays, since the same patch may be on its way to the subresource. */
export function forSubresource(check: Check): Check {
  const decode = discarded(check);
  return function (value) {
    const clean = decode.call(this, value);
    if (this.keepsStatus || value === null) return clean;
    if (this.judging && isObject(value) && Object.keys(value).length > 0) {
      this.warn([], 'ignored', 'is taken only by the /status subresource; the object itself ignores it');
    }
    return value;
  };
}

/** Of a custom resource's discarded field the server looks only at the keys, of which a scalar has none that it knows. */
export function keysOnly(check: Check): Check {
  return function (value) {
    if (this.keepsStatus || this.purpose === 'guard') return check.call(this, value);
    const known = this.faults.length;
    const clean = check.call(this, value);
    for (const fault of this.faults.splice(known)) {
      const given = fault.steps
        .slice(this.depth)
        .reduce((parent, step) => (parent as Fields | undefined)?.[keyOf(step)], value);
      if (fault.code === 'unknown-field' || (isObject(given) && Object.keys(given).length > 0)) this.faults.push(fault);
    }
    return clean;
  };
}

/** A field that some rules wait for. */
export function marking(check: Check, marks: number): Check {
  return function (value) {
    this.marks |= marks;
    return check.call(this, value);
  };
}

export function nullable(check: Check): Check {
  return function (value) {
    return value === null ? null : check.call(this, value);
  };
}

export function neverNull(check: Check): Check {
  return function (value) {
    if (value === null) this.report('field', [], 'required', 'cannot be null, since no object can do without it');
    return check.call(this, value);
  };
}

/** A list that server-side apply merges item by item. `keys` pairs each key with its default, or with `null`. */
export function merged(check: Check, keys: readonly (readonly [string, unknown])[]): Check {
  return function (value) {
    const list = check.call(this, value);
    if (!Array.isArray(list) || !this.judging) return list;
    const seen = new Set<string>();
    list.forEach((item: unknown, i) => {
      const given = (value as unknown[])[i];
      const identity = isObject(item)
        ? keys.map(([name, fallback]) => (isObject(given) ? given[name] : null) ?? fallback)
        : [item];
      const missing = keys.find((_, k) => identity[k] === null)?.[0];
      const text = JSON.stringify(identity, (_, part: unknown) =>
        part === identity || typeof part !== 'object' ? part : null,
      );
      if (missing) this.report('decode', [i, missing], 'required', 'is required: it is how a patch finds this item');
      else if (seen.has(text)) this.report('decode', i, 'duplicate', 'has the same key as an earlier item');
      seen.add(text);
    });
    return list;
  };
}

/** The same list in a whole object, where a create takes a repeated key that server-side apply does not. */
export function keyed(check: Check, keys: readonly (readonly [string, unknown])[]): Check {
  const [[first] = []] = keys;
  const keyOf = (item: Fields): unknown =>
    keys.length > 1 ? keys.map(([name, fallback]) => item[name] ?? fallback).join('/') : first ? item[first] : item;
  const keysDiffer: Rule<Fields[]> = (list, at) => {
    const seen = new Set<unknown>();
    list.forEach((item, i) => {
      const key = keyOf(item);
      if (seen.size < seen.add(key).size) return;
      at.warn(first ? [i, first] : i, 'fails-later', `repeats ${show(key ?? '')}, which server-side apply refuses`);
    });
  };
  return function (value) {
    const list = check.call(this, value);
    if (Array.isArray(list) && list.length > 1 && this.judging) this.apply(keysDiffer, list);
    return list;
  };
}

/** A map that a patch merges entry by entry. */
export function mergedEntries(check: Check): Check {
  return function (value) {
    const map = check.call(this, value);
    if (map === value || !isObject(map) || !this.judging) return map;
    for (const [key, given] of Object.entries(value as Fields)) {
      if (given === null && map[key] !== null) warnOfClearing(this, entry(key), given);
    }
    return map;
  };
}

/** A value that no built-in type holds, with the rules that its holder would otherwise apply. */
export function alone(check: Check, rules: readonly Rule<never>[]): Check {
  return function (given) {
    const value = check.call(this, given);
    if (this.judging && value !== undefined) for (const rule of rules) this.apply(rule, value as never);
    return value;
  };
}
