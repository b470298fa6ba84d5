/** A Service's addresses and node ports, as a cluster with the usual ranges gives them out. */
import type { ServiceSpec } from 'kubeshape/input/core/v1';
import { familyOf } from '../../formats/addresses.js';
import type { Claim, Occasion } from '../../model/strategy.js';
import { getsNodePorts, hasClusterIp, hasHealthCheck, isHeadless } from './service-types.js';
import { NODE_PORTS } from './warnings.js';

export function claimsOf({ clusterIPs = [], ports = [], healthCheckNodePort }: ServiceSpec): Claim[] {
  const ofPort = (port: number | undefined, where: Claim[1]): Claim[] => (port ? [[`node port ${port}`, where]] : []);
  return [
    ...clusterIPs.flatMap((ip, i): Claim[] => (ip === 'None' ? [] : [[`address ${ip}`, ['spec', 'clusterIPs', i]]])),
    ...ports.flatMap(({ nodePort }, i) => ofPort(nodePort, ['spec', 'ports', i, 'nodePort'])),
    ...ofPort(healthCheckNodePort, ['spec', 'healthCheckNodePort']),
  ];
}

export function allocate(spec: ServiceSpec, occasion: Occasion): void {
  if (hasClusterIp(spec)) allocateAddresses(spec, occasion);
  // The low ports are the ones that people pick.
  let next = NODE_PORTS.max;
  const freePort = (): number => {
    const own = new Set(claimsOf(spec).map(([claim]) => claim));
    while (own.has(`node port ${next}`) || occasion.isTaken(`node port ${next}`)) next--;
    return next;
  };
  for (const port of getsNodePorts(spec) ? (spec.ports ?? []) : []) {
    const twin = spec.ports!.find(
      (other) => other.port === port.port && other.protocol !== port.protocol && other.nodePort,
    );
    port.nodePort ??= twin?.nodePort ?? freePort();
  }
  if (hasHealthCheck(spec)) spec.healthCheckNodePort ??= freePort();
}

/** The cluster prefers IPv4, and has IPv6 for a Service that insists. */
function allocateAddresses(spec: ServiceSpec, { isTaken, enabled }: Occasion): void {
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
    return isTaken(`address ${ip}`) ? free(family) : ip;
  };
  if (!isHeadless(spec)) addresses.push(...families.slice(addresses.length).map(free));
  spec.clusterIP ??= addresses[0];
  if (enabled('IPv6DualStack'))
    Object.assign(spec, { clusterIPs: addresses, ipFamilies: families, ipFamilyPolicy: policy });
}
