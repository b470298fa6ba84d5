import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../formats/names.js';
import { containerResourceName } from '../../formats/resource-names.js';
import type { Correction } from '../../model/correction.js';
import { atMostOne, exactlyOne, unset } from '../meta/choices.js';
import { byGate } from '../meta/gated-limits.js';
import { finalizersHaveDomain, templateMetadataIsWellFormed } from '../meta/metadata.js';
import { IP } from '../service/address-limits.js';
import { podAnnotationsAreWellFormed } from './annotations.js';
import { searchListFits } from './dns.js';
import { plainSearchDomain, searchDomain } from './formats.js';
import { podFieldsAgree } from './pod-spec.js';
import {
  loneSpecIsSound,
  loneTemplateHasItsVolumes,
  podIsSound,
  podTemplateHasItsVolumes,
  templateProfilesMatchAnnotations,
  templateSpecIsSound,
} from './pods.js';

const evidence = 'dry-run create on 1.17 to 1.34, and the source of 1.35';

export const podKinds: Correction = {
  reason: 'A Pod and a template hold the same spec, but only a Pod has all of its defaults when it is checked.',
  evidence,
  definitions: {
    'core/v1.Pod': {
      name: dnsSubdomain,
      choices: [{ in: ['spec'], ...atMostOne('schedulingGates', 'nodeName') }],
      rules: [finalizersHaveDomain, podIsSound],
    },
    'core/v1.PodTemplate': { name: dnsSubdomain, rules: [finalizersHaveDomain, podTemplateHasItsVolumes] },
    'core/v1.PodTemplateSpec': {
      invariants: [templateMetadataIsWellFormed],
      rules: [podAnnotationsAreWellFormed, templateSpecIsSound, templateProfilesMatchAnnotations],
      alone: [loneTemplateHasItsVolumes],
    },
    'core/v1.Binding': {
      name: false,
      fields: { metadata: { required: true }, target: { required: true } },
      choices: [
        { in: ['metadata'], has: { name: true }, advice: 'it says which Pod is bound' },
        { in: ['target'], has: { kind: ['Node', null], name: true } },
      ],
    },
  },
};

export const podSpec: Correction = {
  reason: 'A pod has containers, refers to other objects by well-formed names, and gets its policies by default.',
  evidence,
  definitions: {
    'core/v1.PodSpec': {
      fields: {
        containers: { required: true, unique: 'name' },
        initContainers: { unique: 'name' },
        activeDeadlineSeconds: { min: 1, max: 2 ** 31 - 1 },
        hostname: { format: dnsLabel },
        hostnameOverride: { format: dnsSubdomain, maxLength: 64 },
        subdomain: { format: dnsLabel },
        nodeName: { format: dnsSubdomain },
        nodeSelector: { keys: qualifiedName, items: { format: labelValue } },
        overhead: { keys: containerResourceName, items: { min: 0 } },
        priorityClassName: { format: dnsSubdomain },
        runtimeClassName: { format: dnsSubdomain },
        serviceAccountName: { format: dnsSubdomain },
        resourceClaims: { unique: 'name' },
        schedulingGates: { unique: 'name' },
        dnsPolicy: { default: 'ClusterFirst' },
        restartPolicy: { default: 'Always' },
        schedulerName: { default: 'default-scheduler' },
        securityContext: { default: {} },
        terminationGracePeriodSeconds: { default: 30 },
      },
      choices: [
        { if: { dnsPolicy: ['None'] }, has: { dnsConfig: true } },
        { if: { dnsPolicy: ['None'] }, in: ['dnsConfig'], has: { nameservers: true } },
        { if: { hostPID: true }, has: { shareProcessNamespace: [false, null] }, code: 'forbidden' },
        { if: { hostUsers: [false] }, has: unset('hostIPC', 'hostPID') },
        { if: { hostUsers: [false] }, has: { hostNetwork: false }, without: 'UserNamespacesHostNetworkSupport' },
        { unless: { hostNetwork: false, setHostnameAsFQDN: [false, null] }, has: { hostnameOverride: false } },
        {
          in: ['initContainers'],
          only: { restartPolicy: ['Never', 'OnFailure', null] },
          has: unset('livenessProbe', 'readinessProbe', 'startupProbe'),
          advice: 'only a sidecar, whose restartPolicy is Always, is probed',
        },
        {
          has: { ephemeralContainers: false },
          onCreate: true,
          advice: 'add them to a running pod, through its subresource',
        },
      ],
      // Its other rules depend on what holds it, so Pod and PodTemplateSpec apply them.
      invariants: [podFieldsAgree],
      alone: [loneSpecIsSound],
    },
    'core/v1.PodOS': { fields: { name: { enum: ['linux', 'windows'] } } },
    'core/v1.PodSchedulingGroup': { fields: { podGroupName: { required: true, format: dnsSubdomain, since: 36 } } },
    'core/v1.PodReadinessGate': { fields: { conditionType: { required: true, format: qualifiedName } } },
    'core/v1.PodSchedulingGate': { fields: { name: { required: true, format: qualifiedName } } },
    'core/v1.PodResourceClaim': {
      fields: {
        name: { required: true, format: dnsLabel },
        resourceClaimName: { format: dnsSubdomain },
        resourceClaimTemplateName: { format: dnsSubdomain },
      },
      choices: [exactlyOne('resourceClaimName', 'resourceClaimTemplateName')],
    },
  },
};

export const podSpecGates: Correction = {
  reason: 'Upstream does not tag these fields, yet the server drops them while their gates are off.',
  evidence,
  definitions: {
    'core/v1.PodSpec': {
      fields: {
        ephemeralContainers: { gate: 'EphemeralContainers' },
        hostUsers: { gate: 'UserNamespacesSupport' },
        os: { gate: 'IdentifyPodOS' },
        overhead: { gate: 'PodOverhead' },
        preemptionPolicy: { gate: 'NonPreemptingPriority' },
        setHostnameAsFQDN: { gate: 'SetHostnameAsFQDN' },
        topologySpreadConstraints: { gate: 'EvenPodsSpread' },
      },
    },
  },
};

export const podNameResolution: Correction = {
  reason: "A pod's resolver settings and host aliases must fit resolv.conf and the hosts file.",
  evidence,
  definitions: {
    'core/v1.PodDNSConfig': {
      fields: {
        nameservers: [{ maxItems: 3 }, ...IP.map((items) => ({ items }))],
        searches: [
          ...byGate('ExpandedDNSConfig', { maxItems: 6 }, { maxItems: 32 }),
          ...byGate('RelaxedDNSSearchValidation', { format: plainSearchDomain }, { format: searchDomain }).map(
            (items) => ({ items }),
          ),
        ],
      },
      invariants: [searchListFits],
    },
    'core/v1.PodDNSConfigOption': { fields: { name: { required: true } } },
    'core/v1.HostAlias': {
      fields: { ip: [{ required: true }, ...IP], hostnames: { items: { format: dnsSubdomain } } },
    },
  },
};

export const evictionResponders: Correction = {
  reason: 'A responder states its priority, and a pod has few of them.',
  evidence: 'the validation tags in the Go types of 1.37',
  definitions: {
    'core/v1.EvictionResponder': {
      fields: { name: { required: true }, priority: { required: true, min: 0, max: 100_000 } },
    },
    'core/v1.PodSpec': { fields: { evictionResponders: { maxItems: 10 } } },
  },
};
