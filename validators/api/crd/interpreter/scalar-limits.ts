/** What a schema asks of a string or a number. Each check passes over values of other types. */
import { codePoints, conforms } from '../../../core/format.js';
import { counted, printable, show } from '../../../core/wording.js';
import { stringFormat } from '../../../formats/openapi.js';
import { compilePattern } from '../../../go/patterns.js';
import type { Schema } from '../../../model/members.js';
import { type Faults, fault, type ValueCheck } from './faults.js';

const INT64 = 2 ** 63;
const SHOWN_PATTERN = 200;

export function stringLimits(schema: Schema): ValueCheck | undefined {
  const { minLength = 0, maxLength = Infinity, pattern = '' } = schema;
  const format = stringFormat(schema.format);
  const dfa = pattern ? compilePattern(pattern)?.dfa : undefined;
  if (minLength === 0 && maxLength === Infinity && !dfa && !format) return undefined;
  return (text, minor) => {
    if (typeof text !== 'string') return undefined;
    // A code point is one or two units long, so most lengths need no counting.
    if (text.length > maxLength && codePoints(text) > maxLength) {
      return fault('too-long', `must be at most ${counted(maxLength, 'character')} long, not ${codePoints(text)}`);
    }
    if (text.length < 2 * minLength && codePoints(text) < minLength) {
      return fault('invalid', minLength > 1 ? `must be at least ${minLength} characters long` : 'must not be empty');
    }
    if (dfa && !dfa.test(text))
      return fault('format', `must match ${printable(pattern, SHOWN_PATTERN)}; got ${show(text)}`);
    if (!format || minor < (format.since ?? 0) || conforms(text, format)) return undefined;
    return fault('format', `must be ${format.expected}; got ${show(text)}`);
  };
}

export function numberLimits(schema: Schema): ValueCheck | undefined {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  if (minimum === -Infinity && maximum === Infinity && multipleOf === undefined) return undefined;
  const outside = (bound: string, value: number): Faults => fault('range', `must be ${bound}, not ${value}`);
  return (value) => {
    if (typeof value !== 'number') return undefined;
    // The server compares a whole number with the whole part of each limit.
    const whole = Number.isInteger(value) && Math.abs(value) < INT64;
    const min = whole ? Math.trunc(minimum) : minimum;
    const max = whole ? Math.trunc(maximum) : maximum;
    if (exclusiveMinimum ? value <= min : value < min) {
      return outside(`${exclusiveMinimum ? 'above' : 'at least'} ${minimum}`, value);
    }
    if (exclusiveMaximum ? value >= max : value > max) {
      return outside(`${exclusiveMaximum ? 'below' : 'at most'} ${max}`, value);
    }
    if (multipleOf === undefined) return undefined;
    if (whole ? multipleOf > 0 && value % Math.trunc(multipleOf) === 0 : isMultiple(value, multipleOf))
      return undefined;
    return whole && !Number.isInteger(multipleOf)
      ? fault('invalid', `is refused, since the server rounds \`multipleOf: ${multipleOf}\` down for a whole number`)
      : outside(`a multiple of ${multipleOf}`, value);
  };
}

/** Before 1.36 the server passes over the formats of numbers. */
export function formatRange({ type, format }: Schema): ValueCheck | undefined {
  const isInt32 = type === 'integer' && format === 'int32';
  if (!isInt32 && !(type === 'number' && format === 'float')) return undefined;
  return (value, minor) => {
    if (minor < 36 || typeof value !== 'number') return undefined;
    const fits = isInt32 ? (value | 0) === value : Number.isFinite(Math.fround(value));
    return fits ? undefined : fault('range', `must fit in 32 bits, which ${value} does not`);
  };
}

/** Allows for the rounding of binary fractions, as the server does. */
function isMultiple(value: number, factor: number): boolean {
  const times = factor < 1 ? (1 / factor) * value : value / factor;
  if (factor <= 0 || !(Math.abs(times) <= Number.MAX_SAFE_INTEGER)) return false;
  const whole = Math.trunc(times);
  return times === whole || (whole > 0 && (times - whole) / (times + whole) < 1e-9);
}
