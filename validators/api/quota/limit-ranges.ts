import type { LimitRangeItem } from 'kubeshape/input/core/v1';
import { conforms } from '../../core/format.js';
import { entry, type Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { containerResourceName, isHugePages, isNativeResource } from '../../formats/resource-names.js';
import { millis } from '../../go/quantity.js';

/** The bounds of one resource, in the order in which they must rise. */
const BOUNDS = ['min', 'defaultRequest', 'default', 'max'] as const;
export const LISTS = ['min', 'defaultRequest', 'default', 'max', 'maxLimitRequestRatio'] as const;

export function resourcesFitLimitType(item: LimitRangeItem, at: Report): void {
  if (item.type !== 'Container' && item.type !== 'Pod') return;
  for (const list of LISTS) {
    for (const name in item[list]) {
      if (!conforms(name, containerResourceName)) at.badKey([list, entry(name)], containerResourceName);
    }
  }
}

export function claimLimitBoundsStorage({ type, min, max }: LimitRangeItem, at: Report): void {
  if (type === 'PersistentVolumeClaim' && (min?.['storage'] ?? max?.['storage']) === undefined) {
    at.refuse([], 'required', 'needs min.storage or max.storage when `type` is PersistentVolumeClaim');
  }
}

export function boundsRise(item: LimitRangeItem, at: Report): void {
  BOUNDS.forEach((lower, i) => {
    for (const [name, amount] of Object.entries(item[lower] ?? {})) {
      // Only the next bound that is set is compared, so one amount out of line is one issue.
      const upper = BOUNDS.find((list, j) => j > i && Object.hasOwn(item[list] ?? {}, name));
      if (!upper || millis(amount) <= millis(item[upper]![name]!)) continue;
      at.invalid([lower, entry(name)], `must be at most \`${upper}\`, ${show(item[upper]![name])}`);
    }
  });
}

/** A container's default limit falls back on its `max`, so that is what a default request must then equal. */
export function exclusiveDefaultsAreEqual(item: LimitRangeItem, at: Report): void {
  for (const [name, request] of Object.entries(item.defaultRequest ?? {})) {
    if (isNativeResource(name) && !isHugePages(name)) continue;
    const limit = item.default?.[name] ?? (item.type === 'Container' ? item.max?.[name] : undefined);
    if (limit === undefined || millis(request) >= millis(limit)) continue;
    const message = `must equal the default limit, ${show(limit)}, since this resource cannot be overcommitted`;
    at.invalid(['defaultRequest', entry(name)], message);
  }
}

export function ratioIsAttainable({ min = {}, max = {}, maxLimitRequestRatio = {} }: LimitRangeItem, at: Report): void {
  for (const [name, ratio] of Object.entries(maxLimitRequestRatio)) {
    const where = ['maxLimitRequestRatio', entry(name)];
    const factor = Number(millis(ratio)) / 1000;
    if (factor < 1) at.refuse(where, 'range', `must be at least 1, not ${show(ratio)}`);
    if (factor < 1 || !Object.hasOwn(min, name) || !Object.hasOwn(max, name)) continue;
    const [least, most] = [Number(millis(min[name]!)), Number(millis(max[name]!))];
    if (least <= most && factor > most / least) {
      at.invalid(where, `must be at most \`max\` divided by \`min\`, ${most / least}`);
    }
  }
}
