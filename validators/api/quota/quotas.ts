import type { ResourceQuotaSpec, ResourceQuotaStatus } from 'kubeshape/input/core/v1';
import { entry, type Report, type Where } from '../../core/report.js';
import { clipped, either } from '../../core/wording.js';
import { millis, type Quantity } from '../../go/quantity.js';
import { isCounted, isStandardQuotaResource } from './formats.js';

type Amounts = Readonly<Record<string, Quantity>>;

const OF_PODS = ['pods', 'cpu', 'memory', 'limits.cpu', 'limits.memory', 'requests.cpu', 'requests.memory'];

/** For each scope, the standard resources that it can track, and the scope that it excludes. */
const SCOPES: Record<string, { tracks: readonly string[]; excludes?: string }> = {
  BestEffort: { tracks: ['pods'], excludes: 'NotBestEffort' },
  CrossNamespacePodAffinity: { tracks: OF_PODS },
  NotBestEffort: { tracks: OF_PODS, excludes: 'BestEffort' },
  NotTerminating: { tracks: OF_PODS, excludes: 'Terminating' },
  PriorityClass: { tracks: OF_PODS },
  Terminating: { tracks: OF_PODS, excludes: 'NotTerminating' },
  VolumeAttributesClass: { tracks: ['persistentvolumeclaims', 'requests.storage'] },
};

export function countsAreWhole(amounts: Amounts, at: Report): void {
  for (const name in amounts) {
    if (isCounted(name) && millis(amounts[name]!) % 1000n !== 0n) at.invalid(entry(name), 'must be a whole number');
  }
}

export function hardCountsAreWhole({ hard }: ResourceQuotaSpec, at: Report): void {
  at.in('hard', hard, countsAreWhole);
}

export function usedCountsAreWhole({ hard, used }: ResourceQuotaStatus, at: Report): void {
  at.in('hard', hard, countsAreWhole);
  at.in('used', used, countsAreWhole);
}

export function scopesFitResources({ hard = {}, scopes, scopeSelector }: ResourceQuotaSpec, at: Report): void {
  if (!scopes && !scopeSelector) return;
  const resources = Object.keys(hard).filter(isStandardQuotaResource);
  const selected = scopeSelector?.matchExpressions?.map(({ scopeName }) => scopeName);
  scopesAgree(scopes, resources, (i) => ['scopes', i], at);
  scopesAgree(selected, resources, (i) => ['scopeSelector', 'matchExpressions', i, 'scopeName'], at);
}

function scopesAgree(scopes: string[] = [], resources: string[], placeOf: (i: number) => Where, at: Report): void {
  const seen = new Set<string>();
  scopes.forEach((scope, i) => {
    if (seen.has(scope) || !Object.hasOwn(SCOPES, scope)) return;
    seen.add(scope);
    const { tracks, excludes } = SCOPES[scope]!;
    if (excludes && seen.has(excludes)) return at.invalid(placeOf(i), `cannot be set together with ${excludes}`);
    const untracked = resources.filter((name) => !tracks.includes(name)).map(clipped);
    if (untracked.length === 0) return;
    at.invalid(placeOf(i), `cannot scope a quota on ${either(untracked)}; ${scope} applies only to ${either(tracks)}`);
  });
}

export function quotaRequestsFitLimits({ hard = {} }: ResourceQuotaSpec, at: Report): void {
  for (const name of ['cpu', 'memory', 'ephemeral-storage']) {
    const key = hard[`requests.${name}`] === undefined ? name : `requests.${name}`;
    const [request, limit] = [hard[key], hard[`limits.${name}`]];
    if (request !== undefined && limit !== undefined && millis(request) > millis(limit)) {
      at.warn(['hard', entry(key)], 'suspicious', `is above limits.${name}, so it can never be reached`);
    }
  }
}
