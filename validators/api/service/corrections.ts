import { endpointIp } from '../../formats/addresses.js';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { requiredUnless } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { IP, PORT, PROTOCOLS, WITHOUT_SCTP } from './address-limits.js';
import { fieldsFitType } from './choices.js';
import * as endpoint from './endpoints.js';
import { targetPortName } from './formats.js';
import * as family from './ip-families.js';
import * as service from './services.js';

const DUAL_STACK = 'IPv6DualStack';

export const services: Correction = {
  reason: "A Service's type decides which of its fields may be set, and its ports must be told apart.",
  evidence: 'dry-run create on 1.17 to 1.34; the validation source of 1.21 to 1.35, and the feature gates of 1.36',
  definitions: {
    'core/v1.Service': {
      name: dnsLabel,
      fields: { spec: { required: true } },
      invariants: [finalizersHaveDomain, service.ownNameStartsWithLetter, service.topologyAnnotationsAgree],
      rules: [service.annotatedSourceRangesAreCidrs],
    },
    'core/v1.ServiceSpec': {
      fields: {
        externalIPs: [
          ...IP.map((items) => ({ items })),
          { items: { format: endpointIp } },
          { since: 36, deprecated: 'use a Service of type LoadBalancer or NodePort' },
        ],
        healthCheckNodePort: [{ min: 0 }, { max: PORT.max, since: 23 }],
        ipFamilies: { gate: DUAL_STACK, unique: true },
        ipFamily: { gate: DUAL_STACK, enum: ['IPv4', 'IPv6'] },
        ipFamilyPolicy: { gate: DUAL_STACK },
        loadBalancerClass: { format: qualifiedName },
        ports: { unique: 'name' },
        selector: { keys: qualifiedName, items: { format: labelValue } },
        sessionAffinity: { default: 'None' },
        topologyKeys: { gate: 'ServiceTopology' },
        trafficDistribution: {
          enum: ['PreferClose', 'PreferSameNode', 'PreferSameZone'],
          oneOf: ['PreferClose'],
          without: 'PreferSameTrafficDistribution',
        },
        type: { default: 'ClusterIP' },
      },
      choices: fieldsFitType,
      invariants: [
        service.externalNameIsHost,
        service.servicePortsAreDistinct,
        service.balancerCanServePorts,
        service.affinityTimeoutIsInRange,
        service.sourceRangesAreCidrs,
        service.trafficDistributionIsCurrent,
        family.clusterIpIsAddress,
        family.clusterIpsExtendClusterIp,
        family.clusterIpsMatchFamilies,
      ],
      rules: [
        service.severalPortsAreNamed,
        service.healthCheckPortIsFree,
        service.fieldsTakeEffect,
        family.policyAllowsTwoFamilies,
      ],
    },
    'core/v1.ServicePort': {
      fields: {
        appProtocol: { format: qualifiedName },
        name: { format: dnsLabel },
        port: { required: true, ...PORT },
        protocol: { default: 'TCP', ...WITHOUT_SCTP },
        targetPort: { min: 0, max: PORT.max, format: targetPortName },
      },
      invariants: [service.appProtocolIsEnabled],
    },
  },
};

export const endpoints: Correction = {
  reason: 'An endpoint has an address that other nodes can reach, and named ports.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'core/v1.Endpoints': { name: dnsSubdomain, invariants: [finalizersHaveDomain, endpoint.endpointsAreCurrent] },
    'core/v1.EndpointSubset': {
      choices: [requiredUnless('addresses', 'notReadyAddresses')],
      rules: [service.severalPortsAreNamed],
    },
    'core/v1.EndpointAddress': {
      fields: {
        hostname: { format: dnsLabel },
        ip: [{ required: true }, ...IP, { format: endpointIp }],
        nodeName: { format: dnsSubdomain },
      },
    },
    'core/v1.EndpointPort': {
      fields: {
        appProtocol: { format: qualifiedName },
        name: { format: dnsLabel },
        port: { required: true, ...PORT },
        protocol: { default: 'TCP', ...WITHOUT_SCTP },
      },
      invariants: [service.appProtocolIsEnabled],
    },
  },
};

export const endpointSlices: Correction = {
  reason: 'A slice is bounded in size, and its addresses are all of the type that it states.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    'discovery/{v1,v1beta1}.EndpointSlice': {
      name: dnsSubdomain,
      fields: {
        addressType: { required: true, enum: ['FQDN', 'IPv4', 'IPv6'] },
        endpoints: { maxItems: 1000 },
        ports: [
          { unique: 'name', maxItems: 20_000 },
          { maxItems: 100, before: 21 },
        ],
      },
      invariants: [finalizersHaveDomain, endpoint.addressesHaveTheirType, endpoint.onePortIsUnnamed],
    },
    'discovery/{v1,v1beta1}.Endpoint': {
      fields: {
        addresses: { required: true, maxItems: 100 },
        hints: { gate: 'TopologyAwareHints' },
        hostname: { format: dnsLabel },
        nodeName: { format: dnsSubdomain },
      },
    },
    'discovery/v1.Endpoint': {
      fields: { deprecatedTopology: { deprecated: 'the server discards it; use `nodeName` and `zone`' } },
    },
    'discovery/v1beta1.Endpoint': {
      fields: { nodeName: { gate: 'EndpointSliceNodeName' } },
      rules: [endpoint.topologyIsLabels],
    },
    'discovery/{v1,v1beta1}.EndpointConditions': {
      fields: {
        serving: { gate: 'EndpointSliceTerminatingCondition' },
        terminating: { gate: 'EndpointSliceTerminatingCondition' },
      },
    },
    'discovery/{v1,v1beta1}.EndpointHints': {
      fields: {
        forNodes: { gate: 'PreferSameTrafficDistribution', maxItems: 8, unique: 'name' },
        forZones: { maxItems: 8 },
      },
      rules: [endpoint.zonesAreDistinct],
    },
    'discovery/v1.ForNode': { fields: { name: { required: true, format: dnsSubdomain } } },
    'discovery/{v1,v1beta1}.ForZone': { fields: { name: { format: labelValue } } },
    'discovery/{v1,v1beta1}.EndpointPort': {
      fields: {
        appProtocol: { format: qualifiedName },
        name: { emptyIsUnset: true, format: dnsLabel, default: '' },
        protocol: { enum: PROTOCOLS, default: 'TCP' },
      },
    },
  },
};
