import type { IPAddress, ServiceCIDRSpec } from 'kubeshape/input/networking/v1';
import { conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { canonicalIp } from '../../formats/addresses.js';
import { hasOnePerFamily } from '../service/ip-families.js';

export function cidrsDifferInFamily({ cidrs }: ServiceCIDRSpec, at: Report): void {
  if (cidrs?.length === 2) at.in('cidrs', cidrs, hasOnePerFamily);
}

/** The server adds no suffix to the `generateName` of an address, so that need only be a name itself. */
export function prefixIsWholeAddress({ metadata }: IPAddress, at: Report): void {
  if (conforms(metadata?.generateName ?? '', canonicalIp)) at.overlook([['metadata', 'generateName']]);
}
