import { conforms } from '../../core/format.js';
import { show } from '../../core/wording.js';
import { nanos, ONE, quantityText } from '../../go/quantity.js';
import { compare } from '../comparison.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { isInt } from '../literals.js';
import { Opaque } from '../values.js';

/**
 * `amount` is in billionths. `whole` says that the server holds it as an integer, which depends on how it was written:
 * "1000m" is none.
 */
type Quantity = Opaque<{ amount: bigint; whole: boolean }>;

/** The most digits with which a quantity is still held as an integer. */
const DECIMAL_DIGITS = 18;
const BINARY_DIGITS = 14;

function isQuantity(text: string): boolean {
  // Only a field's decoder trims spaces. Digits may be missing, but not before the largest suffixes.
  return !/ |^\D*[PE]i/.test(text) && conforms(text, quantityText);
}

function isWrittenWhole(text: string): boolean {
  const [, digits = '', fraction = '', suffix = ''] = /^[+-]?0*(\d*)\.?(\d*)(.*)$/.exec(text)!;
  const length = Math.max(digits.length, 1) + fraction.length;
  if (suffix.endsWith('i')) return !fraction && length + 3 * ('KMGTPE'.indexOf(suffix[0]!) + 1) <= BINARY_DIGITS;
  const power = suffix.length > 1 ? Number(suffix.slice(1)) : 3 * ('num kMGTPE'.indexOf(suffix || ' ') - 3);
  return length <= DECIMAL_DIGITS && power >= fraction.length;
}

function quantityOf(amount: bigint, whole: boolean): Quantity {
  return new Opaque('quantity', { amount, whole: whole && isInt(amount / ONE) }, amount);
}

function quantity(text: string): Quantity {
  return isQuantity(text) ? quantityOf(nanos(text), isWrittenWhole(text)) : fail(`${show(text)} is not a quantity`);
}

function sum({ data: a }: Quantity, operand: Quantity | bigint, sign: bigint): Quantity {
  const b = typeof operand === 'bigint' ? { amount: operand * ONE, whole: true } : operand.data;
  return quantityOf(a.amount + sign * b.amount, a.whole && b.whole);
}

const add = (a: Quantity, b: Quantity | bigint): Quantity => sum(a, b, 1n);
const subtract = (a: Quantity, b: Quantity | bigint): Quantity => sum(a, b, -1n);

export const QUANTITIES: Library = {
  'quantity(string)': quantity,
  'isQuantity(string)': isQuantity,
  'sign(quantity)': ({ data }: Quantity) => BigInt(compare(data.amount, 0n)),
  '.isInteger(quantity)': ({ data }: Quantity) => data.whole,
  '.asInteger(quantity)': ({ data }: Quantity) => (data.whole ? data.amount / ONE : fail('a quantity is no integer')),
  '.asApproximateFloat(quantity)': ({ data }: Quantity) => Number(`${data.amount}e-9`),
  '.add(quantity, quantity)': add,
  '.add(quantity, int)': add,
  '.sub(quantity, quantity)': subtract,
  '.sub(quantity, int)': subtract,
  '.compareTo(quantity, quantity)': (a: Quantity, b: Quantity) => BigInt(compare(a.data.amount, b.data.amount)),
  '.isLessThan(quantity, quantity)': (a: Quantity, b: Quantity) => a.data.amount < b.data.amount,
  '.isGreaterThan(quantity, quantity)': (a: Quantity, b: Quantity) => a.data.amount > b.data.amount,
};
