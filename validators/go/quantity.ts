import type { Format } from '../core/format.js';

export type Quantity = string | number;

const PARTS = /^ *(?=[^ ])([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d{1,18}))? *$/;
const DECIMAL_SUFFIXES = 'num kMGTPE';
const BINARY_SUFFIXES = 'KMGTPE';
const LARGEST_BINARY = 9_223_372_036_854_775_807_000_000_000n;
/** Digits and exponents beyond this cannot change a comparison between amounts that mean anything. */
const MAGNITUDE = 400;

export const quantityText: Format = {
  expected: 'a quantity such as 2, "500m" or "1Gi" (suffixes: n, u, m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi, Ei)',
  // The server trims spaces, and lets the digits be missing: "Gi" and "." are zero. But "Pi", "Ei" and exponents
  // below -9 go to its exact arithmetic, which wants a digit.
  pattern:
    /^ *(?=[^ ])(?![+-]?\.?(?:[PE]i|[eE]-0*[1-9]\d))[+-]?\d*(?:\.\d*)?(?:[KMGTPE]i|[numkMGTPE]|[eE][+-]?\d{1,18})? *$/,
};

/** The quantities that people write. Testing for these first is quicker, and settles that the amount is not negative. */
export const plainQuantity: Format = {
  expected: 'a quantity without a sign or an exponent',
  pattern: /^\d+(?:\.\d+)?(?:[KMGT]i|[mkMGT])?$/,
};

/** 1, as `nanos` gives it. */
export const ONE = 1_000_000_000n;

/** A well-formed quantity in billionths, exactly, rounded away from zero as the server rounds it. */
export function nanos(quantity: Quantity): bigint {
  const [, sign, whole = '', fraction = '', binary, decimal, power = '0'] = PARTS.exec(String(quantity)) ?? [];
  const decimals = fraction.slice(0, MAGNITUDE);
  const scale = decimal ? 3 * (DECIMAL_SUFFIXES.indexOf(decimal) - 3) : Number(power);
  const exponent = Math.max(-MAGNITUDE, Math.min(MAGNITUDE, scale)) + 9 - decimals.length;
  let amount = BigInt(whole.replace(/^0+/, '').slice(0, MAGNITUDE) + decimals);
  if (binary) amount <<= BigInt(10 * (BINARY_SUFFIXES.indexOf(binary[0]!) + 1));
  const unit = 10n ** BigInt(Math.abs(exponent));
  amount = exponent < 0 ? (amount + unit - 1n) / unit : amount * unit;
  if (binary && amount > LARGEST_BINARY) amount = LARGEST_BINARY;
  return sign === '-' ? -amount : amount;
}

/** An amount in thousandths, rounded away from zero as the server rounds every list of resources. */
export function millis(quantity: Quantity): bigint {
  const amount = nanos(quantity);
  return (amount + (amount < 0n ? -999_999n : 999_999n)) / 1_000_000n;
}

/** Negative, zero or positive as `a` is below, at or above `b`. */
export function compareQuantities(a: Quantity, b: Quantity): number {
  if (a === b) return 0;
  const [x, y] = [plainAmount(a), plainAmount(b)];
  if (Math.abs(x - y) > 1e-9 * (1 + Math.abs(x))) return x - y;
  return Number(nanos(a) - nanos(b));
}

/** Whether a well-formed quantity is a whole number, once the server has rounded it to thousandths. */
export function isWhole(quantity: Quantity): boolean {
  return Number.isInteger(plainAmount(quantity)) || millis(quantity) % 1000n === 0n;
}

/** The amount of digits with an everyday suffix, or NaN. It spares most comparisons the exact arithmetic. */
function plainAmount(quantity: Quantity): number {
  if (typeof quantity === 'number') return quantity;
  let amount = 0;
  let end = 0;
  for (let digit = 0; (digit = quantity.charCodeAt(end) - 48) >= 0 && digit <= 9; end++) amount = amount * 10 + digit;
  const suffix = quantity.length - end;
  if (end > 9) return NaN;
  if (suffix === 0) return amount;
  if (suffix === 1 && quantity[end] === 'm') return amount / 1000;
  const prefix = quantity[end];
  const base = suffix === 1 ? 1000 : suffix === 2 && quantity[end + 1] === 'i' ? 1024 : NaN;
  return prefix === 'M' ? amount * base * base : prefix === 'G' ? amount * base * base * base : NaN;
}
