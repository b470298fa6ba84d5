/** What a CRD asks of a string or a number. Each rule passes over values of other types. */
import { codePoints } from '../core/format.js';
import type { Report, Rule } from '../core/report.js';
import { counted, oneLine, show } from '../core/wording.js';
import { stringFormat } from '../formats/openapi.js';
import { compilePattern, type Pattern } from '../go/patterns.js';
import type { View } from './node.js';

const INT64 = 2 ** 63;
const SHOWN_PATTERN = 200;
/** Of all the patterns of one object together: a second or two. */
const MOST_STEPS = 20_000_000;
const STEPS = /* @__PURE__ */ new WeakMap<Report, number>();

function testWithinBudget(pattern: Pattern, text: string, at: Report): boolean | undefined {
  const [spent = 0, before] = [STEPS.get(at), pattern.steps];
  if (spent > MOST_STEPS) return undefined;
  const matches = pattern.test(text);
  if (pattern.steps > before) STEPS.set(at, spent + pattern.steps - before);
  return matches;
}

export function stringRule({ keywords = {} }: View): Rule<unknown> | undefined {
  const { minLength = 0, maxLength = Infinity, pattern: source = '' } = keywords;
  const format = stringFormat(keywords.format);
  const pattern = source ? compilePattern(source) : undefined;
  if (minLength === 0 && maxLength === Infinity && !pattern && !format) return undefined;
  const shown = oneLine(source, SHOWN_PATTERN);
  return (text, at) => {
    if (typeof text !== 'string') return;
    // A code point is one or two units long, so most lengths need no counting.
    if (text.length > maxLength && codePoints(text) > maxLength) {
      return at.refuse(
        [],
        'too-long',
        `must be at most ${counted(maxLength, 'character')} long, not ${codePoints(text)}`,
      );
    }
    if (text.length < 2 * minLength && codePoints(text) < minLength) {
      return at.invalid([], minLength > 1 ? `must be at least ${minLength} characters long` : 'must not be empty');
    }
    const matches = pattern ? testWithinBudget(pattern, text, at) : true;
    if (matches === undefined) at.warn([], 'unchecked', `is not checked against ${shown}, which would take too long`);
    if (matches === false) at.refuse([], 'format', `must match ${shown}; got ${show(text)}`);
    else if (format && at.minor >= (format.since ?? 0)) at.format([], text, format);
  };
}

export function numberRule({ keywords = {} }: View): Rule<unknown> | undefined {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum, multipleOf } = keywords;
  if (minimum === -Infinity && maximum === Infinity && multipleOf === undefined) return undefined;
  return (value, at) => {
    if (typeof value !== 'number') return;
    // The server compares a whole number with the whole part of each limit.
    const whole = Number.isInteger(value) && Math.abs(value) < INT64;
    const min = whole ? Math.trunc(minimum) : minimum;
    const max = whole ? Math.trunc(maximum) : maximum;
    let expected: string;
    if (exclusiveMinimum ? value <= min : value < min) {
      expected = `${exclusiveMinimum ? 'above' : 'at least'} ${minimum}`;
    } else if (exclusiveMaximum ? value >= max : value > max) {
      expected = `${exclusiveMaximum ? 'below' : 'at most'} ${max}`;
    } else if (
      multipleOf === undefined ||
      (whole ? multipleOf > 0 && value % Math.trunc(multipleOf) === 0 : isMultiple(value, multipleOf))
    ) {
      return;
    } else if (whole && !Number.isInteger(multipleOf)) {
      return at.invalid(
        [],
        `is refused, since the server rounds \`multipleOf: ${multipleOf}\` down for a whole number`,
      );
    } else {
      expected = `a multiple of ${multipleOf}`;
    }
    at.refuse([], 'range', `must be ${expected}, not ${value}`, { expected });
  };
}

/** Before 1.36 the server passes over the formats of numbers. */
export function widthRule({ type, keywords: { format } = {} }: View): Rule<unknown> | undefined {
  const isInt32 = type === 'integer' && format === 'int32';
  if (!isInt32 && !(type === 'number' && format === 'float')) return undefined;
  return (value, at) => {
    if (at.minor < 36 || typeof value !== 'number') return;
    const fits = isInt32 ? (value | 0) === value : Number.isFinite(Math.fround(value));
    if (!fits) at.refuse([], 'range', `must fit in 32 bits, which ${value} does not`);
  };
}

/** Allows for the rounding of binary fractions, as the server does. */
function isMultiple(value: number, factor: number): boolean {
  const times = factor < 1 ? (1 / factor) * value : value / factor;
  if (factor <= 0 || !(Math.abs(times) <= Number.MAX_SAFE_INTEGER)) return false;
  const whole = Math.trunc(times);
  return times === whole || (whole > 0 && (times - whole) / (times + whole) < 1e-9);
}
