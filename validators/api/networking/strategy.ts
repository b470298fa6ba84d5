import type { NetworkPolicySpec, ServiceCIDR } from 'kubeshape/input/networking/v1';
import type { Report } from '../../core/report.js';
import type { Strategies } from '../../model/strategy.js';
import { COUNTS_SPEC, STATUS_ALONE, unchanged } from '../meta/updates.js';

/** From 1.33 a range can gain a second family. */
function rangesStay({ spec }: ServiceCIDR, { spec: old }: ServiceCIDR, at: Report): void {
  unchanged(['spec', 'cidrs'], at.minor >= 33 ? spec.cidrs?.slice(0, old.cidrs?.length) : spec.cidrs, old.cidrs, at);
}

export const NETWORKING: Strategies = {
  '{networking,extensions}/*.{Ingress,IngressClass,NetworkPolicy}': COUNTS_SPEC,
  '{networking,extensions}/*.NetworkPolicySpec': {
    defaults(spec: NetworkPolicySpec) {
      spec.policyTypes ??= spec.egress ? ['Ingress', 'Egress'] : ['Ingress'];
    },
  },
  '{networking,extensions}/v1beta1.HTTPIngressPath': {
    defaults(path: { pathType?: string }, { minor }) {
      if (minor >= 18) path.pathType ??= 'ImplementationSpecific';
    },
  },
  'networking/*.ServiceCIDR': { ...STATUS_ALONE, transitions: [rangesStay] },
};
