/**
 * Every function and operator: its signature, the first release that allows it in a new expression, and its cost.
 * The checker, the estimate and the evaluator all read this. A release has a library one release before it allows it.
 */
import type { GateName } from '../core/gates.js';
import type { Scalar } from './syntax.js';
import { readTypes, type Type } from './types.js';

/** Mutating policies and device selectors have some functions of their own. */
export type Dialect = 'mutation' | 'device';

/** What the estimate knows of an operand. */
export interface Operand {
  readonly type: Type;
  /** The most characters, bytes, items or entries that it has. */
  readonly size: number;
  readonly itemSize: number;
  readonly literal: Scalar | undefined;
}

type Estimate<T = number> = (operands: Operand[], minor: number) => T;

/** By the sizes of the first two operands and of the result. */
export type Cost = (a: number, b: number, result: number) => number;

interface Traits {
  readonly since?: number;
  /** Where it is allowed sooner, or only. */
  readonly sooner?: Partial<Record<Dialect, number>>;
  /** It must be on as well. */
  readonly gate?: GateName;
  /** Without one, a call costs 1. */
  readonly cost?: Cost;
  /** At run time, the size of its first operand is what it takes to go through all within it. */
  readonly deep?: true;
  /** Where the estimate is not `cost` of the greatest sizes. */
  readonly estimate?: Estimate;
  /** The greatest size of the result, if the estimate knows one. */
  readonly size?: Estimate<number | undefined>;
}

export interface Declaration extends Traits {
  readonly name: string;
  readonly operands: Type[];
  readonly result: Type;
}

/** The size of what has no known bound. */
export const UNBOUNDED = 2 ** 64;
export const COST_OF_LIST = 10;
export const COST_OF_MAP = 30;

const scan = (size: number): number => Math.ceil(size * 0.1);
const scanTwice = (size: number): number => Math.ceil(size * 0.2);
const search = (text: number, pattern: number): number => scan(text + 1) * Math.ceil(pattern / 4);
const comparison = (a: number, b: number): number => scan(Math.min(a, b));
const newList = (work: number): number => Math.ceil(work) + 1 + COST_OF_LIST;
const sameSize: Estimate = ([a]) => a!.size;
const bothSizes: Estimate = ([a, b]) => a!.size + b!.size;
const hasTexts = ({ type }: Operand): boolean => /^(?:string|bytes)$/.test(type.params[0]?.name ?? '');
const count = (operand: Operand | undefined, otherwise: number): number =>
  typeof operand?.literal === 'bigint' ? Math.max(0, Number(operand.literal)) : otherwise;

const TRAVERSAL: Traits = {
  cost: (all) => all,
  deep: true,
  estimate: ([a]) =>
    a!.type.params.length === 0 ? scan(a!.size) : a!.size * (hasTexts(a!) ? 1 + scan(a!.itemSize) : 1),
};

const equality: Estimate = ([a, b], minor) => {
  const name = minor >= 32 && a!.type.name === b!.type.name ? a!.type.name : '';
  if (name === 'url') return scan(b!.size < UNBOUNDED ? b!.size : 1);
  if (name === 'format') return scan(64);
  return /^(?:ip|cidr|quantity|semver|authorizer|\w+Check|decision)$/.test(name) ? 1 : comparison(a!.size, b!.size);
};

const replaced: Estimate = ([text, old, replacement], minor) => {
  const shortest = old!.literal === undefined ? 0 : old!.size;
  if (shortest === 0) return (text!.size + 1) * replacement!.size + text!.size;
  const allReplaced = Math.ceil(text!.size / shortest) * replacement!.size;
  return minor >= 29 && replacement!.size <= shortest ? text!.size : allReplaced;
};

const joined: Estimate = ([list, separator]) =>
  (list!.type.params.length > 0 ? list!.size * list!.itemSize : 0) +
  (separator?.size ?? 0) * Math.max(0, list!.size - 1);

const NUMBERS = 'int uint double';
const SCALARS = `${NUMBERS} bool duration timestamp`;
const ORDERED = `${SCALARS} string bytes`;
const ORDERS = '_<_ _<=_ _>_ _>=_';
const CLOCK = '.getHours .getMinutes .getSeconds .getMilliseconds';
const CALENDAR = `.getFullYear .getMonth .getDayOfYear .getDate .getDayOfMonth .getDayOfWeek ${CLOCK}`;
const NAMES = 'dns1123Label dns1123Subdomain dns1035Label';
const FORMATS = `${NAMES} ${NAMES.replace(/\w+/g, '$&Prefix')} qualifiedName labelValue uri uuid byte date datetime`;

