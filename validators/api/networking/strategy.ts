import type { NetworkPolicySpec, ServiceCIDR } from 'kubeshape/input/networking/v1';
import type { Report } from '../../core/report.js';
import type { Strategies } from '../../model/strategy.js';
import { GENERATION_OF_SPEC, STATUS_ONLY, unchanged } from '../meta/updates.js';
import { CLASS_ANNOTATION } from './ingresses.js';

/** From 1.33 a range can gain a second family. */
function rangesStay({ spec }: ServiceCIDR, { spec: old }: ServiceCIDR, at: Report): void {
  unchanged(['spec', 'cidrs'], at.minor >= 33 ? spec.cidrs?.slice(0, old.cidrs?.length) : spec.cidrs, old.cidrs, at);
}

export const NETWORKING: Strategies = {
  '{networking,extensions}/*.{Ingress,IngressClass,NetworkPolicy}': GENERATION_OF_SPEC,
  // Only a new Ingress has to name one class.
  '{networking,extensions}/*.Ingress': {
    allowsOnUpdate: (path, code) => path.at(-1) === CLASS_ANNOTATION && (code === 'invalid' || code === 'forbidden'),
  },
  '{networking,extensions}/*.NetworkPolicySpec': {
    setDefaults(spec: NetworkPolicySpec) {
      spec.policyTypes ??= spec.egress ? ['Ingress', 'Egress'] : ['Ingress'];
    },
  },
  '{networking,extensions}/v1beta1.HTTPIngressPath': {
    setDefaults(path: { pathType?: string }, { minor }) {
      if (minor >= 18) path.pathType ??= 'ImplementationSpecific';
    },
  },
  'networking/*.ServiceCIDR': { ...STATUS_ONLY, validateUpdate: [rangesStay] },
};
