/** What a pod may have, though it does not do what it seems to. */

import type { Container, ContainerPort, PodSpec, ResourceRequirements } from 'kubeshape/input/core/v1';
import { entry, type Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { isWhole, type Quantity } from '../../go/quantity.js';
import { eachContainer } from '../container/containers.js';
import { nodeSelectorIsCurrent } from '../node/labels.js';

export function specMeansWhatItSays(spec: Partial<PodSpec>, at: Report): void {
  const { imagePullSecrets, terminationGracePeriodSeconds = 0 } = spec;
  nodeSelectorIsCurrent(spec, at);
  at.each('imagePullSecrets', imagePullSecrets, secretIsNamed);
  if (terminationGracePeriodSeconds < 0)
    at.warn('terminationGracePeriodSeconds', 'suspicious', 'is negative, which counts as 1');
}

export function hostIpsHavePorts(spec: Partial<PodSpec>, at: Report): void {
  eachContainer(spec, at, ({ ports }) => at.each('ports', ports, hostIpHasPort), undefined);
}

function hostIpHasPort({ hostIP, hostPort }: ContainerPort, at: Report): void {
  if (hostIP && !hostPort) at.warn('hostIP', 'ignored', 'has no effect without hostPort');
}

export function containersShareNoPort(spec: Partial<PodSpec>, at: Report): void {
  if (spec.containers?.length !== 1 || spec.initContainers) eachContainer(spec, at, portsAreDistinct, []);
}

function secretIsNamed({ name }: { name?: string }, at: Report): void {
  if (!name) at.warn('name', 'suspicious', 'is empty, and so names no Secret');
}

/** No pod has this many, and each is compared with all before it. */
const MOST_PORTS = 500;

/** All containers of a pod share its ports. `others` are those of the containers so far. */
function portsAreDistinct({ ports }: Container, at: Report, others: ContainerPort[]): void {
  if (!ports) return;
  ports.forEach(({ name, containerPort, protocol = 'TCP' }, i) => {
    for (const other of others) {
      if (name && name === other.name) {
        return at.warn(
          ['ports', i, 'name'],
          'suspicious',
          `is also the name of another container's port, which Services and probes will use`,
        );
      }
      if (containerPort === other.containerPort && protocol === (other.protocol ?? 'TCP')) {
        return at.warn(
          ['ports', i],
          'suspicious',
          `is also a port of another container, and the pod has only one ${protocol} port ${containerPort}`,
        );
      }
    }
  });
  if (others.length + ports.length < MOST_PORTS) others.push(...ports);
}

export function termSelectsPods({ labelSelector }: { labelSelector?: unknown }, at: Report): void {
  if (!labelSelector) at.warn('labelSelector', 'suspicious', 'is missing, so no pod is selected; `{}` selects all');
}

export function bytesAreWhole({ requests, limits }: ResourceRequirements, at: Report): void {
  at.in('requests', requests, amountsAreWholeBytes);
  at.in('limits', limits, amountsAreWholeBytes);
}

export function amountsAreWholeBytes(amounts: Readonly<Record<string, Quantity>>, at: Report): void {
  for (const name in amounts) {
    if (name !== 'memory' && name !== 'storage' && name !== 'ephemeral-storage') continue;
    const amount = amounts[name]!;
    if (isWhole(amount)) continue;
    const advice = String(amount).endsWith('m') ? '; "m" is a thousandth, and "Mi" or "M" may be meant' : '';
    at.warn(entry(name), 'suspicious', `${show(amount)} is not a whole number of bytes${advice}`);
  }
}
