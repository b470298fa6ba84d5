import { dnsSubdomain, labelValue, qualifiedName } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { CIDR } from '../service/address-limits.js';
import { nodeFeatureName } from './formats.js';
import * as node from './nodes.js';

export const nodes: Correction = {
  reason: 'A kubelet registers its Node together with a status, so the server keeps that, and checks its amounts.',
  evidence: 'dry-run create on 1.17 to 1.34; the validation source of 1.35',
  definitions: {
    'core/v1.Node': {
      name: dnsSubdomain,
      keepsStatus: true,
      invariants: [finalizersHaveDomain, node.schedulerAnnotationsAreWellFormed],
    },
    'core/v1.NodeSpec': {
      fields: {
        configSource: { since: 22, deprecated: 'the server discards it; give the kubelet a configuration file' },
        externalID: { deprecated: 'nothing reads it' },
        podCIDR: CIDR,
      },
      invariants: [node.taintsAreDistinct],
      rules: [node.podRangesDifferInFamily],
    },
    'core/v1.Taint': { fields: { key: { required: true, format: qualifiedName }, value: { format: labelValue } } },
    'core/v1.NodeStatus': {
      fields: {
        allocatable: { items: { min: 0 } },
        capacity: { items: { min: 0 } },
        declaredFeatures: { unique: true, items: { format: nodeFeatureName } },
        phase: { open: true },
      },
      invariants: [node.capacityCountsAreWhole, node.declaredFeaturesAreSorted],
    },
    'core/v1.NodeSwapStatus': { fields: { capacity: { min: 1 } } },
  },
};
