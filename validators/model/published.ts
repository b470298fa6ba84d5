/** As much of a value's facts as JSON Schema can say, in words that stock ajv and TypeBox read alike. */
import { INT32, INT64 } from '../checks/scalars.js';
import type { Format } from '../core/format.js';
import { holds, type Limits } from '../core/limits.js';
import type { Server } from '../core/target.js';
import { definedIn, type Fields } from '../core/values.js';
import { base64, microTimestamp, timestamp } from '../go/encodings.js';
import { quantityText } from '../go/quantity.js';
import type { Field, Keywords } from './schema.js';

type Demands = Partial<Pick<Field, 'format' | 'limits' | 'zeroIsUnset'>> & { keywords?: Keywords<unknown> };

const ENCODINGS: Partial<Record<string, Format>> = {
  byte: base64,
  'date-time': timestamp,
  'micro-time': microTimestamp,
  quantity: quantityText,
};

/** The keywords for a value that has the JSON type `type`. */
export function publishedKeywords(type: string, demands: Demands, server: Server): Fields {
  const limits: Limits = Object.assign({}, ...(demands.limits ?? []).filter((when) => holds(when, server)));
  return Object.fromEntries(definedIn(keywordsFor(type, demands, limits)));
}

function keywordsFor(type: string, demands: Demands, limits: Limits): Fields {
  const { format, keywords = {} } = demands;
  const least = limits.nonEmpty && 1;
  if (type === 'array') {
    const { minItems = least, maxItems = limits.maxItems } = keywords;
    return { minItems, maxItems, uniqueItems: limits.unique === true || undefined };
  }
  if (type === 'object') {
    const { minProperties = least, maxProperties = limits.maxItems } = keywords;
    return { minProperties, maxProperties };
  }
  if (type === 'integer' || type === 'number') {
    const [min, max] = type === 'number' ? [] : format?.startsWith('int64') ? [-INT64, INT64] : [-INT32, INT32 - 1];
    const { minimum = limits.min ?? min, maximum = limits.max ?? max, multipleOf } = keywords;
    return { minimum, maximum, multipleOf };
  }
  if (type !== 'string') return {};
  const encoding = ENCODINGS[format ?? ''];
  const { pattern, maxLength = encoding ? undefined : limits.maxLength } = encoding ?? limits.format ?? {};
  const spared = !encoding && !limits.nonEmpty && demands.zeroIsUnset && !pattern?.test('') ? '^$|' : '';
  return {
    minLength: keywords.minLength ?? least,
    maxLength: keywords.maxLength ?? maxLength,
    pattern: isPortable(keywords.pattern) ? keywords.pattern : pattern && spared + pattern.source,
  };
}

/** A CRD's pattern is RE2. Only one that JavaScript reads the same way, with and without its `u` flag, is published. */
function isPortable(pattern: unknown): boolean {
  if (typeof pattern !== 'string' || /\[:|\\[pPsS]/.test(pattern)) return false;
  try {
    return !!new RegExp(pattern, 'u');
  } catch {
    return false;
  }
}
