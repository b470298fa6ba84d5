/** Admission and conversion webhooks, and the requests that admission applies to. */
import type { RuleWithOperations, ValidatingWebhook } from 'kubeshape/input/admissionregistration/v1';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { wildcardStandsAlone } from '../meta/wildcards.js';

/** An empty list is either refused as missing or defaulted. */
export function reviewVersionsAreUsable(versions: readonly string[], at: Report): void {
  if (versions.length === 0 || versions.includes('v1beta1')) return;
  if (at.minor < 17) at.invalid([], 'must include "v1beta1"');
  else if (!versions.includes('v1')) at.invalid([], 'must include "v1" or "v1beta1"');
}

export function webhookUnderstandsReviews({ admissionReviewVersions }: Partial<ValidatingWebhook>, at: Report): void {
  at.in('admissionReviewVersions', admissionReviewVersions, reviewVersionsAreUsable);
}

export function wildcardsDoNotOverlap(rule: RuleWithOperations, at: Report): void {
  at.in('operations', rule.operations, wildcardStandsAlone);
  at.in('apiGroups', rule.apiGroups, wildcardStandsAlone);
  at.in('apiVersions', rule.apiVersions, wildcardStandsAlone);
  at.in('resources', rule.resources, resourcesDoNotOverlap);
}

/** Order matters to the server: it notices only what comes after the wildcard that covers it. */
function resourcesDoNotOverlap(resources: readonly string[], at: Report): void {
  if (resources.length < 2) return;
  if (resources.includes('*/*')) return at.invalid([], 'cannot list anything beside "*/*", which matches all');
  const last = resources.findLast((resource) => resource && !resource.includes('/'));
  if (last !== '*' && resources.includes('*')) at.invalid([], `cannot list ${show(last)} beside "*", which matches it`);
  const seen = new Set<string>();
  resources.forEach((resource, i) => {
    const slash = resource.indexOf('/');
    if (slash < 0) return;
    const wildcard = [`${resource.slice(0, slash)}/*`, `*${resource.slice(slash)}`].find((one) => seen.has(one));
    if (wildcard) at.invalid(i, `is already matched by ${show(wildcard)}`);
    seen.add(resource);
  });
}
