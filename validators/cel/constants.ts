/** What the server finds wrong with the literal operands of a call when it compiles an expression. */
import { conforms } from '../core/format.js';
import { counted, either, show } from '../core/wording.js';
import { parseDuration } from '../go/durations.js';
import { timestamp } from '../go/encodings.js';
import { isRe2 } from '../go/patterns.js';
import type { Typed } from './checker.js';
import { refuse } from './errors.js';
import { isInt, isTime, isUint, parseBool, parseDouble, parseInt64, parseUint64, truncate } from './literals.js';
import type { Call, ListOf, Scalar } from './syntax.js';
import { printType } from './types.js';

function isWhole(value: Scalar, parse: typeof parseInt64, fits: typeof isInt): boolean {
  if (typeof value === 'number') return truncate(value, fits) !== undefined;
  return typeof value === 'string' ? parse(value) !== undefined : fits(value as bigint);
}

function isMoment(value: Scalar): boolean {
  return typeof value === 'string' ? conforms(value, timestamp) && !value.startsWith('0000') : isTime(value as bigint);
}

/** What the operand of each conversion must be. */
const CONVERSIONS: Readonly<Record<string, [string, (value: Scalar) => boolean]>> = {
  int: ['a whole number of 64 bits', (value) => isWhole(value, parseInt64, isInt)],
  uint: ['an unsigned whole number of 64 bits', (value) => isWhole(value, parseUint64, isUint)],
  double: ['a number', (value) => typeof value !== 'string' || parseDouble(value) !== undefined],
  bool: ['true or false', (value) => typeof value !== 'string' || parseBool(value) !== undefined],
  duration: ['a duration such as "1h30m", in hours at most', (value) => parseDuration(String(value)) !== undefined],
  timestamp: [timestamp.expected, isMoment],
};

export function literalsSuitCall({ name, operands }: Pick<Call<Typed>, 'name' | 'operands'>): void {
  const [first, second] = operands;
  if (Object.hasOwn(CONVERSIONS, name) && first?.kind === 'literal') {
    const [expected, suits] = CONVERSIONS[name]!;
    if (!suits(first.value)) refuse(`\`${name}\` needs ${expected}`, first);
  }
  if (/^(?:\.?matches|\.find|\.findAll)$/.test(name) && second?.kind === 'literal' && !isRe2(String(second.value))) {
    refuse('the pattern is not a regular expression in the syntax of RE2', second);
  }
  if (/^_\[\??_\]$/.test(name) && second?.kind === 'literal' && ['null', 'bytes'].includes(second.type.name)) {
    refuse(`an index cannot be ${second.type.name}`, second);
  }
  if (name === '.format' && first?.kind === 'literal' && second?.kind === 'list') {
    valuesSuitTemplate(String(first.value), first, second);
  }
}

/** With its precision and its verb. */
export const CLAUSE = /%%|%(?:\.(\d+))?([^]?)/g;

const PRINTABLE = 'string int uint double bool bytes list map timestamp duration type null';
/** The types that each clause of `format` takes. */
export const VERBS: Readonly<Record<string, string>> = {
  s: PRINTABLE,
  d: 'int uint',
  o: 'int uint',
  b: 'int uint bool',
  f: 'double string',
  e: 'double string',
  x: 'int uint string bytes',
  X: 'int uint string bytes',
};

function valuesSuitTemplate(template: string, place: { start: number }, list: ListOf<Typed>): void {
  const clauses = [...template.matchAll(CLAUSE)].filter(([clause]) => clause !== '%%');
  clauses.forEach(([clause, , verb], i) => {
    const types = VERBS[verb!]?.split(' ') ?? refuse(`\`format\` has no clause ${show(clause)}`, place);
    const value = list.items[i]?.value;
    if (value && value.type.name !== 'dyn' && !types.includes(value.type.name)) {
      refuse(`${show(clause)} takes ${either(types)}, not ${printType(value.type)}`, value);
    }
  });
  if (clauses.length !== list.items.length) {
    refuse(`the text needs ${counted(clauses.length, 'value')}, not ${list.items.length}`, list);
  }
}
