/** Durations and timestamps, in nanoseconds. */

import { conforms } from '../../core/format.js';
import { show } from '../../core/wording.js';
import { parseDuration, SECOND } from '../../go/durations.js';
import { timestamp as rfc3339 } from '../../go/encodings.js';
import { spend } from '../cost.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { isTime } from '../literals.js';
import { Opaque } from '../values.js';
import { int64 } from './standard.js';

type Duration = Opaque<bigint>;
/** `zone` is as it was written: `Z` or `+02:00`. */
export type Timestamp = Opaque<{ nanos: bigint; zone: string }>;

const MILLISECOND = 1_000_000n;
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const WORK_OF_NAMED_ZONE = 100;

export function duration(nanos: bigint): Duration {
  return new Opaque('duration', int64(nanos));
}

function timestamp(nanos: bigint, zone = 'Z'): Timestamp {
  return new Opaque('timestamp', { nanos, zone }, nanos);
}

function inRange(time: Timestamp): Timestamp {
  return isTime(inUnits(time.data.nanos, SECOND)) ? time : fail('a time is out of range');
}

/** The minutes by which a zone such as `-08:00` is ahead. */
function minutesOf(zone: string): number | undefined {
  const [, sign, hours, minutes] = /^([+-]?)(\d+):(\d+)$/.exec(zone) ?? [];
  return minutes === undefined ? undefined : Number(`${sign}1`) * (60 * Number(hours) + Number(minutes));
}

export function parseTimestamp(text: string): Timestamp | undefined {
  if (!conforms(text, rfc3339)) return undefined;
  const [, day, clock = '', fraction = '', zone = ''] = /^(.*)T([\d:]+)[.,]?(\d*)(.*)$/.exec(text)!;
  const ms = Date.parse(`${day}T${clock.padStart(8, '0')}Z`) - (minutesOf(zone) ?? 0) * MINUTE_MS;
  return timestamp(
    BigInt(ms) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0')),
    minutesOf(zone) ? zone : 'Z',
  );
}

/** Rounds down, also before 1970. */
function inUnits(nanos: bigint, unit: bigint): bigint {
  return nanos / unit - (nanos % unit < 0 ? 1n : 0n);
}

function namedZoneMinutes(timeZone: string, ms: number): number {
  spend(WORK_OF_NAMED_ZONE);
  try {
    const text = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(ms);
    return minutesOf(/[+-]\d\d:\d\d/.exec(text)?.[0] ?? '') ?? 0;
  } catch {
    return fail(`${show(timeZone)} is not a time zone`);
  }
}

/** A date whose UTC fields show the time in a zone. */
function wallClock({ data: { nanos } }: Timestamp, zone: string): Date {
  const ms = Number(inUnits(nanos, MILLISECOND));
  const ahead = /^(?:Z|UTC|)$/.test(zone) ? 0 : (minutesOf(zone) ?? namedZoneMinutes(zone, ms));
  const date = new Date(ms + ahead * MINUTE_MS);
  return Number.isNaN(date.getTime()) ? fail(`${show(zone)} is not a time zone`) : date;
}

export function printTimestamp(time: Timestamp): string {
  const { nanos, zone } = time.data;
  const fraction = `.${String(nanos - inUnits(nanos, SECOND) * SECOND).padStart(9, '0')}`.replace(/\.?0*$/, '');
  return wallClock(time, zone).toISOString().slice(0, 19) + fraction + zone;
}

export function printDuration(nanos: bigint): string {
  const seconds = Number(nanos / SECOND) + Number(nanos % SECOND) / 1e9;
  return `${Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/\.?0+$/, '') : seconds}s`;
}

function later({ data: { nanos, zone } }: Timestamp, by: bigint): Timestamp {
  return inRange(timestamp(nanos + by, zone));
}

const CALENDAR: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_MS,
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

export const TIMES: Library = {
  'duration(string)': (text: string) => duration(parseDuration(text) ?? fail(`${show(text)} is not a duration`)),
  'duration(duration)': (span: Duration) => span,
  'timestamp(string)': (text: string) => inRange(parseTimestamp(text) ?? fail(`${show(text)} is not an RFC 3339 time`)),
  'timestamp(int)': (seconds: bigint) => inRange(timestamp(seconds * SECOND)),
  'timestamp(timestamp)': (time: Timestamp) => time,
  'int(duration)': ({ data }: Duration) => data,
  'int(timestamp)': ({ data }: Timestamp) => inUnits(data.nanos, SECOND),
  'string(duration)': ({ data }: Duration) => printDuration(data),
  'string(timestamp)': printTimestamp,
  '_+_(duration, duration)': (a: Duration, b: Duration) => duration(a.data + b.data),
  '_-_(duration, duration)': (a: Duration, b: Duration) => duration(a.data - b.data),
  '_+_(timestamp, duration)': (time: Timestamp, span: Duration) => later(time, span.data),
  '_+_(duration, timestamp)': (span: Duration, time: Timestamp) => later(time, span.data),
  '_-_(timestamp, duration)': (time: Timestamp, span: Duration) => later(time, -span.data),
  '_-_(timestamp, timestamp)': (a: Timestamp, b: Timestamp) => duration(a.data.nanos - b.data.nanos),
  '.getHours(duration)': ({ data }: Duration) => data / (3600n * SECOND),
  '.getMinutes(duration)': ({ data }: Duration) => data / (60n * SECOND),
  '.getSeconds(duration)': ({ data }: Duration) => data / SECOND,
  '.getMilliseconds(duration)': ({ data }: Duration) => data / MILLISECOND,
  ...Object.fromEntries(
    Object.entries(CALENDAR).flatMap(([name, field]) => {
      const read = (time: Timestamp, zone = 'UTC'): bigint => BigInt(field(wallClock(time, zone)));
      return [
        [`.${name}(timestamp)`, read],
        [`.${name}(timestamp, string)`, read],
      ];
    }),
  ),
};
