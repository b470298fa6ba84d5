/** The columns of Services and of the networking groups. */
import type { Endpoints, Service } from 'kubeshape/output/core/v1';
import type { EndpointSlice } from 'kubeshape/output/discovery/v1';
import type { Ingress, IngressClass, NetworkPolicy, ServiceCIDR } from 'kubeshape/output/networking/v1';
import { Age, type Columns, firstFew, labels, Name, NONE, selector, UNSET, wide } from './columns.js';

const balancerAddresses = ({ status }: Service | Ingress): string[] =>
  (status.loadBalancer?.ingress ?? []).flatMap(({ ip, hostname }) => ip ?? hostname ?? []).sort();

function externalAddresses(service: Service): string {
  const { type, externalName = '', externalIPs = [] } = service.spec;
  if (type === 'ExternalName') return externalName;
  return type === 'LoadBalancer'
    ? [...balancerAddresses(service), ...externalIPs].join() || '<pending>'
    : externalIPs.join() || NONE;
}

function endpoints({ subsets = [] }: Endpoints): string {
  const all = subsets.flatMap(({ addresses = [], ports }) =>
    ports
      ? ports.flatMap(({ port }) => addresses.map(({ ip }) => `${ip.includes(':') ? `[${ip}]` : ip}:${port}`))
      : addresses.map(({ ip }) => ip),
  );
  return firstFew(all, subsets.length > 0 ? '' : NONE);
}

export const NETWORKING = {
  Service: {
    Name,
    Type: ({ spec }) => spec.type,
    'Cluster-IP': ({ spec }) => spec.clusterIP ?? NONE,
    'External-IP': externalAddresses,
    'Port(s)': ({ spec }) =>
      spec.ports
        ?.map(({ port, nodePort, protocol }) => `${port}${nodePort ? `:${nodePort}` : ''}/${protocol}`)
        .join() ?? NONE,
    Age,
    Selector: wide(({ spec }) => labels(spec.selector)),
  } satisfies Columns<Service>,
  Endpoints: { Name, Endpoints: endpoints, Age } satisfies Columns<Endpoints>,
  EndpointSlice: {
    Name,
    AddressType: ({ addressType }) => addressType,
    Ports: ({ ports }) =>
      firstFew(
        (ports ?? []).map(({ port, name }) => String(port ?? name ?? '*')),
        UNSET,
      ),
    Endpoints: (slice) =>
      firstFew(
        (slice.endpoints ?? []).flatMap(({ addresses }) => addresses ?? []),
        UNSET,
      ),
    Age,
  } satisfies Columns<EndpointSlice>,
  Ingress: {
    Name,
    Class: ({ spec }) => spec.ingressClassName ?? NONE,
    Hosts: ({ spec }) =>
      firstFew(
        (spec.rules ?? []).flatMap(({ host }) => host ?? []),
        '*',
      ),
    Address: (ingress) => balancerAddresses(ingress).join(),
    Ports: ({ spec }) => (spec.tls ? '80, 443' : '80'),
    Age,
  } satisfies Columns<Ingress>,
  IngressClass: {
    Name,
    Controller: ({ spec }) => spec.controller ?? '',
    Parameters: ({ spec: { parameters } }) =>
      parameters
        ? `${parameters.kind}${parameters.apiGroup ? `.${parameters.apiGroup}` : ''}/${parameters.name}`
        : NONE,
    Age,
  } satisfies Columns<IngressClass>,
  NetworkPolicy: {
    Name,
    'Pod-Selector': ({ spec }) => selector(spec.podSelector),
    Age,
  } satisfies Columns<NetworkPolicy>,
  ServiceCIDR: { Name, CIDRs: ({ spec }) => spec.cidrs?.join() ?? '', Age } satisfies Columns<ServiceCIDR>,
};
