/** The keywords of a user's own schema, which mean what they mean to stock ajv. */
import { FormatRegistry } from '@sinclair/typebox';
import { Ajv2019, type ErrorObject, type ValidateFunction } from 'ajv/dist/2019.js';
import { type IssueCode, UsageError } from '../core/issue.js';
import type { Report } from '../core/report.js';
import type { Check } from '../core/run.js';
import type { Fields } from '../core/values.js';
import { show } from '../core/wording.js';
import { stringFormat } from '../formats/openapi.js';
import { type Bounds, demandOfBounds, isBound } from '../model/keyword-demands.js';
import { type Demand, type Form, narrowed, withShortcut } from '../model/shortcuts.js';

const CODES: Partial<Record<string, IssueCode>> = {
  type: 'type',
  required: 'required',
  enum: 'enum',
  const: 'enum',
  pattern: 'format',
  minimum: 'range',
  maximum: 'range',
  exclusiveMinimum: 'range',
  exclusiveMaximum: 'range',
  multipleOf: 'range',
  maxLength: 'too-long',
  maxItems: 'too-many',
  maxProperties: 'too-many',
  uniqueItems: 'duplicate',
  additionalProperties: 'unknown-field',
  unevaluatedProperties: 'unknown-field',
};

let stock: Ajv2019 | undefined;

/** `check`, and then whichever of `keywords` ask something of a value. */
export function withStockKeywords(check: Check, { $id: _id, format, ...keywords }: Fields): Check {
  stock ??= new Ajv2019({
    strict: false,
    allErrors: true,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    unicodeRegExp: false,
  });
  const asked = Object.keys(keywords).filter((keyword) => stock!.getKeyword(keyword));
  const validate = asked.length > 0 ? compiled(stock, keywords) : undefined;
  if (!validate && typeof format !== 'string') return check;
  const isPlain = format === undefined && asked.every((keyword) => isBound(keyword) || keyword === 'pattern');
  const shortcut = isPlain ? narrowed(check, ({ type }) => demandsOf(keywords, type)) : [];
  return withShortcut(shortcut, function (given) {
    const value = check.call(this, given);
    if (!this.judging || value === undefined) return value;
    if (validate && !validate(value)) for (const error of validate.errors!) report(error, value, this);
    if (typeof format === 'string' && typeof value === 'string') hasFormat(value, this, format);
    return value;
  });
}

/** ajv has compiled the keywords, so they are of the right types. */
function demandsOf({ pattern, ...bounds }: Bounds & { pattern?: string }, type: Form['type']): Demand[] {
  const format = pattern === undefined ? undefined : { expected: pattern, pattern: new RegExp(pattern) };
  return [demandOfBounds(bounds, type), type === 'string' ? { while: 'judging', format } : {}];
}

function compiled(ajv: Ajv2019, keywords: Fields): ValidateFunction {
  try {
    return ajv.compile(keywords);
  } catch (error) {
    throw new UsageError(`the schema cannot be compiled: ${(error as Error).message}`);
  } finally {
    ajv.removeSchema(keywords);
  }
}

function report(
  { instancePath, keyword, params, message = 'is not valid' }: ErrorObject,
  root: unknown,
  at: Report,
): void {
  let value = root;
  const steps = instancePath
    .split('/')
    .slice(1)
    .map((token) => {
      const key = Array.isArray(value) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~');
      value = (value as Fields)[key];
      return key;
    });
  const field = (params['missingProperty'] ?? params['additionalProperty'] ?? params['unevaluatedProperty']) as
    | string
    | undefined;
  const code = CODES[keyword] ?? 'invalid';
  if (field === undefined) at.refuse(steps, code, message.replace('NOT', 'not'));
  else at.refuse([...steps, field], code, code === 'unknown-field' ? 'is not a known field' : 'is required');
}

/** A format that the user has registered with TypeBox, or else one that Kubernetes knows. */
function hasFormat(text: string, at: Report, name: string): void {
  const test = FormatRegistry.Get(name);
  const format = test ? { expected: `of the format ${show(name)}`, test } : stringFormat(name);
  if (format) at.format([], text, format);
  else at.warn([], 'unchecked', `is not checked for the format ${show(name)}; register it in TypeBox's FormatRegistry`);
}
