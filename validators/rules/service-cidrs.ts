import type { IPAddress, ServiceCIDRSpec } from 'kubeshape/input/networking/v1';
import { canonicalIp } from '../formats/addresses.js';
import { conforms } from '../formats/format.js';
import type { Report } from '../run/report.js';
import { hasOnePerFamily } from './ip-families.js';

export function cidrsDifferInFamily({ cidrs }: ServiceCIDRSpec, at: Report): void {
  if (cidrs?.length === 2) at.in('cidrs', cidrs, hasOnePerFamily);
}

/** The server adds no suffix to the `generateName` of an address, so that need only be a name itself. */
export function prefixIsWholeAddress({ metadata }: IPAddress, at: Report): void {
  if (conforms(metadata?.generateName ?? '', canonicalIp)) at.overlook([['metadata', 'generateName']]);
}
