import type { ServiceCIDRSpec } from 'kubeshape/input/networking/v1';
import type { Report } from '../run/report.js';
import { hasOnePerFamily } from './ip-families.js';

export function cidrsDifferInFamily({ cidrs }: ServiceCIDRSpec, at: Report): void {
  if (cidrs?.length === 2) at.in('cidrs', cidrs, hasOnePerFamily);
}
