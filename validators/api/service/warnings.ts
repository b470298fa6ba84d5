/** What a Service or its endpoints may have, though most clusters will not serve it. */

import type { ServiceSpec } from 'kubeshape/input/core/v1';
import type { Report, Where } from '../../core/report.js';

/** The range of a cluster that has not been given another. */
export const NODE_PORTS = { min: 30_000, max: 32_767 };

export function nodePortsAreInUsualRange({ ports, healthCheckNodePort }: ServiceSpec, at: Report): void {
  const { min, max } = NODE_PORTS;
  const isUsual = (where: Where, port: number | undefined): void => {
    if (!port || (port >= min && port <= max)) return;
    at.warn(where, 'fails-later', `is refused unless the cluster's range of node ports is other than ${min} to ${max}`);
  };
  ports?.forEach(({ nodePort }, i) => isUsual(['ports', i, 'nodePort'], nodePort));
  isUsual('healthCheckNodePort', healthCheckNodePort);
}

export function addressTypeIsCurrent({ addressType }: { addressType?: string }, at: Report): void {
  if (addressType === 'FQDN' && at.minor >= 26)
    at.warn('addressType', 'deprecated', 'FQDN is deprecated, and no proxy serves it');
}
