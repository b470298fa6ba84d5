/**
 * The common case of a check, as data. A check is sure to return a value that fits its shortcut unchanged, and to report
 * nothing. A shortcut says nothing about any other value, so it may leave out whatever is rare or hard to state.
 */
import * as checks from '../checks/index.js';
import type { Format } from '../core/format.js';
import type { Limits, Span, When } from '../core/limits.js';
import type { Check } from '../core/run.js';
import { base64, microTimestamp, timestamp } from '../go/encodings.js';
import { plainQuantity } from '../go/quantity.js';

/** A value fits a shortcut if it has one of these forms. A check that has none is always called. */
export type Shortcut = readonly Form[];

export interface Form {
  type: 'string' | 'integer' | 'number' | 'boolean' | 'list' | 'map';
  demands: readonly Demand[];
  /** For the items of a list or the values of a map, which are scalars. */
  members?: Shortcut;
  /** In place of `members`, for a list of other things: the `listOf` that walks it. The demands are what is left. */
  walk?: Check;
  /** The length of the string counts toward the run's `characters`. */
  counted?: true;
  /** The bits that the check sets in the run's `marks`. */
  marks?: number;
}

export interface Demand {
  /** Only a run that does this asks for it. A guard does neither. */
  while?: 'decoding' | 'judging';
  /** Only these servers ask for it. */
  when?: When;
  /** The target is one of these releases. */
  releases?: Span;
  /** Of a number, of the length of a string or a list, or of the size of a map. */
  min?: number;
  max?: number;
  /** An empty list is a demand that no value meets. */
  oneOf?: readonly string[];
  /** Each item of a list is a string or a number, or has one in the named field, and no two have the same. */
  distinct?: string | true;
  /** Of a string, or of the keys of a map. */
  format?: Format;
}

const shortcuts = /* @__PURE__ */ new WeakMap<object, Shortcut>();

const scalar = (type: Form['type'], ...demands: Demand[]): Form => ({ type, demands });
const encoded = (format: Format): Form => scalar('string', { while: 'decoding', format });
export const INT32_RANGE: Demand = { min: -checks.INT32, max: checks.INT32 - 1 };
const INT32 = scalar('integer', INT32_RANGE);
const INT64 = scalar('integer', { min: -checks.INT64, max: checks.INT64 });
const TEXT: Form = { ...scalar('string'), counted: true };

const OF_SCALARS = new Map<Check, Shortcut>([
  [checks.string, [TEXT]],
  [checks.boolean, [scalar('boolean')]],
  [checks.number, [scalar('number')]],
  [checks.int32, [INT32]],
  [checks.int64, [INT64]],
  [checks.intOrString, [INT32, scalar('string')]],
  [checks.int64OrString, [INT64, scalar('string')]],
  [checks.time, [encoded(timestamp)]],
  [checks.microTime, [encoded(microTimestamp)]],
  [checks.quantity, [encoded(plainQuantity), scalar('number')]],
  [checks.quantityString, [encoded(plainQuantity)]],
  [checks.bytes, [{ ...encoded(base64), counted: true }]],
]);

export const shortcutOf = (check: Check): Shortcut => OF_SCALARS.get(check) ?? shortcuts.get(check) ?? [];

/** Notes the shortcut of a check that has just been made. */
export function withShortcut(shortcut: Shortcut, check: Check): Check {
  shortcuts.set(check, shortcut);
  return check;
}

/** The shortcut of a check, with more demands on each form. A form for which `demandsOn` has no answer is left out. */
export function narrowed(check: Check, demandsOn: (form: Form) => Demand[] | undefined): Shortcut {
  return shortcutOf(check).flatMap((form) => {
    const demands = demandsOn(form);
    return demands ? { ...form, demands: [...form.demands, ...demands] } : [];
  });
}

/** Calls a factory of checks or rules, and notes the shortcut of what it makes. */
export function make<A extends unknown[], R extends object>(factory: (...args: A) => R, ...args: A): R {
  const made = factory(...args);
  const derive = OF_FACTORIES.get(factory) as ((this: R, ...args: A) => Shortcut) | undefined;
  if (derive) shortcuts.set(made, derive.apply(made, args));
  return made;
}

/** Each takes the arguments of its factory, and what that made as `this`. */
const OF_FACTORIES = new Map<unknown, (...args: never[]) => Shortcut>([
  [checks.enumOf, (oneOf: string[]) => [scalar('string', { oneOf })]],
  [
    checks.listOf,
    function (this: Check, item: Check) {
      return [ofScalars('list', item) ?? { type: 'list', demands: [], walk: this }];
    },
  ],
  [checks.mapOf, (value: Check) => [ofScalars('map', value) ?? []].flat()],
  [checks.keyed, (check: Check, keys: string[][]) => narrowed(check, () => [{ distinct: keys[0]?.[0] ?? true }])],
  [checks.nullable, shortcutOf],
  [checks.neverNull, shortcutOf],
  [checks.marking, (check: Check, marks: number) => shortcutOf(check).map((form) => ({ ...form, marks }))],
  [checks.released, (check: Check, releases: Span) => narrowed(check, () => [{ releases }])],
  [
    checks.limited,
    (check: Check, limits: Limits | Limits[], reading?: checks.Reading) =>
      narrowed(check, ({ type }) => [limits].flat().flatMap((one) => demandsOfLimits(one, type, reading))),
  ],
]);

function ofScalars(type: 'list' | 'map', member: Check): Form | undefined {
  const members = shortcutOf(member).filter((form) => form.type !== 'list' && form.type !== 'map');
  return members.length > 0 ? { type, demands: [], members } : undefined;
}

/** A UTF-16 unit takes at most this many bytes of UTF-8. */
const BYTES_PER_UNIT = 3;
const NEVER: Demand = { oneOf: [] };

function demandsOfLimits(limits: Limits, type: Form['type'], reading: checks.Reading | undefined): Demand[] {
  const { since, before, with: on, without: off, ...stated } = limits;
  const { min, max, nonEmpty, maxItems, maxLength, format, advised, oneOf, keys, unique, ...others } = stated;
  const least = nonEmpty && 1;
  const ofText: Demand[] =
    reading === 'quantity'
      ? // A plain quantity has no sign.
        [(min ?? 0) > 0 || max !== undefined ? NEVER : {}]
      : [{ min: least, max: maxLength && Math.floor(maxLength / BYTES_PER_UNIT), oneOf, format }, { format: advised }];
  const byType: Record<Form['type'], Demand[]> = {
    string: ofText,
    integer: [{ min, max }],
    number: [{ min, max }],
    boolean: [],
    list: [{ min: least, max: maxItems, distinct: unique }],
    map: [{ min: least, max: maxItems, format: keys }],
  };
  const demands = Object.values(others).some((limit) => limit !== undefined) ? [NEVER] : byType[type];
  return demands.map((demand) => ({ ...demand, while: 'judging', when: { since, before, with: on, without: off } }));
}
