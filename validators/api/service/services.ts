import type { Service, ServiceSpec } from 'kubeshape/input/core/v1';
import { entry, type Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { cidrOn } from '../../formats/addresses.js';
import { aliasTarget } from '../../formats/hosts.js';
import { mayHaveNodePorts } from './service-types.js';

const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';
const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
const KUBELET_PORT = 10250;
const LONGEST_AFFINITY = 24 * 60 * 60;

/** A fault in `type` is reported where it stands, and says nothing about the fields that depend on it. */
const hasKnownType = (spec: ServiceSpec): boolean =>
  spec.type === undefined || spec.type === 'ClusterIP' || spec.type === 'ExternalName' || mayHaveNodePorts(spec);

export function serviceNameStartsWithLetter(name: string, at: Report): void {
  if (/^\d/.test(name) && !at.enabled('RelaxedServiceNameValidation'))
    at.refuse([], 'format', `must start with a letter; got ${show(name)}`);
}

export function ownNameStartsWithLetter({ metadata }: Service, at: Report): void {
  at.in('metadata', metadata, ({ name, generateName }, inner) => {
    inner.in('name', name, serviceNameStartsWithLetter);
    inner.in('generateName', generateName, serviceNameStartsWithLetter);
  });
}

export function externalNameIsHost({ type, externalName }: ServiceSpec, at: Report): void {
  if (type === 'ExternalName' && externalName) at.format('externalName', externalName, aliasTarget);
}

export function severalPortsAreNamed({ ports = [] }: { ports?: { name?: string }[] }, at: Report): void {
  if (ports.length < 2) return;
  ports.forEach(({ name }, i) => {
    if (!name) at.required(['ports', i, 'name'], 'when there is more than one port');
  });
}

/** Unlike most gated fields, this one is refused and not dropped. */
export function appProtocolIsEnabled({ appProtocol }: { appProtocol?: string }, at: Report): void {
  if (appProtocol !== undefined && !at.enabled('ServiceAppProtocol')) at.forbidden('appProtocol', 'cannot be set');
}

export function servicePortsAreDistinct(spec: ServiceSpec, at: Report): void {
  if (!spec.ports || spec.ports.length < 2) return;
  const exposed = new Set<string>();
  const owners = new Map<number | string, number>();
  spec.ports.forEach(({ port, protocol = 'TCP', nodePort }, i) => {
    const key = `${port}/${protocol}`;
    if (port && exposed.has(key)) at.duplicate(['ports', i], key);
    exposed.add(key);
    if (!nodePort) return;
    // A node port is allocated for all protocols at once, to one port of the Service.
    const claim = mayHaveNodePorts(spec) ? nodePort : `${nodePort}/${protocol}`;
    if ((owners.get(claim) ?? port) !== port) at.duplicate(['ports', i, 'nodePort'], nodePort);
    else owners.set(claim, port);
  });
}

export function balancerCanServePorts({ type, ports }: ServiceSpec, at: Report): void {
  if (type !== 'LoadBalancer' || !ports || at.minor >= 33) return;
  ports.forEach(({ port }, i) => {
    if (port === KUBELET_PORT)
      at.invalid(['ports', i, 'port'], "cannot be the kubelet's on a LoadBalancer before 1.33");
  });
  if (new Set(ports.map(({ protocol = 'TCP' }) => protocol)).size > 1 && !at.enabled('MixedProtocolLBService')) {
    at.invalid('ports', 'must all have one protocol on a LoadBalancer');
  }
}

export function healthCheckPortIsFree({ healthCheckNodePort, ports }: ServiceSpec, at: Report): void {
  if (healthCheckNodePort && ports?.some(({ nodePort }) => nodePort === healthCheckNodePort)) {
    at.invalid('healthCheckNodePort', 'must differ from every `nodePort`');
  }
}

/** Without affinity the server discards the configuration unseen. */
export function affinityTimeoutIsInRange({ sessionAffinity, sessionAffinityConfig }: ServiceSpec, at: Report): void {
  const seconds = sessionAffinityConfig?.clientIP?.timeoutSeconds;
  if (sessionAffinity !== 'ClientIP' || seconds === undefined) return;
  at.range(['sessionAffinityConfig', 'clientIP', 'timeoutSeconds'], seconds, 1, LONGEST_AFFINITY);
}

export function sourceRangesAreCidrs({ loadBalancerSourceRanges }: ServiceSpec, at: Report): void {
  at.each('loadBalancerSourceRanges', loadBalancerSourceRanges, sourceRangeIsCidr);
}

function sourceRangeIsCidr(range: string, at: Report): void {
  at.format([], range.trim(), cidrOn(at));
}

/** The annotation that came before `loadBalancerSourceRanges` counts only where that field is empty. */
export function annotatedSourceRangesAreCidrs({ metadata, spec }: Service, at: Report): void {
  const ranges = metadata?.annotations?.[SOURCE_RANGES]?.trim();
  if (ranges === undefined || !spec || spec.loadBalancerSourceRanges?.length || !hasKnownType(spec)) return;
  const where = ['metadata', 'annotations', entry(SOURCE_RANGES)];
  if (spec.type !== 'LoadBalancer') at.forbidden(where, 'can be set only when `type` is LoadBalancer');
  else if (ranges) ranges.split(',').every((range) => at.format(where, range.trim(), cidrOn(at)));
}

export function topologyAnnotationsAgree({ metadata }: Service, at: Report): void {
  const hints = metadata?.annotations?.[TOPOLOGY_HINTS];
  if (hints === undefined || at.minor < 27) return;
  at.warn(['metadata', 'annotations', entry(TOPOLOGY_HINTS)], 'deprecated', `is deprecated: use ${TOPOLOGY_MODE}`);
  if ((metadata?.annotations?.[TOPOLOGY_MODE] ?? hints) !== hints) {
    at.invalid(['metadata', 'annotations', entry(TOPOLOGY_MODE)], `must equal ${TOPOLOGY_HINTS} when both are set`);
  }
}

export function trafficDistributionIsCurrent({ trafficDistribution }: ServiceSpec, at: Report): void {
  if (trafficDistribution === 'PreferClose' && at.minor >= 35) {
    at.warn('trafficDistribution', 'deprecated', 'PreferClose is deprecated: PreferSameZone means the same');
  }
}

/** Warns of fields that are accepted, yet do nothing for this type of Service. */
export function fieldsTakeEffect(spec: ServiceSpec, at: Report): void {
  const { type, clusterIP, externalName, externalIPs, loadBalancerIP, sessionAffinity } = spec;
  if (type === 'ExternalName') {
    if (externalIPs?.length) at.warn('externalIPs', 'ignored', 'has no effect when `type` is ExternalName');
    return;
  }
  if (externalName) at.warn('externalName', 'ignored', 'has no effect unless `type` is ExternalName');
  if (clusterIP !== 'None') return;
  const headless = 'has no effect when `clusterIP` is None';
  if (externalIPs?.length) at.warn('externalIPs', 'ignored', headless);
  if (loadBalancerIP) at.warn('loadBalancerIP', 'ignored', headless);
  if (sessionAffinity === 'ClientIP') at.warn('sessionAffinity', 'ignored', headless);
}
