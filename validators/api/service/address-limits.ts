/** Limits that the fields for addresses and ports have in common. */

import type { Limits } from '../../core/limits.js';
import { strictCidr, strictIp } from '../../formats/addresses.js';
import { cidr, ipAddress } from '../../go/ip.js';
import { byGate } from '../meta/gated-limits.js';

export const IP = byGate('StrictIPCIDRValidation', { format: ipAddress }, { format: strictIp });

export const CIDR = byGate('StrictIPCIDRValidation', { format: cidr }, { format: strictCidr });

export const PORT = { min: 1, max: 65535 } satisfies Limits;

export const PROTOCOLS = ['SCTP', 'TCP', 'UDP'];

export const WITHOUT_SCTP: Limits = { oneOf: ['TCP', 'UDP'], without: 'SCTPSupport' };
