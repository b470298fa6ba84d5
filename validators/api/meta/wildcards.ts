import type { Report } from '../../core/report.js';

export function wildcardStandsAlone(values: readonly string[], at: Report): void {
  if (values.length > 1 && values.includes('*')) at.invalid([], 'cannot list anything beside "*", which matches all');
}
