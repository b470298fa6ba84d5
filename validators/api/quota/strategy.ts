import type { LimitRangeItem, ResourceQuota } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { Strategies } from '../../model/strategy.js';
import { unchanged } from '../meta/updates.js';

function limitDefaults(item: LimitRangeItem): void {
  if (item.type !== 'Container') return;
  if (item.max) item.default = { ...item.max, ...item.default };
  if (item.default ?? item.min) item.defaultRequest = { ...item.min, ...item.default, ...item.defaultRequest };
}

function scopesStay(quota: ResourceQuota, old: ResourceQuota, at: Report): void {
  const [now, was] = [quota, old].map(({ spec }) => [...new Set(spec?.scopes)].sort());
  unchanged(['spec', 'scopes'], now, was, at);
}

export const QUOTAS: Strategies = {
  'core/v1.LimitRangeItem': { setDefaults: limitDefaults },
  'core/v1.LimitRange': { allowCreateOnUpdate: true },
  'core/v1.ResourceQuota': { validateUpdate: [scopesStay] },
};
