import type { PodDNSConfig } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';

export function searchListFits({ searches }: PodDNSConfig, at: Report): void {
  const longest = at.minor < 26 ? 256 : 2048;
  if (searches && searches.join(' ').length > longest) {
    at.refuse('searches', 'too-long', `must be at most ${longest} characters in all, with a space between domains`);
  }
}
