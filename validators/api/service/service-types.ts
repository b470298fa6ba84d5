/** What each type of Service is given. */
import type { ServiceSpec } from 'kubeshape/input/core/v1';

export const hasClusterIp = ({ type }: ServiceSpec): boolean => type !== 'ExternalName';
export const isHeadless = ({ clusterIP }: ServiceSpec): boolean => clusterIP === 'None';
export const isBalanced = ({ type }: ServiceSpec): boolean => type === 'LoadBalancer';
export const mayHaveNodePorts = (spec: ServiceSpec): boolean => spec.type === 'NodePort' || isBalanced(spec);
export const getsNodePorts = (spec: ServiceSpec): boolean =>
  spec.type === 'NodePort' || (isBalanced(spec) && spec.allocateLoadBalancerNodePorts !== false);
export const hasHealthCheck = (spec: ServiceSpec): boolean =>
  isBalanced(spec) && spec.externalTrafficPolicy === 'Local';
