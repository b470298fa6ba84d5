/** What the server fills into a pod. A Pod gets more than a template does. */
import type { Pod, PodSpec } from 'kubeshape/input/core/v1';
import type { Server } from '../../core/target.js';
import { canonicalQuantity } from '../../go/canonical.js';
import { peakNeeds } from '../container/compute-resources.js';

export const containersOf = ({ containers, initContainers }: PodSpec): PodSpec['containers'] => [
  ...(containers ?? []),
  ...(initContainers ?? []),
];

export function specDefaults(spec: PodSpec, server: Server): void {
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (account) spec.serviceAccountName = spec.serviceAccount = account;
  if (server.minor < 28 || server.enabled('DefaultHostNetworkHostPortsInPodTemplates')) openHostPorts(spec);
  if (server.minor === 34 && !server.enabled('ContainerRestartRules')) {
    for (const container of spec.containers ?? []) delete container.restartPolicy;
    for (const container of spec.initContainers ?? [])
      if (container.restartPolicy !== 'Always') delete container.restartPolicy;
  }
  if (spec.volumes?.some(({ image }) => image) && !server.enabled('ImageVolume')) dropImageVolumes(spec);
}

/** Without its gate such a volume goes whole, and takes its mounts along. */
function dropImageVolumes(spec: PodSpec): void {
  const names = spec.volumes!.flatMap(({ name, image }) => (image ? name : []));
  const kept = <T extends { name: string }>(list: T[] = []): T[] | undefined => {
    const rest = list.filter(({ name }) => !names.includes(name));
    return rest.length > 0 ? rest : undefined;
  };
  spec.volumes = kept(spec.volumes);
  for (const container of containersOf(spec)) container.volumeMounts = kept(container.volumeMounts);
}

function openHostPorts(spec: PodSpec): void {
  if (!spec.hostNetwork) return;
  for (const port of containersOf(spec).flatMap(({ ports = [] }) => ports)) {
    if (port.containerPort) port.hostPort ??= port.containerPort;
  }
}

export function podDefaults({ spec }: Pod, server: Server): void {
  for (const { resources } of containersOf(spec)) {
    if (resources?.limits) resources.requests = { ...resources.limits, ...resources.requests };
  }
  if (spec.resources?.limits && server.enabled('PodLevelResources')) requestForPod(spec);
  spec.enableServiceLinks ??= true;
  if (spec.terminationGracePeriodSeconds! < 0) spec.terminationGracePeriodSeconds = 1;
  openHostPorts(spec);
}

/** A pod with limits of its own asks for what its containers need, or else for those limits. */
function requestForPod(spec: PodSpec): void {
  const needs = [...peakNeeds({ ...spec, containers: spec.containers ?? [] }, true)].flatMap(([name, millis]) => {
    const isBinary = containersOf(spec).some(({ resources }) => String(resources?.requests?.[name]).endsWith('i'));
    const amount = isBinary && millis % 1_024_000n === 0n ? `${millis / 1_024_000n}Ki` : `${millis}m`;
    return name === 'cpu' || name === 'memory' ? [[name, canonicalQuantity(amount)] as const] : [];
  });
  const resources = spec.resources!;
  resources.requests = { ...resources.limits, ...Object.fromEntries(needs), ...resources.requests };
}
