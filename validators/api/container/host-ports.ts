import type { ContainerPort } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { Surroundings } from './containers.js';

export function hostPortsAreFree(ports: ContainerPort[], at: Report, around: Surroundings): void {
  const { hostNetwork, isPod, isInit } = around;
  // On the host's network every port is a host port, but since 1.28 the server fills that in for Pods only.
  const implied = hostNetwork && (isPod || at.minor < 28);
  // Init containers run one at a time, so each has all ports to itself.
  if (isInit) around.hostPorts = undefined;
  ports.forEach((port, i) => {
    const hostPort = port.hostPort || (implied && port.containerPort);
    if (!hostPort) return;
    const { containerPort, hostIP = '', protocol = 'TCP' } = port;
    const address = `${protocol}/${hostIP}/${hostPort}`;
    if (around.hostPorts?.has(address)) {
      at.refuse([i, 'hostPort'], 'duplicate', `takes the host's ${protocol} port ${hostPort} a second time`);
    }
    (around.hostPorts ??= new Set()).add(address);
    if (hostNetwork && !isInit && containerPort && hostPort !== containerPort) {
      at.invalid([i, 'hostPort'], 'must equal containerPort when hostNetwork is true');
    }
  });
}
