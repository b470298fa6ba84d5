/** The values of `format` that the server checks. It passes over any other. */

import { byteLength, type Format } from '../core/format.js';
import { parseLooseDuration } from '../go/durations.js';
import { startsWithRealDay } from '../go/encodings.js';
import { cidr, parseIp, parseStrictIp } from '../go/ip.js';
import { isMailAddress } from '../go/mail.js';
import { parseRequestUri } from '../go/urls.js';
import { dnsLabel, dnsSubdomain } from './names.js';

export interface StringFormat extends Format {
  readonly since?: number;
}

function uuid(version = ''): Format {
  const variant = version > '3' ? '[89ab]' : '[\\da-f]';
  const source = `^[\\da-f]{8}-?[\\da-f]{4}-?${version || '[\\da-f]'}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`;
  return { expected: version ? `a UUID of version ${version}` : 'a UUID', pattern: new RegExp(source, 'i') };
}

function checksum(digits: string, weigh: (digit: number, index: number) => number): number {
  return Array.from(digits, (digit, i) => weigh(digit === 'X' ? 10 : Number(digit), i)).reduce((a, b) => a + b, 0);
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[-\t\n\f\r ]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, i) => digit * (i + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[-\t\n\f\r ]/g, '');
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, i) => digit * (i % 2 ? 3 : 1)) % 10 === 0;
}

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const issued =
    /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;
  const luhn = (digit: number, i: number): number =>
    (digits.length - i) % 2 ? digit : 2 * digit - (digit > 4 ? 9 : 0);
  return issued.test(digits) && checksum(digits, luhn) % 10 === 0;
}

/** A name without dots may have a dash only as its second character. */
function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (byteLength(text) > 255 || labels.some((label) => byteLength(label) > 63)) return false;
  const last = labels.pop()!;
  if (labels.length === 0) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(last);
  return /^\p{L}{2,}$/u.test(last) && labels.every((label) => /^(?!-)[-\d\p{S}\p{L}]+(?<!-)$/u.test(label));
}

function isRgbColor(text: string): boolean {
  const parts = /^rgb\((.*)\)$/s.exec(text)?.[1]?.split(',');
  const isByte = (part: string): boolean => /^[\t\n\f\r ]*(?:0|[1-9]\d*)[\t\n\f\r ]*$/.test(part) && Number(part) < 256;
  return parts?.length === 3 && parts.every(isByte);
}

function formats(): Record<string, StringFormat> {
  return {
    bsonobjectid: { expected: 'a BSON object id: 24 hexadecimal digits', pattern: /^[\da-f]{24}$/i },
    byte: {
      expected: 'base64 on one line, with its padding',
      pattern: /^[A-Za-z0-9+/]+={0,2}$/,
      test: (text) => text.length % 4 === 0,
    },
    cidr,
    creditcard: { expected: 'a credit card number', test: isCardNumber },
    date: { expected: 'a date such as "2025-01-31"', pattern: /^\d{4}-\d\d-\d\d$/, test: startsWithRealDay },
    datetime: {
      expected: 'an RFC 3339 time such as "2025-01-31T08:00:00Z"',
      // The server takes any character for the decimal point, and reads no further than a second "T".
      pattern: /^\d{4}-\d\d-\d\dt(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\nt]\d+)?(?:z|[+-]\d\d:\d\d)(?:t|$)/iu,
      test: startsWithRealDay,
    },
    duration: {
      expected: 'a duration such as "90s" or "1h30m"',
      test: (text) => parseLooseDuration(text) !== undefined,
    },
    email: { expected: 'an email address', test: isMailAddress },
    hexcolor: { expected: 'a colour such as "#ff8800"', pattern: /^#?(?:[\da-f]{3}){1,2}$/i },
    hostname: { expected: 'a host name such as "www.example.com"', test: isHostname },
    ipv4: { expected: 'an IPv4 address', test: (text) => text.includes('.') && parseIp(text) !== undefined },
    ipv6: { expected: 'an IPv6 address', test: (text) => text.includes(':') && parseStrictIp(text) !== undefined },
    isbn: { expected: 'an ISBN', test: (text) => isIsbn10(text) || isIsbn13(text) },
    isbn10: { expected: 'an ISBN of 10 digits', test: isIsbn10 },
    isbn13: { expected: 'an ISBN of 13 digits', test: isIsbn13 },
    // 1.34 knows these two, but checks only what the release before it would.
    k8slongname: { ...dnsSubdomain, since: 35 },
    k8sshortname: { ...dnsLabel, since: 35 },
    mac: {
      expected: 'a MAC address such as "00:00:5e:00:53:01"',
      maxLength: 59,
      pattern: /^(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1)+[\da-f]{2}|(?:[\da-f]{4}\.)+[\da-f]{4})$/i,
      test: (text) => [12, 16, 40].includes(text.replace(/\W/g, '').length),
    },
    rgbcolor: { expected: 'a colour such as "rgb(255,136,0)"', test: isRgbColor },
    ssn: { expected: 'a social security number such as "123-45-6789"', pattern: /^\d{3}[- ]\d\d[- ]\d{4}$/ },
    uri: { expected: 'an absolute URI or path', test: (text) => parseRequestUri(text) !== undefined },
    uuid: uuid(),
    uuid3: uuid('3'),
    uuid4: uuid('4'),
    uuid5: uuid('5'),
  };
}

let byName: Map<string, StringFormat> | undefined;

/** Dashes in a format's name count for nothing. */
export function stringFormat(name: string | undefined): StringFormat | undefined {
  return name ? (byName ??= new Map(Object.entries(formats()))).get(name.replaceAll('-', '')) : undefined;
}
