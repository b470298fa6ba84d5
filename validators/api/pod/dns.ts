import type { PodDNSConfig } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';

export function searchListFits({ searches }: PodDNSConfig, at: Report): void {
  if (!searches) return;
  const longest = at.enabled('ExpandedDNSConfig') ? 2048 : 256;
  if (searches.join(' ').length > longest) {
    at.refuse('searches', 'too-long', `must be at most ${longest} characters in all, with a space between domains`);
  }
}
