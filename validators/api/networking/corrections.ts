import { canonicalCidr, canonicalIp } from '../../formats/addresses.js';
import { domainPrefixedPath, ingressHost, wildcardHost } from '../../formats/hosts.js';
import { dnsLabel, dnsSubdomain, pathSegment, portName } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { atLeastOne, atMostOne, onlyWith, requiredUnless, tagged, unset } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { CIDR, PORT, PROTOCOLS, WITHOUT_SCTP } from '../service/address-limits.js';
import * as ingress from './ingresses.js';
import * as policy from './network-policies.js';
import { cidrsDifferInFamily, prefixIsWholeAddress } from './service-cidrs.js';

const SEGMENT = { required: true, format: pathSegment };

export const ingresses: Correction = {
  reason: 'An Ingress routes well-formed hosts and paths, each to one backend.',
  evidence: 'dry-run create on 1.17 to 1.34; the changelog of 1.27, and the feature gates of 1.36',
  definitions: {
    '{extensions,networking}/*.Ingress': {
      name: dnsSubdomain,
      fields: { spec: { required: true } },
      invariants: [finalizersHaveDomain],
      rules: [ingress.classIsNamedOnce],
    },
    '{extensions,networking}/*.IngressSpec': { fields: { ingressClassName: { format: dnsSubdomain } } },
    '{extensions,networking}/*.IngressRule': { fields: { host: { format: ingressHost } } },
    '{extensions,networking}/*.IngressTLS': { fields: { hosts: { items: { format: wildcardHost } } } },

    'networking/v1.IngressSpec': { choices: [requiredUnless('rules', 'defaultBackend')] },
    'networking/v1.IngressTLS': { fields: { secretName: { format: dnsSubdomain } } },
    'networking/v1.HTTPIngressRuleValue': { fields: { paths: { required: true } } },
    'networking/v1.HTTPIngressPath': {
      fields: { backend: { required: true }, pathType: { required: true } },
      choices: [{ if: { pathType: ['Exact', 'Prefix'] }, has: { path: true } }],
      rules: [ingress.pathFitsItsType],
    },
    'networking/v1.IngressBackend': {
      choices: [atMostOne('service', 'resource'), requiredUnless('service', 'resource')],
      invariants: [ingress.backendNamesResource],
    },
    'networking/v1.IngressServiceBackend': {
      fields: { name: { required: true, format: dnsLabel }, port: { required: true } },
      invariants: [ingress.backendNamesService],
    },
    'networking/v1.ServiceBackendPort': {
      fields: { name: { format: portName }, number: { min: 0, max: PORT.max } },
      choices: [atMostOne('name', 'number'), requiredUnless('number', 'name')],
    },

    '{extensions,networking}/v1beta1.IngressSpec': {
      choices: [requiredUnless('rules', 'backend')],
      rules: [ingress.betaDefaultBackendIsWellFormed],
    },
    '{extensions,networking}/v1beta1.IngressRule': { rules: [ingress.betaRuleIsWellFormed] },
    '{extensions,networking}/v1beta1.HTTPIngressPath': {
      fields: { pathType: { enum: ingress.PATH_TYPES, open: true } },
    },
  },
};

export const ingressClasses: Correction = {
  reason: 'A class names its controller, and its parameters have a namespace exactly when their scope says so.',
  evidence: 'dry-run create on 1.18 to 1.34',
  definitions: {
    'networking/*.IngressClass': { name: dnsSubdomain, invariants: [finalizersHaveDomain] },
    'networking/*.IngressClassSpec': {
      fields: { controller: { required: true, format: domainPrefixedPath, maxLength: 250 } },
    },
    'networking/*.IngressClassParametersReference': {
      fields: {
        apiGroup: { format: dnsSubdomain },
        kind: SEGMENT,
        name: SEGMENT,
        namespace: { format: dnsLabel },
        scope: { enum: ['Cluster', 'Namespace'], default: 'Cluster' },
      },
      choices: tagged('scope', { Namespace: 'namespace' }),
    },
  },
};

export const networkPolicies: Correction = {
  reason: 'A peer is either an address block or selectors, and a port is a name, a number or a range.',
  evidence: 'dry-run create on 1.17 to 1.34',
  definitions: {
    '{extensions,networking}/*.NetworkPolicy': { name: dnsSubdomain, invariants: [finalizersHaveDomain] },
    '{extensions,networking}/*.NetworkPolicySpec': {
      fields: { policyTypes: { enum: ['Egress', 'Ingress'], maxItems: 2, written: true } },
    },
    '{extensions,networking}/*.NetworkPolicyPeer': {
      choices: [
        atLeastOne('podSelector', 'namespaceSelector', 'ipBlock'),
        {
          unless: unset('podSelector', 'namespaceSelector'),
          has: { ipBlock: false },
          advice: 'make it a peer of its own',
        },
      ],
    },
    '{extensions,networking}/*.NetworkPolicyPort': {
      fields: { port: { ...PORT, format: portName }, protocol: { enum: PROTOCOLS, ...WITHOUT_SCTP } },
    },
    'networking/v1.NetworkPolicyPort': {
      fields: { endPort: { ...PORT, gate: 'NetworkPolicyEndPort' }, protocol: { default: 'TCP' } },
      choices: [onlyWith('port', 'endPort')],
      rules: [policy.endPortClosesRange],
    },
    '{extensions,networking}/*.IPBlock': {
      fields: { cidr: [{ required: true }, ...CIDR], except: CIDR.map((items) => ({ items })) },
      rules: [policy.exceptionsLieWithinBlock],
    },
  },
};

export const serviceAddresses: Correction = {
  reason: 'The ranges and addresses that Services draw on are spelt in one way only.',
  evidence: 'dry-run create on 1.33 and 1.34',
  definitions: {
    'networking/{v1,v1beta1}.IPAddress': {
      name: canonicalIp,
      invariants: [finalizersHaveDomain],
      rules: [prefixIsWholeAddress],
    },
    'networking/{v1,v1beta1}.IPAddressSpec': { fields: { parentRef: { required: true } } },
    'networking/{v1,v1beta1}.ParentReference': {
      fields: { group: { format: dnsSubdomain }, name: SEGMENT, namespace: { format: pathSegment }, resource: SEGMENT },
    },
    'networking/{v1,v1beta1}.ServiceCIDR': {
      name: dnsSubdomain,
      // Until 1.36 the server omits to clear the status of a new object.
      keepsStatus: true,
      fields: { status: { unchecked: true } },
      invariants: [finalizersHaveDomain],
    },
    'networking/{v1,v1beta1}.ServiceCIDRSpec': {
      fields: { cidrs: { required: true, maxItems: 2, items: { format: canonicalCidr } } },
      invariants: [cidrsDifferInFamily],
    },
  },
};
