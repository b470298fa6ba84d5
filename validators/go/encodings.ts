import type { Format } from '../core/format.js';

/** Go's decoder passes over line breaks and insists on padding. */
export const base64: Format = {
  expected: 'base64, with its padding',
  pattern: /^[A-Za-z0-9+/\r\n]*(?:=[\r\n]*){0,2}$/,
  test: (text) => text.replace(/[\r\n]/g, '').length % 4 === 0,
};

export const timestamp: Format = {
  expected: 'an RFC 3339 time such as "2025-01-31T08:00:00Z"',
  pattern: /^\d{4}-\d\d-\d\dT(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/,
  test: startsWithRealDay,
};

export const microTimestamp: Format = {
  expected: 'an RFC 3339 time with six fraction digits, such as "2025-01-31T08:00:00.000000Z"',
  pattern: /^\d{4}-\d\d-\d\dT(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d[.,]\d{6}(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/,
  test: startsWithRealDay,
};

/** Whether the calendar has the `YYYY-MM-DD` with which the text starts. */
export function startsWithRealDay(text: string): boolean {
  const [year, month, day] = [Number(text.slice(0, 4)), Number(text.slice(5, 7)), Number(text.slice(8, 10))];
  // The calendar repeats every 400 years, and Date reads years below 100 as 19xx.
  return new Date(Date.UTC(2000 + (year % 400), month - 1, day)).getUTCMonth() === month - 1;
}

/** The number of bytes that well-formed base64 stands for. */
export function decodedLength(text: string): number {
  return Math.floor((text.replace(/[\r\n=]/g, '').length * 3) / 4);
}
