import type { PodDNSConfig, PodSpec } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';

export function podHasNameserver({ dnsPolicy, dnsConfig }: PodSpec, at: Report): void {
  if (dnsPolicy === 'None' && !dnsConfig?.nameservers?.length) {
    at.required(dnsConfig ? ['dnsConfig', 'nameservers'] : 'dnsConfig', 'when dnsPolicy is None');
  }
}

export function searchListFits({ searches }: PodDNSConfig, at: Report): void {
  const longest = at.minor < 26 ? 256 : 2048;
  if (searches && searches.join(' ').length > longest) {
    at.refuse('searches', 'too-long', `must be at most ${longest} characters in all, with a space between domains`);
  }
}
