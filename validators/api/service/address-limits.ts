/** Limits that the fields for addresses and ports have in common. */

import type { Limits } from '../../core/limits.js';
import { STRICT_ADDRESSES, strictCidr, strictIp } from '../../formats/addresses.js';
import { cidr, ipAddress } from '../../go/ip.js';

export const IP: Limits[] = [
  { format: ipAddress, before: STRICT_ADDRESSES },
  { format: strictIp, since: STRICT_ADDRESSES },
];

export const CIDR: Limits[] = [
  { format: cidr, before: STRICT_ADDRESSES },
  { format: strictCidr, since: STRICT_ADDRESSES },
];

export const PORT = { min: 1, max: 65535 } satisfies Limits;

export const PROTOCOLS = ['SCTP', 'TCP', 'UDP'];

/** The releases in which SCTPSupport is off. */
export const WITHOUT_SCTP: Limits = { oneOf: ['TCP', 'UDP'], before: 19 };
