/** How the status of a ResourceClaim must fit the claim, and how it may change. */

import type { ResourceClaimSpec, ResourceClaimStatus } from 'kubeshape/input/resource/v1';
import type { Report } from '../../core/report.js';
import { unchanged } from '../meta/updates.js';
import { requestNames } from './claims.js';

interface Claim {
  spec: ResourceClaimSpec;
  status: ResourceClaimStatus;
}

const idOf = ({ driver, pool, device }: Record<'driver' | 'pool' | 'device', string>): string =>
  `${driver}/${pool}/${device}`;
const allocatedIn = ({ allocation }: ResourceClaimStatus): string[] => allocation?.devices?.results?.map(idOf) ?? [];

export function statusFitsClaim({ spec, status }: Claim, old: Claim, at: Report): void {
  const { allocation, reservedFor, devices } = status;
  const requests = requestNames(spec.devices?.requests);
  const isRequest = (name: string): void => {
    if (!requests.has(name)) at.notFound([], 'request', name, requests);
  };
  const allocated = allocatedIn(status);
  at.in('status', status, () => {
    if (reservedFor && !allocation) at.forbidden('reservedFor', 'can be set only beside an allocation');
    if (allocation && old.status.allocation)
      unchanged('allocation', allocation, old.status.allocation, at, 'once it is set');
    at.in('allocation', allocation, () =>
      at.in('devices', allocation!.devices, ({ results, config }) => {
        at.each('results', results, ({ request }) => at.in('request', request, isRequest));
        at.each('config', config, (one) => at.each('requests', one.requests, isRequest));
      }),
    );
    at.each('devices', devices, (device) => {
      if (!allocated.includes(idOf(device))) at.notFound([], 'allocated device', idOf(device), allocated);
    });
  });
}

/** What is said of a device goes with its allocation. */
export function dropDeallocated({ status }: Claim, old: Claim): void {
  const [kept, were] = [allocatedIn(status), allocatedIn(old.status)];
  status.devices = status.devices?.filter((device) => kept.includes(idOf(device)) || !were.includes(idOf(device)));
  if (!status.devices?.length) delete status.devices;
}
