/** Cluster IPs and dual stack. Which families and ranges a cluster has is its own affair, and is not checked. */
import type { ServiceSpec } from 'kubeshape/input/core/v1';
import { conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { familyOf, ipOn } from '../../formats/addresses.js';

export function hasOnePerFamily(addresses: readonly string[], at: Report): void {
  if (addresses.length < 2) return;
  const seen = new Set<string>();
  addresses.forEach((address, i) => {
    const family = familyOf(address);
    if (!family) return;
    if (seen.has(family)) at.invalid(i, `is a second ${family} entry; there can be one of each family`);
    seen.add(family);
  });
}

export function clusterIpIsAddress({ type, clusterIP }: ServiceSpec, at: Report): void {
  if (!clusterIP || type === 'ExternalName') return;
  const format = ipOn(at);
  if (clusterIP !== 'None') {
    if (conforms(clusterIP, format)) return;
    at.refuse('clusterIP', 'format', `must be "None" or ${format.expected}; got ${show(clusterIP)}`);
  } else if (type === 'NodePort' || type === 'LoadBalancer') {
    at.invalid('clusterIP', `cannot be None when \`type\` is ${type}`);
  }
}

export function clusterIpsExtendClusterIp({ type, clusterIP, clusterIPs }: ServiceSpec, at: Report): void {
  if (!clusterIP || !clusterIPs?.length || type === 'ExternalName') return;
  if (clusterIPs[0] !== clusterIP) return at.invalid(['clusterIPs', 0], `must equal \`clusterIP\`, ${show(clusterIP)}`);
  if (clusterIPs.length === 1 || !at.enabled('IPv6DualStack')) return;
  if (clusterIP === 'None') return at.invalid('clusterIPs', 'cannot have anything after None');
  clusterIPs.forEach((address, i) => i > 0 && at.format(['clusterIPs', i], address, ipOn(at)));
  at.in('clusterIPs', clusterIPs, hasOnePerFamily);
}

export function clusterIpsMatchFamilies({ type, clusterIP, clusterIPs, ipFamilies }: ServiceSpec, at: Report): void {
  if (type === 'ExternalName') return;
  ipFamilies?.forEach((family, i) => {
    const actual = familyOf((i === 0 ? clusterIP : clusterIPs?.[i]) ?? '');
    if (actual && actual !== family)
      at.invalid(['ipFamilies', i], `must be ${actual}, as the cluster IP in its place is`);
  });
}

export function policyAllowsTwoFamilies(spec: ServiceSpec, at: Report): void {
  const { type, clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy, selector } = spec;
  const twoAddresses = clusterIPs?.length === 2 && new Set(clusterIPs.map(familyOf).filter(Boolean)).size === 2;
  const twoFamilies = ipFamilies?.includes('IPv4') && ipFamilies.includes('IPv6');
  if (type === 'ExternalName' || !(twoAddresses || twoFamilies) || !at.enabled('IPv6DualStack')) return;
  // Unless it is stated, the policy once followed the families, and still does where there is nothing to allocate.
  const inferred = at.minor < 23 || (clusterIP === 'None' && Object.keys(selector ?? {}).length === 0);
  if (ipFamilyPolicy === 'SingleStack' || (!ipFamilyPolicy && !inferred)) {
    at.invalid('ipFamilyPolicy', 'must be PreferDualStack or RequireDualStack for a Service with two IP families');
  }
}
