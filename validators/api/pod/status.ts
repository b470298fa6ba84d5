/** What a Pod's status must be, and how it may change. */

import type { Container, ContainerStatus, PodSpec, PodStatus } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { unchanged } from '../meta/updates.js';

interface Pod {
  spec: PodSpec;
  status: PodStatus;
}

const LISTS = [
  ['containerStatuses', 'containers'],
  ['initContainerStatuses', 'initContainers'],
  ['ephemeralContainerStatuses', 'ephemeralContainers'],
] as const;

export function addressesAreOnePerFamily(status: PodStatus, at: Report): void {
  for (const list of ['podIPs', 'hostIPs'] as const) {
    const families = (status[list] ?? []).map(({ ip }) => /:/.test(ip));
    if (new Set(families).size < families.length) at.invalid(list, 'can have one address of each IP family');
  }
}

export function statusFitsPod({ spec, status }: Pod, old: Pod, at: Report): void {
  at.in('status', status, () => {
    unchanged('qosClass', status.qosClass, old.status.qosClass, at);
    if (status.hostIPs && status.hostIPs[0]?.ip !== status.hostIP)
      at.invalid(['hostIPs', 0, 'ip'], 'must equal hostIP');
    const claims = spec.resourceClaims?.map(({ name }) => name) ?? [];
    at.each('resourceClaimStatuses', status.resourceClaimStatuses, ({ name }) => {
      if (!claims.includes(name)) at.notFound('name', 'resource claim', name, claims);
    });
    for (const [statuses, containers] of LISTS) {
      at.each(statuses, status[statuses], (one) => {
        const container = (spec[containers] as Container[] | undefined)?.find(({ name }) => name === one.name);
        const ended = old.status[statuses]?.find(({ name }) => name === one.name)?.state?.terminated;
        const policy =
          containers === 'ephemeralContainers' ? 'Never' : (container?.restartPolicy ?? spec.restartPolicy);
        const restarts =
          container?.restartPolicyRules || policy === 'Always' || (policy === 'OnFailure' && ended?.exitCode !== 0);
        if (ended && !one.state?.terminated && !restarts)
          at.refuse('state', 'immutable', 'must stay terminated, since the container is not restarted');
        if (one.user?.linux && spec.os?.name === 'windows')
          at.forbidden(['user', 'linux'], 'cannot be set in a Windows pod');
        if (container) allocationsWereAsked(one, container, at);
      });
    }
  });
}

function allocationsWereAsked(
  { allocatedResourcesStatus }: ContainerStatus,
  { resources = {} }: Container,
  at: Report,
): void {
  const claims = resources.claims?.map(({ name, request }) => `claim:${name}${request ? `/${request}` : ''}`) ?? [];
  const asked = [...claims, ...Object.keys(resources.requests ?? {})];
  at.each(
    'allocatedResourcesStatus',
    at.enabled('ResourceHealthStatus') ? allocatedResourcesStatus : undefined,
    ({ name }) => {
      if (!asked.includes(name)) at.notFound('name', 'request or claim', name, asked);
    },
  );
}
