/** How Go writes back the values that it has parsed. */
import { nanos, ONE, type Quantity } from './quantity.js';

const PARTS = /^[+-]?0*(\d*)(?:\.(\d*))?(.*)$/;
const DECIMAL = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const ALREADY_CANONICAL = /^[1-9]\d{0,2}(?:[mkMG]|[KMG]i)?$/;

/** A well-formed quantity as the server stores it. It keeps its kind of suffix. `step` is in billionths, to round up to. */
export function canonicalQuantity(quantity: Quantity, step = 1n): string {
  const text = String(quantity).trim();
  if (ALREADY_CANONICAL.test(text)) return text;
  const [, whole = '', fraction = '', suffix = ''] = PARTS.exec(text)!;
  const exact = nanos(text);
  const amount = ((exact + (exact < 0n ? 1n - step : step - 1n)) / step) * step;
  if (amount === 0n) return '0';
  if (suffix.endsWith('i')) return withBinarySuffix(amount) ?? withPowerOfTen(amount, false);
  const isScientific = !DECIMAL.includes(suffix);
  const scale = (isScientific ? Number(suffix.slice(1)) : 3 * DECIMAL.indexOf(suffix) - 9) - fraction.length;
  // The server keeps a text that looks canonical at a glance, such as "1.500" or "+1".
  const looksCanonical = scale % 3 === 0 && whole !== '' && /^\d{1,18}(?<!000)$/.test(whole + fraction);
  return looksCanonical && 10 ** (scale + 9) >= step ? text : withPowerOfTen(amount, isScientific);
}

function withBinarySuffix(amount: bigint): string | undefined {
  let [count, power] = [amount / ONE, 0];
  if (amount % ONE !== 0n || (count < 1024n && count > -1024n)) return undefined;
  for (; count % 1024n === 0n; count /= 1024n) power++;
  return `${count}${BINARY[power]}`;
}

function withPowerOfTen(amount: bigint, isScientific: boolean): string {
  let [count, thousands] = [amount, 0];
  for (; count % 1000n === 0n; count /= 1000n) thousands++;
  return `${count}${isScientific && thousands !== 3 ? `e${3 * thousands - 9}` : (DECIMAL[thousands] ?? '')}`;
}

/** A well-formed timestamp in UTC, with so many digits of the second's fraction. Go's zero time is no time. */
export function canonicalTime(text: string, digits: 0 | 6): string | undefined {
  if (digits === 0 && /^[1-9][\d-]{9}T\d\d:\d\d:\d\dZ$/.test(text)) return text;
  const [, date, clock = '', fraction = '', zone] = /^(.+)T([\d:]+)(?:[.,](\d+))?(.+)$/.exec(text)!;
  const seconds = new Date(`${date}T${clock.padStart(8, '0')}${zone}`).toJSON()?.slice(0, -'.000Z'.length);
  if (seconds === '0001-01-01T00:00:00') return undefined;
  return seconds ? `${seconds}${digits ? `.${fraction.padEnd(digits, '0').slice(0, digits)}` : ''}Z` : text;
}

export const base64Of = (octets: Iterable<number>): string =>
  btoa(Array.from(octets, (octet) => String.fromCharCode(octet)).join(''));

/** Well-formed base64, or a list of byte values, as the server writes it. */
export const canonicalBytes = (bytes: string | number[]): string =>
  typeof bytes === 'string' ? btoa(atob(bytes)) : base64Of(bytes);
