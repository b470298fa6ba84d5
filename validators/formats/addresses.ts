/** What the network APIs ask of an IP address or a CIDR, beyond that it parses. */

import { conforms, type Format } from '../core/format.js';
import type { Server } from '../core/target.js';
import { type Address, asV4, type Cidr, cidr, cidrContains, ipAddress, parseCidr, parseIp, printIp } from '../go/ip.js';

export type IpFamily = 'IPv4' | 'IPv6';

/** The family of an address or a CIDR, if it is one. An IPv4 address inside IPv6 counts as IPv4. */
export function familyOf(text: string): IpFamily | undefined {
  const address = parseIp(text) ?? parseCidr(text)?.address;
  return address && (asV4(address) ? 'IPv4' : 'IPv6');
}

export function startsWithin(inner: Cidr, outer: Cidr): boolean {
  return cidrContains(unmapped(outer), unmapped(inner).address);
}

function unmapped(range: Cidr): Cidr {
  const v4 = range.prefix >= 96 && asV4(range.address);
  return v4 ? { address: v4, prefix: range.prefix - 96 } : range;
}

/** Whether every parser reads the text as this address: it has no padded number, and no IPv4 mapped into IPv6. */
function isUnambiguous(text: string, address: Address): boolean {
  return !/[\da-f]{5}|(?:^|:)0\d+\.|[./]0\d/i.test(text) && (address.length === 4 || !asV4(address));
}

function hasHostBits({ address, prefix }: Cidr): boolean {
  return address.some((byte, i) => (byte & (255 >> Math.min(8, Math.max(0, prefix - 8 * i)))) !== 0);
}

const canonical = (address: Address): string => printIp(asV4(address) ?? address);

function isSpecial(address: Address): boolean {
  const v4 = asV4(address);
  const [a, b = 0, c] = v4 ?? address;
  if (v4) return a === 127 || (a === 169 && b === 254) || (a === 224 && b === 0 && c === 0) || v4.every((n) => n === 0);
  if ((a === 0xfe && (b & 0xc0) === 0x80) || (a === 0xff && (b & 0x0f) === 2)) return true;
  return address.every((byte, i) => byte <= (i === 15 ? 1 : 0));
}

function holdsOfIp(text: string, test: (address: Address) => boolean): boolean {
  const address = parseIp(text);
  return address !== undefined && test(address);
}

function holdsOfCidr(text: string, test: (range: Cidr) => boolean): boolean {
  const range = parseCidr(text);
  return range !== undefined && test(range);
}

/** The gate tightens the fields that took any address that parses. */
export const ipOn = (server: Server): Format => (server.enabled('StrictIPCIDRValidation') ? strictIp : ipAddress);

export const cidrOn = (server: Server): Format => (server.enabled('StrictIPCIDRValidation') ? strictCidr : cidr);

export const strictIp: Format = {
  expected: 'an IP address such as 10.0.0.1 or 2001:db8::1, without leading zeros and not IPv4 mapped into IPv6',
  test: (text) => holdsOfIp(text, (address) => isUnambiguous(text, address)),
};

export const strictCidr: Format = {
  expected: 'a CIDR such as 10.0.0.0/16 or 2001:db8::/64, without leading zeros and with no bit set after the prefix',
  test: (text) => holdsOfCidr(text, (range) => isUnambiguous(text, range.address) && !hasHostBits(range)),
};

export const canonicalIp: Format = {
  expected: 'an IP address in its shortest, lower-case form, such as 10.0.0.1 or 2001:db8::1',
  test: (text) => holdsOfIp(text, (address) => text === canonical(address)),
};

export const canonicalCidr: Format = {
  expected: 'a CIDR in its shortest, lower-case form with no bit set after the prefix, such as 10.0.0.0/16',
  test: (text) =>
    holdsOfCidr(text, (range) => text === `${canonical(range.address)}/${range.prefix}` && !hasHostBits(range)),
};

/** An address that means the same on every node. */
export const endpointIp: Format = {
  expected: 'an IP address other than a loopback, link-local or all-zero one',
  test: (text) => holdsOfIp(text, (address) => !isSpecial(address)),
};

/** These two let pass what is no address at all, which is refused or is a name. */
export const usualIp: Format = {
  expected: 'an IP address in its shortest, lower-case form, which every program reads alike',
  test: (text) => !holdsOfIp(text, (address) => text !== canonical(address)),
};

export const usualCidr: Format = {
  expected: 'a CIDR in its shortest, lower-case form with no bit set after the prefix, which every program reads alike',
  test: (text) => !parseCidr(text) || conforms(text, canonicalCidr),
};