/** The signatures for each of the words, which stands in them as `#`. */
const each = (words: string, ...signatures: string[]): string[] =>
  words.split(' ').flatMap((word) => signatures.map((signature) => signature.replaceAll('#', word)));

type Row = [Traits, ...signatures: string[]];

const standard = (): Row[] => [
  [{}, '_&&_(bool, bool): bool', '_||_(bool, bool): bool', '!_(bool): bool', '_?_:_(bool, A, A): A'],
  [{ cost: comparison, estimate: equality }, '_==_(A, A): bool'],
  [{ cost: comparison }, '_!=_(A, A): bool', ...each(ORDERS, '#(string, string): bool', '#(bytes, bytes): bool')],
  [{}, ...each(SCALARS, '_<_(#, #): bool', '_<=_(#, #): bool', '_>_(#, #): bool', '_>=_(#, #): bool')],
  [{ since: 29 }, ...each(ORDERS, '#(int, uint): bool', '#(int, double): bool', '#(uint, double): bool')],
  [{ since: 29 }, ...each(ORDERS, '#(uint, int): bool', '#(double, int): bool', '#(double, uint): bool')],
  [{}, ...each(NUMBERS, '_+_(#, #): #', '_-_(#, #): #', '_*_(#, #): #', '_/_(#, #): #')],
  [{}, ...each('int uint', '_%_(#, #): #'), ...each('int double', '-_(#): #')],
  [{ cost: (a, b) => scan(a + b), size: bothSizes }, ...each('string bytes', '_+_(#, #): #')],
  [{ size: bothSizes }, '_+_(list<A>, list<A>): list<A>'],
  [{}, '_[_](list<A>, int): A', '_[_](map<A, B>, A): B', '@in(A, map<A, B>): bool'],
  [{ cost: (_, list) => list }, '@in(A, list<A>): bool'],
  [{}, ...each('list<A> string bytes', 'size(#): int', '.size(#): int'), ...each('size .size', '#(map<A, B>): int')],
  [{}, 'dyn(A): dyn', 'type(A): type<A>', 'bool(bool): bool', 'bool(string): bool', 'bytes(bytes): bytes'],
  [{}, ...each(`${NUMBERS} string`, 'int(#): int', 'uint(#): uint', 'double(#): double')],
  [{}, ...each(`${SCALARS} string`, 'string(#): string')],
  [{ cost: scan, size: sameSize }, 'string(bytes): string'],
  [{ cost: scan, size: ([text]) => 4 * text!.size }, 'bytes(string): bytes'],
];

const times = (): Row[] => [
  [{}, ...each('duration timestamp', '#(#): #', '#(string): #', 'int(#): int'), 'timestamp(int): timestamp'],
  [{}, ...each('_+_ _-_', '#(duration, duration): duration', '#(timestamp, duration): timestamp')],
  [{}, '_+_(duration, timestamp): timestamp', '_-_(timestamp, timestamp): duration'],
  [{}, ...each(CALENDAR, '#(timestamp): int', '#(timestamp, string): int'), ...each(CLOCK, '#(duration): int')],
];

const strings = (): Row[] => [
  [{ cost: (a, b) => scan(a) * scan(b) }, '.contains(string, string): bool'],
  [
    { cost: scan, estimate: ([, part]) => scan(part!.size) },
    ...each('.startsWith .endsWith', '#(string, string): bool'),
  ],
  [{}, 'matches(string, string): bool', '.charAt(string, int): string'],
  [{ cost: search }, '.matches(string, string): bool'],
  [{ cost: search, size: sameSize }, '.find(string, string): string', '.findAll(string, string): list<string>'],
  [{ cost: search, size: sameSize }, '.findAll(string, string, int): list<string>'],
  [TRAVERSAL, ...each('.indexOf .lastIndexOf', '#(string, string): int', '#(string, string, int): int')],
  [{ cost: scan, size: sameSize }, ...each('.lowerAscii .upperAscii .trim', '#(string): string')],
  [{ cost: scan, size: sameSize }, '.substring(string, int): string', '.substring(string, int, int): string'],
  [{ cost: scanTwice, size: replaced }, '.replace(string, string, string): string'],
  [{ cost: scanTwice, size: replaced }, '.replace(string, string, string, int): string'],
  [
    { cost: scanTwice, size: ([text, , most]) => (Number(most?.literal) < 0 ? UNBOUNDED : count(most, text!.size)) },
    '.split(string, string): list<string>',
    '.split(string, string, int): list<string>',
  ],
  [
    { cost: (_a, _b, result) => scanTwice(result), estimate: (...args) => scan(joined(...args)), size: joined },
    '.join(list<string>): string',
    '.join(list<string>, string): string',
  ],
  [{ since: 30, cost: scan }, '.format(string, list<dyn>): string'],
  [{ since: 30, cost: scan, size: ([text]) => 2 * text!.size + 2 }, 'strings.quote(string): string'],
];

