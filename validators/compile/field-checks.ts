/** Puts together the check of one field from its schema. */

import * as checks from '../checks/index.js';
import type { Limits, When } from '../core/limits.js';
import type { Check } from '../core/run.js';
import { type Field, nameOf, type Schema } from '../model/schema.js';
import type { Shaped } from '../model/shapes.js';
import { call, type Linker, Term, term } from './terms.js';

const BY_FORMAT = {
  int32: checks.int32,
  int64: checks.int64,
  byte: checks.bytes,
  'date-time': checks.time,
  'micro-time': checks.microTime,
  quantity: checks.quantity,
  'int-or-string': checks.intOrString,
  'int64-or-string': checks.int64OrString,
};

/** The JSON that decodes to Go's zero value, or `null` where the type has none. */
export function zeroOf({ type, format, $ref, anyOf, enum: values, open }: Schema): checks.Zero {
  if (format === 'quantity') return '0';
  if (format?.endsWith('or-string') || type === 'integer' || type === 'number') return 0;
  if (type === 'string') return (values && !open) || format?.endsWith('time') ? null : '';
  if (type === 'boolean') return false;
  return type === 'array' ? [] : $ref || anyOf || type === 'object' ? {} : null;
}

export function checkOfField(field: Field, owner: Shaped, linker: Linker): Term<Check> {
  const { gate, releases, uncheckedIn } = field;
  let check = checkOfValue(field, owner, linker);
  if (field.neverNull) check = call(linker, checks.neverNull, check);
  if (uncheckedIn) check = call(linker, checks.unchecked, check, uncheckedIn);
  if (field.discarded) check = call(linker, checks.discarded, check);
  if (field.discarded && owner.custom) check = call(linker, checks.keysOnly, check);
  // A reply may come from a server that is newer, or has other gates, than the target.
  if (owner.shape === 'output') return check;
  if (gate) check = call(linker, checks.gated, check, gate);
  return releases ? call(linker, checks.released, check, releases) : check;
}

function checkOfValue(schema: Schema | Field, owner: Shaped, linker: Linker): Term<Check> {
  const emptyIsUnset = 'zeroIsUnset' in schema;
  let check = checkOfType(schema, emptyIsUnset, owner, linker);
  const encoding = schema.format === 'quantity' ? 'quantity' : schema.format === 'byte' ? 'base64' : undefined;
  const reading = encoding ?? (emptyIsUnset && schema.type === 'string' ? 'emptyIsUnset' : undefined);
  for (const limits of combined(schema.limits ?? [])) check = call(linker, checks.limited, check, limits, reading);
  if (schema.mergeKeys) check = call(linker, checks.merged, check, schema.mergeKeys);
  return schema.nullable ? call(linker, checks.nullable, check) : check;
}

function checkOfType(schema: Schema, emptyIsUnset: boolean, owner: Shaped, linker: Linker): Term<Check> {
  const { $ref, shape, type, format, items, additionalProperties, anyOf } = schema;
  const known = (check: Check): Term<Check> => term(linker, check) as Term<Check>;
  const inner = (part: Schema): Term<Check> => checkOfValue(part, owner, linker);
  const zero = (part: Schema): checks.Zero | undefined => {
    if (owner.custom) return undefined;
    return zeroOf(part) ?? (part.enum ? '' : undefined);
  };

  if ($ref === owner.id && shape === owner.shape) {
    const self = (): Check => linker.checkOf($ref, shape).value;
    return call(linker, checks.recursion, new Term(self, `()=>check${nameOf($ref)}`));
  }
  if ($ref) return linker.checkOf($ref, shape!);
  if (items) return call(linker, checks.listOf, inner(items), zero(items));
  if (additionalProperties) return call(linker, checks.mapOf, inner(additionalProperties), zero(additionalProperties));
  if (anyOf) {
    return call(linker, checks.unionOf, Object.fromEntries(anyOf.map((part) => [part.type ?? 'object', inner(part)])));
  }
  if (schema.enum && !schema.open) {
    if (type !== 'string') return call(linker, checks.literalOf, schema.enum);
    return call(linker, checks.enumOf, schema.enum, emptyIsUnset || undefined);
  }
  if (format) return known(format === 'quantity' && type === 'string' ? checks.quantityString : BY_FORMAT[format]);
  if (type === 'string' || type === 'boolean' || type === 'number') return known(checks[type]);
  return known(checks.json);
}

const WHEN: (keyof When)[] = ['since', 'before', 'with', 'without'];

/** Joins limits that hold in the same releases, so that a field pays for one wrapper. */
function combined(all: Limits[]): Limits[] {
  const joined: Limits[] = [];
  for (const limits of all) {
    const clashes = (other: Limits): boolean =>
      Object.keys(limits).some((key) => !WHEN.includes(key as keyof When) && key in other);
    const i = joined.findIndex((other) => WHEN.every((key) => other[key] === limits[key]) && !clashes(other));
    if (i < 0) joined.push(limits);
    else joined[i] = { ...joined[i], ...limits };
  }
  return joined;
}
