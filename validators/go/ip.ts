import type { Format } from '../core/format.js';

/** An address as its 4 or 16 bytes. */
export type Address = readonly number[];

export interface Cidr {
  readonly address: Address;
  readonly prefix: number;
}

const LONGEST_ADDRESS = 256;

/** Parses as the server does for its older fields, which allow leading zeros: `010.0.0.1` is 10.0.0.1. */
export function parseIp(text: string): Address | undefined {
  if (text.length > LONGEST_ADDRESS) return undefined;
  return text.includes(':') ? parseV6(text) : parseV4(text);
}

export function parseCidr(text: string): Cidr | undefined {
  const [, host, bits] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = host === undefined ? undefined : parseIp(host);
  return address && Number(bits) <= address.length * 8 ? { address, prefix: Number(bits) } : undefined;
}

/** The 4 bytes of an IPv4 address, also one that is written inside IPv6 (`::ffff:1.2.3.4`). */
export function asV4(address: Address): Address | undefined {
  if (address.length === 4) return address;
  return address.every((byte, i) => i > 11 || byte === (i < 10 ? 0 : 255)) ? address.slice(12) : undefined;
}

export function cidrContains({ address: network, prefix }: Cidr, address: Address): boolean {
  return (
    network.length === address.length &&
    network.every((byte, i) => (byte ^ address[i]!) >> Math.min(8, Math.max(0, 8 * (i + 1) - prefix)) === 0)
  );
}

/** RFC 5952's spelling: lower case, no padding, and "::" for the first of the longest runs of zeros. */
export function printIp(address: Address): string {
  if (address.length === 4) return address.join('.');
  const groups = Array.from({ length: 8 }, (_, i) => (address[2 * i]! * 256 + address[2 * i + 1]!).toString(16));
  const text = `:${groups.join(':')}:`;
  const zeros = (text.match(/:(?:0:){2,}/g) ?? []).sort((a, b) => b.length - a.length)[0];
  return (zeros ? text.replace(zeros, '::') : text).replace(/^:(?!:)|(?<!:):$/g, '');
}

function parseV4(text: string): Address | undefined {
  if (!/^\d+\.\d+\.\d+\.\d+$/.test(text)) return undefined;
  const bytes = text.split('.').map(Number);
  return bytes.every((byte) => byte < 256) ? bytes : undefined;
}

function parseV6(text: string): Address | undefined {
  const [before = '', after, extra] = text.split('::');
  const head = parseGroups(before, after === undefined);
  const tail = parseGroups(after ?? '', true);
  if (!head || !tail || extra !== undefined) return undefined;
  const gap = 16 - head.length - tail.length;
  return (after === undefined ? gap === 0 : gap > 0) ? [...head, ...Array<number>(gap).fill(0), ...tail] : undefined;
}

function parseGroups(text: string, endsAddress: boolean): Address | undefined {
  const groups = text === '' ? [] : text.split(':');
  const dotted = endsAddress && text.includes('.') ? parseV4(groups.pop()!) : [];
  if (!dotted || !groups.every((group) => /^0*[\da-f]{1,4}$/i.test(group))) return undefined;
  return [...groups.map((group) => parseInt(group, 16)).flatMap((word) => [word >> 8, word & 255]), ...dotted];
}

export const ipAddress: Format = {
  expected: 'an IP address such as 10.0.0.1 or 2001:db8::1',
  test: (text) => parseIp(text) !== undefined,
};

export const cidr: Format = {
  expected: 'a CIDR such as 10.0.0.0/16 or 2001:db8::/64',
  test: (text) => parseCidr(text) !== undefined,
};

/** Parses as Go does today, without the leading zeros that the server's older fields allow. */
export function parseStrictIp(text: string): Address | undefined {
  const dotted = text.includes('.') ? text.slice(text.lastIndexOf(':') + 1) : '';
  return /(?:^|\.)0\d/.test(dotted) || /[\da-f]{5}/i.test(text) ? undefined : parseIp(text);
}
