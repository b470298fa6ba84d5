import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import type { Report } from '../run/report.js';

/** For the kinds whose generation the server leaves as it is given. The others start at 1. */
export function generationIsNotNegative({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  if (metadata?.generation) at.range(['metadata', 'generation'], metadata.generation, 0);
}
