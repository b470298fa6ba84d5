/** IP addresses and CIDRs. Unlike the server's older fields, these allow no leading zeros and no IPv4 inside IPv6. */

import { show } from '../../core/wording.js';
import { type Address, asV4, type Cidr, cidrContains, parseCidr, parseStrictIp, printIp } from '../../go/ip.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { Opaque } from '../values.js';

type Ip = Opaque<Address>;
type Network = Opaque<Cidr>;

function readAddress(text: string): Address | undefined {
  const address = parseStrictIp(text);
  return address?.length === 16 && asV4(address) ? undefined : address;
}

function readCidr(text: string): Cidr | undefined {
  const [, host] = /^(.*)\/(?:0|[1-9]\d*)$/s.exec(text) ?? [];
  return host !== undefined && readAddress(host) ? parseCidr(text) : undefined;
}

const ipOf = (address: Address): Ip => new Opaque('ip', address, printIp(address));
const networkOf = (cidr: Cidr): Network => new Opaque('cidr', cidr, `${printIp(cidr.address)}/${cidr.prefix}`);
const ip = (text: string): Ip => ipOf(readAddress(text) ?? fail(`${show(text)} is not an IP address`));
const network = (text: string): Network => networkOf(readCidr(text) ?? fail(`${show(text)} is not a CIDR`));

function within(...ranges: string[]): (address: Ip) => boolean {
  const cidrs = ranges.map((range) => parseCidr(range)!);
  return ({ data }) => cidrs.some((cidr) => cidrContains(cidr, data));
}

const isUnspecified = within('0.0.0.0/32', '::/128');
const isLoopback = within('127.0.0.0/8', '::1/128');
const isLinkLocalUnicast = within('169.254.0.0/16', 'fe80::/10');
const isOneToMany = within('224.0.0.0/4', '255.255.255.255/32', 'ff00::/8');

function isLinkLocalMulticast({ data: [a, b = 0, c, ...rest] }: Ip): boolean {
  return rest.length === 1 ? a === 224 && b === 0 && c === 0 : a === 0xff && (b & 0xf) === 2;
}

function masked({ data: { address, prefix } }: Network): Network {
  const kept = (i: number): number => Math.min(8, Math.max(0, prefix - 8 * i));
  return networkOf({ address: address.map((byte, i) => byte & (0xff00 >> kept(i))), prefix });
}

function containsCidr({ data: outer }: Network, { data: inner }: Network): boolean {
  return outer.prefix <= inner.prefix && cidrContains(outer, inner.address);
}

export const NETWORKS: Library = {
  'ip(string)': ip,
  'isIP(string)': (text: string) => readAddress(text) !== undefined,
  'ip.isCanonical(string)': (text: string) => ip(text).identity === text,
  'string(ip)': ({ identity }: Ip) => identity as string,
  '.family(ip)': ({ data }: Ip) => (data.length === 4 ? 4n : 6n),
  '.isUnspecified(ip)': isUnspecified,
  '.isLoopback(ip)': isLoopback,
  '.isLinkLocalMulticast(ip)': isLinkLocalMulticast,
  '.isLinkLocalUnicast(ip)': isLinkLocalUnicast,
  '.isGlobalUnicast(ip)': (address: Ip) =>
    ![isUnspecified, isLoopback, isLinkLocalUnicast, isOneToMany].some((is) => is(address)),
  'cidr(string)': network,
  'isCIDR(string)': (text: string) => readCidr(text) !== undefined,
  'string(cidr)': ({ identity }: Network) => identity as string,
  '.ip(cidr)': ({ data }: Network) => ipOf(data.address),
  '.prefixLength(cidr)': ({ data }: Network) => BigInt(data.prefix),
  '.masked(cidr)': masked,
  '.containsIP(cidr, ip)': (outer: Network, { data }: Ip) => cidrContains(outer.data, data),
  '.containsIP(cidr, string)': (outer: Network, text: string) => cidrContains(outer.data, ip(text).data),
  '.containsCIDR(cidr, cidr)': containsCidr,
  '.containsCIDR(cidr, string)': (outer: Network, text: string) => containsCidr(outer, network(text)),
};
