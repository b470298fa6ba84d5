import type { Endpoints } from 'kubeshape/input/core/v1';
import type { EndpointHints, EndpointSlice } from 'kubeshape/input/discovery/v1';
import type * as beta from 'kubeshape/input/discovery/v1beta1';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { canonicalIp, endpointIp, familyOf, ipOn } from '../../formats/addresses.js';
import { dottedDomain, fullyQualifiedDomain } from '../../formats/hosts.js';
import { labelsAreWellFormed } from '../meta/metadata.js';

const ZONE = 'topology.kubernetes.io/zone';
const MOST_TOPOLOGY_LABELS = 16;

export function endpointsAreCurrent(_: Endpoints, at: Report): void {
  if (at.minor < 33) return;
  at.warn('apiVersion', 'deprecated', 'v1 Endpoints is deprecated; use discovery.k8s.io/v1 EndpointSlice');
}

export function addressesHaveTheirType({ addressType, endpoints }: EndpointSlice, at: Report): void {
  at.each('endpoints', endpoints, ({ addresses }, inner) => {
    inner.each('addresses', addresses, addressHasType, addressType);
  });
}

function addressHasType(address: string, at: Report, type: string | undefined): void {
  if (type === 'FQDN') at.format([], address, at.minor < 20 ? dottedDomain : fullyQualifiedDomain);
  if (type !== 'IPv4' && type !== 'IPv6') return;
  if ((familyOf(address) ?? type) !== type) {
    at.invalid([], `must be ${type}, as \`addressType\` says; got ${show(address)}`);
  } else if (at.format([], address, type === 'IPv6' && at.minor >= 33 ? canonicalIp : ipOn(at))) {
    if (at.minor >= 21) at.format([], address, endpointIp);
  }
}

/** Unlike in most lists, a missing name counts: it is the name "". */
export function onePortIsUnnamed({ ports }: EndpointSlice, at: Report): void {
  let unnamed = 0;
  ports?.forEach(({ name }, i) => {
    if (!name && unnamed++ > 0) at.required(['ports', i, 'name'], 'when another port has no name');
  });
}

/** `unique` would spare the empty name, which counts here. */
export function zonesAreDistinct({ forZones }: EndpointHints, at: Report): void {
  const seen = new Set<string>();
  forZones?.forEach(({ name }, i) => {
    if (seen.has(name)) at.duplicate(['forZones', i, 'name'], name);
    seen.add(name);
  });
}

export function topologyIsLabels({ topology }: beta.Endpoint, at: Report): void {
  if (!topology) return;
  // From 1.21 the zone moves to a field of its own, which nothing checks.
  const { [ZONE]: _, ...rest } = topology;
  const labels = at.minor < 21 ? topology : rest;
  at.in('topology', labels, labelsAreWellFormed);
  if (Object.keys(labels).length > MOST_TOPOLOGY_LABELS) {
    at.refuse('topology', 'too-many', `must have at most ${MOST_TOPOLOGY_LABELS} labels`);
  }
}
