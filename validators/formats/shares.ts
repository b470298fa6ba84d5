import type { Format } from '../core/format.js';

/** A number of pods, or a percentage of them. */
export type Share = number | string;

export const percentageOfWhole: Format = {
  expected: 'an unquoted whole number, or a percentage from "0%" to "100%"',
  forms: ['#%'],
  pattern: /^0*(?:100|[1-9]?\d)%$/,
};

export function isNone(share: Share | undefined): boolean {
  return typeof share === 'string' ? /^0+%$/.test(share) : share === 0;
}
