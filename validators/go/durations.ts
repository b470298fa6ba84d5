/** Durations, in nanoseconds. */

export const SECOND = 1_000_000_000n;
const LONGEST = 2n ** 63n;

/** Each unit's short names, the start of its long ones, and its length. */
const UNITS: readonly (readonly [string[], string, bigint])[] = [
  [['ns'], 'nano', 1n],
  [['us', 'µs', 'μs'], 'micro', 1000n],
  [['ms'], 'milli', 1_000_000n],
  [['s'], 'sec', 1_000_000_000n],
  [['m'], 'min', 60_000_000_000n],
  [['h', 'hr'], 'hour', 3_600_000_000_000n],
  [['d'], 'day', 86_400_000_000_000n],
  [['w', 'wk'], 'week', 604_800_000_000_000n],
];

function lengthOf(unit: string): bigint | undefined {
  return UNITS.find(([short, long]) => short.includes(unit) || unit.startsWith(long))?.[2];
}

/** Go's own syntax: `-1h30.5m`. */
export function parseDuration(text: string): bigint | undefined {
  const terms = text.replace(/^[+-]/, '');
  if (terms === '0') return 0n;
  let total = 0n;
  let read = 0;
  for (const [term, whole = '', fraction = '', unit = ''] of terms.matchAll(/(\d*)(?:\.(\d*))?([nuµμm]?s|m|h)/gy)) {
    if (whole + fraction === '' || Number(whole) > LONGEST) return undefined;
    const decimals = fraction.slice(0, 18);
    total += (BigInt(whole + decimals) * lengthOf(unit)!) / 10n ** BigInt(decimals.length);
    read += term.length;
  }
  const signed = text.startsWith('-') ? -total : total;
  return read > 0 && read === terms.length && BigInt.asIntN(64, signed) === signed ? signed : undefined;
}

/** The format `duration` also takes any text in which a number is followed by a unit: `about 2 weeks`. */
export function parseLooseDuration(text: string): bigint | undefined {
  let total = parseDuration(text);
  if (total !== undefined) return total;
  for (const [, digits = '', unit] of text.matchAll(/(\d+)(?:[\t\n\f\r ]*([A-Za-zµ]+))?/g)) {
    if (unit === undefined) continue;
    if (Number(digits) >= LONGEST) return undefined;
    const length = lengthOf(unit.toLowerCase());
    if (length !== undefined) total = BigInt.asIntN(64, (total ?? 0n) + BigInt(digits) * length);
  }
  return total;
}