/** The estimate takes the work on such a list for its size. */
const madeList = (work: Estimate, cost: Cost, factor: Estimate = () => 1): Traits => ({
  since: 35,
  cost,
  size: work,
  estimate: (...args) => newList(work(...args) * factor(...args)),
});
const byResult = (_a: number, _b: number, result: number): number => newList(result);
const squared: Estimate = ([list]) => list!.size ** 2;
const sorting = (factor: number): Traits =>
  madeList(
    squared,
    (size) => newList(factor * size ** 2),
    () => factor,
  );
const sliced: Estimate = ([list, start, end]) => count(end, list!.size) - count(start, 0);

const lists = (): Row[] => [
  [TRAVERSAL, ...each(ORDERED, '.isSorted(list<#>): bool', '.min(list<#>): #', '.max(list<#>): #')],
  [
    TRAVERSAL,
    ...each(`${NUMBERS} duration`, '.sum(list<#>): #'),
    ...each('.indexOf .lastIndexOf', '#(list<A>, A): int'),
  ],
  [{ since: 30, cost: (a, b) => 1 + a * b }, ...each('sets.contains sets.intersects', '#(list<A>, list<A>): bool')],
  [{ since: 30, cost: (a, b) => 1 + 2 * a * b }, 'sets.equivalent(list<A>, list<A>): bool'],
  [
    madeList((...args) => (sliced(...args) < 0 ? UNBOUNDED : sliced(...args)), byResult),
    '.slice(list<A>, int, int): list<A>',
  ],
  [madeList(([length]) => count(length, UNBOUNDED), byResult), 'lists.range(int): list<int>'],
  [madeList(sameSize, newList), '.reverse(list<A>): list<A>', '.flatten(list<list<A>>): list<A>'],
  [madeList(sameSize, newList, ([, depth]) => count(depth, UNBOUNDED)), '.flatten(list<dyn>, int): list<dyn>'],
  [sorting(2), '.distinct(list<A>): list<A>', ...each(SCALARS, '.sort(list<#>): list<#>')],
  [sorting(2.1), ...each('string bytes', '.sort(list<#>): list<#>')],
];

const optionals = (): Row[] => [
  [{ since: 29 }, 'optional.none(): optional<A>', ...each('of ofNonZeroValue', 'optional.#(A): optional<A>')],
  [{ since: 29 }, '.value(optional<A>): A', '.hasValue(optional<A>): bool'],
  [{ since: 29 }, '.or(optional<A>, optional<A>): optional<A>', '.orValue(optional<A>, A): A'],
  [{ since: 29 }, '_[?_](list<A>, int): optional<A>', '_[?_](map<A, B>, A): optional<B>'],
  [
    { since: 29 },
    ...each('_[_] _[?_]', '#(optional<list<A>>, int): optional<A>', '#(optional<map<A, B>>, A): optional<B>'),
  ],
  [{ since: 33 }, ...each('.first .last', '#(list<A>): optional<A>')],
  [{ since: 33 }, ...each('optional.unwrap .unwrapOpt', '#(list<optional<A>>): list<A>')],
];

const SEMVER: Traits = { since: 34, sooner: { device: 31 } };
const ADDRESS_KINDS = '.isUnspecified .isLoopback .isLinkLocalMulticast .isLinkLocalUnicast .isGlobalUnicast';
/** The estimate reckons with an IPv6 address, and the count with the prefix alone. */
const within = (estimated: number, counted: number, isText: boolean): Traits => ({
  since: 31,
  cost: (_, text) => counted + (isText ? scan(text) : 0),
  estimate: ([, text]) => estimated + (isText ? scan(text!.size) : 0),
});

