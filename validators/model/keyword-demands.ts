/** What the keywords of JSON Schema add to a shortcut. */
import type { Format } from '../core/format.js';
import { definedIn } from '../core/values.js';
import { stringFormat } from '../formats/openapi.js';
import { compilePattern } from '../go/patterns.js';
import type { View } from './node.js';
import { type Demand, type Form, INT32_RANGE } from './shortcuts.js';

const BOUNDS = [
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const;

export type Bounds = Partial<Record<(typeof BOUNDS)[number], number>>;

/** Whether `demandOfBounds` sees to a keyword. */
export const isBound = (keyword: string): boolean => BOUNDS.includes(keyword as keyof Bounds);

/** Enough for the bounds to hold, both on a server and for stock ajv. */
export function demandOfBounds(bounds: Bounds, type: Form['type']): Demand {
  const { minLength, maxLength, minimum, maximum, minItems, maxItems, minProperties, maxProperties } = bounds;
  // A server compares a whole number with the whole part of a bound.
  const ofNumber = { min: minimum && Math.ceil(minimum), max: maximum && Math.floor(maximum) };
  const byType: Record<Form['type'], Demand> = {
    // Lengths are in code points, each of which is one or two units long.
    string: { min: minLength && 2 * minLength - 1, max: maxLength },
    integer: ofNumber,
    number: ofNumber,
    boolean: {},
    list: { min: minItems, max: maxItems },
    map: { min: minProperties, max: maxProperties },
  };
  return { ...byType[type], while: 'judging' };
}

/** Enough for the keywords of a CRD's node to hold. Nothing is, for those that only their rules can tell. */
export function demandsOfKeywords(view: View, type: Form['type']): Demand[] | undefined {
  const { pattern, format, unique, enum: values, ...others } = view.keywords ?? {};
  if (view.definition || (values && !view.enum) || format === 'float') return undefined;
  if (!definedIn(others).every(([keyword]) => isBound(keyword))) return undefined;
  const demands: Demand[] = [demandOfBounds(others, type)];
  if (type === 'string') demands.push({ format: matching(pattern) }, { format: stringFormat(format) });
  if (type === 'integer' && format === 'int32') demands.push(INT32_RANGE);
  if (type === 'list' && unique) demands.push({ distinct: view.listKeys?.[0] ?? true });
  return demands.map((demand) => ({ ...demand, while: 'judging' }));
}

function matching(source: string | undefined): Format | undefined {
  const pattern = source ? compilePattern(source) : undefined;
  // A large one is left to the rule, which counts its work.
  return pattern && { expected: source!, test: (text) => pattern.isSmall && pattern.test(text) === true };
}
