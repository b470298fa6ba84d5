import type { ContainerPort } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { PodContext } from './containers.js';

export function hostPortsAreFree(ports: ContainerPort[], at: Report, pod: PodContext): void {
  const { hostNetwork, isPod, isInit } = pod;
  // On the host's network every port is a host port, but since 1.28 the server fills that in for Pods only.
  const implied = hostNetwork && (isPod || at.minor < 28 || at.enabled('DefaultHostNetworkHostPortsInPodTemplates'));
  // Init containers run one at a time, so each has all ports to itself.
  if (isInit) pod.hostPorts = undefined;
  ports.forEach((port, i) => {
    const hostPort = port.hostPort || (implied && port.containerPort);
    if (!hostPort) return;
    const { containerPort, hostIP = '', protocol = 'TCP' } = port;
    const address = `${protocol}/${hostIP}/${hostPort}`;
    if (pod.hostPorts?.has(address)) {
      at.refuse([i, 'hostPort'], 'duplicate', `takes the host's ${protocol} port ${hostPort} a second time`);
    }
    (pod.hostPorts ??= new Set()).add(address);
    if (hostNetwork && !isInit && containerPort && hostPort !== containerPort) {
      at.invalid([i, 'hostPort'], 'must equal containerPort when hostNetwork is true');
    }
  });
}