const kubernetes = (): Row[] => [
  [{ cost: scan, size: ([text], minor) => (minor >= 32 ? text!.size : undefined) }, 'url(string): url'],
  [{}, 'isURL(string): bool', '.getQuery(url): map<string, list<string>>'],
  [{}, ...each('.getScheme .getHost .getHostname .getPort .getEscapedPath', '#(url): string')],
  [
    { since: 29, cost: scan, estimate: ([text], minor) => (minor >= 30 ? scan(text!.size) : 1) },
    'quantity(string): quantity',
    'isQuantity(string): bool',
  ],
  [{ since: 29 }, 'sign(quantity): int', '.asInteger(quantity): int', '.isInteger(quantity): bool'],
  [{ since: 29 }, '.asApproximateFloat(quantity): double', '.compareTo(quantity, quantity): int'],
  [{ since: 29 }, ...each('.isLessThan .isGreaterThan', '#(quantity, quantity): bool')],
  [{ since: 29 }, ...each('.add .sub', '#(quantity, quantity): quantity', '#(quantity, int): quantity')],
  [{ since: 31, cost: scan }, ...each('ip cidr', '#(string): #'), ...each('isIP isCIDR', '#(string): bool')],
  [{ since: 31, cost: scanTwice }, 'ip.isCanonical(string): bool'],
  [{ since: 31 }, ...each('ip cidr', 'string(#): string'), '.family(ip): int', ...each(ADDRESS_KINDS, '#(ip): bool')],
  [{ since: 31 }, '.ip(cidr): ip', '.prefixLength(cidr): int', '.masked(cidr): cidr'],
  [within(4, 1, false), '.containsIP(cidr, ip): bool'],
  [within(4, 1, true), '.containsIP(cidr, string): bool'],
  [within(7, 3, false), '.containsCIDR(cidr, cidr): bool'],
  [within(7, 3, true), '.containsCIDR(cidr, string): bool'],
  [{ since: 32 }, ...each(FORMATS, 'format.#(): format'), 'format.named(string): optional<format>'],
  // The count depends on the format. This is that of the cheapest that has a pattern.
  [
    { since: 32, cost: (_, text) => search(text, 30), estimate: ([, text]) => scan(text!.size) * 32 },
    '.validate(format, string): optional<list<string>>',
  ],
  [{ ...SEMVER, cost: scan }, 'semver(string): semver', 'isSemver(string): bool'],
  [{ since: 34, sooner: { device: 33 }, cost: scan }, 'semver(string, bool): semver', 'isSemver(string, bool): bool'],
  [SEMVER, ...each('.major .minor .patch', '#(semver): int'), '.compareTo(semver, semver): int'],
  [SEMVER, ...each('.isLessThan .isGreaterThan', '#(semver, semver): bool')],
];

/** No value of these types can be had offline, and mutations and selectors are not evaluated. So these are only checked. */
const checkedOnly = (): Row[] => [
  [{ since: 27 }, '.path(authorizer, string): pathCheck', '.group(authorizer, string): groupCheck'],
  [
    { since: 27 },
    '.serviceAccount(authorizer, string, string): authorizer',
    '.resource(groupCheck, string): resourceCheck',
  ],
  [{ since: 27 }, ...each('.subresource .namespace .name', '#(resourceCheck, string): resourceCheck')],
  [
    { since: 31, gate: 'AuthorizeWithSelectors' },
    ...each('field label', '.#Selector(resourceCheck, string): resourceCheck'),
  ],
  [{ since: 27, cost: () => 350_000 }, ...each('pathCheck resourceCheck', '.check(#, string): decision')],
  [{ since: 27 }, ...each('.allowed .errored', '#(decision): bool'), ...each('.reason .error', '#(decision): string')],
  [{ since: Infinity, sooner: { mutation: 0 }, cost: scan, size: sameSize }, 'jsonpatch.escapeKey(string): string'],
  [{ since: Infinity, sooner: { device: 36 } }, '.includes(dyn, dyn): bool'],
];

function declarationsIn(rows: Row[]): Declaration[] {
  return rows.flatMap(([traits, ...lines]) =>
    lines.map((line) => {
      const [, name = '', operands = '', result = ''] = /^(.+)\((.*)\): (.+)$/.exec(line)!;
      return { ...traits, name, operands: readTypes(operands), result: readTypes(result)[0]! };
    }),
  );
}

let byName: Map<string, Declaration[]> | undefined;

/** The overloads of each name. */
export function declarations(): ReadonlyMap<string, readonly Declaration[]> {
  if (byName) return byName;
  byName = new Map();
  const rows = [standard, times, strings, lists, optionals, kubernetes, checkedOnly].flatMap((group) => group());
  for (const one of declarationsIn(rows)) byName.set(one.name, [...(byName.get(one.name) ?? []), one]);
  return byName;
}
