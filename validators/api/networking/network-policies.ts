import type { IPBlock, NetworkPolicyPort } from 'kubeshape/input/networking/v1';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { startsWithin } from '../../formats/addresses.js';
import { parseCidr } from '../../go/ip.js';

export function endPortClosesRange({ port, endPort }: NetworkPolicyPort, at: Report): void {
  if (endPort === undefined || port === undefined) return;
  if (typeof port !== 'number') at.forbidden('endPort', 'can be set only when `port` is a number');
  else if (endPort < port) at.invalid('endPort', `must be at least \`port\`, ${port}`);
}

export function exceptionsLieWithinBlock({ cidr, except }: IPBlock, at: Report): void {
  const block = except && parseCidr(cidr);
  if (!block) return;
  except.forEach((text, i) => {
    const range = parseCidr(text);
    if (!range || (startsWithin(range, block) && (range.prefix > block.prefix || at.minor < 18))) return;
    at.invalid(['except', i], `must be a smaller range within \`cidr\`, ${show(cidr)}`);
  });
}
