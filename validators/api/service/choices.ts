/** What a Service's type decides. */

import type { Choice } from '../../checks/choices.js';
import { onlyWith, unset } from '../meta/choices.js';

const EXTERNAL_NAME = { type: ['ExternalName'] };
const CLUSTER_IP = { type: ['ClusterIP'] };
const BALANCER = { type: ['LoadBalancer'] };
const ADDRESSED = { type: ['ClusterIP', 'LoadBalancer', 'NodePort'] };

/** When an update changes the type, the server clears these where they are as the old type had them. */
const leftOver: Choice[] = [
  { if: EXTERNAL_NAME, has: unset('clusterIP', 'ipFamilies', 'ipFamilyPolicy', 'externalTrafficPolicy') },
  { if: { ...EXTERNAL_NAME, clusterIP: false }, has: { clusterIPs: false } },
  { if: CLUSTER_IP, in: ['ports'], has: { nodePort: false }, advice: 'it needs the type NodePort or LoadBalancer' },
  { if: CLUSTER_IP, has: { externalTrafficPolicy: false }, before: 29 },
  { if: CLUSTER_IP, ...onlyWith('externalIPs', 'externalTrafficPolicy'), since: 29 },
  { unless: BALANCER, has: unset('allocateLoadBalancerNodePorts', 'loadBalancerClass') },
  { unless: { ...BALANCER, externalTrafficPolicy: ['Local'] }, has: { healthCheckNodePort: false } },
];

export const fieldsFitType: Choice[] = [
  { if: EXTERNAL_NAME, has: { externalName: true } },
  { if: ADDRESSED, unless: { clusterIP: ['None'] }, has: { ports: true } },
  { if: ADDRESSED, ...onlyWith('clusterIP', 'clusterIPs'), code: 'invalid' },
  ...leftOver.map((choice): Choice => ({ ...choice, onCreate: true })),
  { unless: BALANCER, has: { loadBalancerSourceRanges: false } },
];
