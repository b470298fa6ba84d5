/** A Service's addresses and node ports, as a cluster with the usual ranges gives them out. */
import type { ServiceSpec } from 'kubeshape/input/core/v1';
import { familyOf } from '../../formats/addresses.js';
import type { Allocation, RequestContext } from '../../model/strategy.js';
import { getsNodePorts, hasClusterIp, hasHealthCheck, isHeadless } from './service-types.js';
import { NODE_PORTS } from './warnings.js';

export function allocationsOf(spec: ServiceSpec): Allocation[] {
  const { clusterIP, clusterIPs = clusterIP ? [clusterIP] : [], ports = [], healthCheckNodePort } = spec;
  const ofPort = (port: number | undefined, where: Allocation[1]): Allocation[] =>
    port ? [[`node port ${port}`, where]] : [];
  return [
    ...clusterIPs.flatMap((ip, i): Allocation[] =>
      ip === 'None' ? [] : [[`address ${ip}`, ['spec', 'clusterIPs', i]]],
    ),
    ...ports.flatMap(({ nodePort }, i) => ofPort(nodePort, ['spec', 'ports', i, 'nodePort'])),
    ...ofPort(healthCheckNodePort, ['spec', 'healthCheckNodePort']),
  ];
}

export function allocate(spec: ServiceSpec, context: RequestContext): void {
  if (hasClusterIp(spec)) allocateAddresses(spec, context);
  const freePort = (): number => {
    const own = new Set(allocationsOf(spec).map(([name]) => name));
    return pickNodePort((port) => !own.has(`node port ${port}`) && !context.isAllocated(`node port ${port}`));
  };
  for (const port of getsNodePorts(spec) ? (spec.ports ?? []) : []) {
    const twin = spec.ports!.find(
      (other) => other.port === port.port && other.protocol !== port.protocol && other.nodePort,
    );
    port.nodePort ??= twin?.nodePort ?? freePort();
  }
  if (hasHealthCheck(spec)) spec.healthCheckNodePort ??= freePort();
}

/** The server leaves this many ports at the low end for the Services that ask for one, until the others run out. */
const STATIC_BAND = 86;

/** How likely a Service is to ask for a port: people pick low ones, the last ones and round numbers. */
const isPopular = (port: number): boolean =>
  port < NODE_PORTS.min + STATIC_BAND || port > NODE_PORTS.max - 16 || port % 10 < 2 || port % 1000 === 443;

/** A free port at random, as on a server. In a full range it is a taken one, for which the write is then refused. */
function pickNodePort(isFree: (port: number) => boolean): number {
  const size = NODE_PORTS.max - NODE_PORTS.min + 1;
  const start = Math.floor(Math.random() * size);
  let popular: number | undefined;
  for (let i = 0; i < size; i++) {
    const port = NODE_PORTS.min + ((start + i) % size);
    if (!isFree(port)) continue;
    if (!isPopular(port)) return port;
    popular ??= port;
  }
  return popular ?? NODE_PORTS.min + start;
}

/** The cluster prefers IPv4, and has IPv6 for a Service that insists. */
function allocateAddresses(spec: ServiceSpec, { isAllocated, enabled }: RequestContext): void {
  const isBare = isHeadless(spec) && !spec.selector;
  const policy = spec.ipFamilyPolicy ?? (isBare ? 'RequireDualStack' : 'SingleStack');
  const addresses = spec.clusterIPs ?? (spec.clusterIP ? [spec.clusterIP] : []);
  const families = [...(spec.ipFamilies ?? [])];
  families.push(...addresses.slice(families.length).flatMap((ip) => familyOf(ip) ?? []));
  families[0] ??= 'IPv4';
  if (isBare ? policy !== 'SingleStack' : policy === 'RequireDualStack')
    families[1] ??= families[0] === 'IPv4' ? 'IPv6' : 'IPv4';
  const free = (family: string): string => {
    const [a, b, c] = crypto.getRandomValues(new Uint8Array(3)).map((byte) => 1 + (byte % 254)) as unknown as number[];
    const ip = family === 'IPv4' ? `10.${96 + (a! % 16)}.${b}.${c}` : `fd00:10:96::${a}:${b}:${c}`;
    return isAllocated(`address ${ip}`) ? free(family) : ip;
  };
  if (!isHeadless(spec)) addresses.push(...families.slice(addresses.length).map(free));
  spec.clusterIP ??= addresses[0];
  if (enabled('IPv6DualStack'))
    Object.assign(spec, { clusterIPs: addresses, ipFamilies: families, ipFamilyPolicy: policy });
}
