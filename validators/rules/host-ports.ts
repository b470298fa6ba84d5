import type { Container, PodSpec } from 'kubeshape/input/core/v1';
import type { Report } from '../run/report.js';

export function hostPortsAreFree(spec: PodSpec, at: Report, isPod: boolean): void {
  const { hostNetwork, containers, initContainers } = spec;
  if (!hostNetwork && !containers.some(hasHostPort) && !initContainers?.some(hasHostPort)) return;
  // On the host's network every port is a host port, but since 1.28 the server fills that in for Pods only.
  const implied = hostNetwork && (isPod || at.minor < 28);

  const claimPorts = ({ ports }: Container, _: Report, taken = new Set<string>()): void => {
    ports?.forEach(({ containerPort, hostPort, hostIP = '', protocol = 'TCP' }, i) => {
      const port = hostPort || (implied && containerPort);
      const address = `${protocol}/${hostIP}/${port}`;
      if (port && taken.has(address)) {
        at.refuse(['ports', i, 'hostPort'], 'duplicate', `takes the host's ${protocol} port ${port} a second time`);
      }
      taken.add(address);
    });
  };
  at.each('containers', containers, claimPorts, new Set<string>());
  // Init containers run one at a time, so each has all ports to itself.
  at.each('initContainers', initContainers, claimPorts);
  if (hostNetwork) at.each('containers', containers, portsAreUnmapped);
}

const hasHostPort = ({ ports }: Container): boolean | undefined => ports?.some(({ hostPort }) => hostPort);

function portsAreUnmapped({ ports }: Container, at: Report): void {
  ports?.forEach(({ containerPort, hostPort }, i) => {
    if (hostPort && containerPort && hostPort !== containerPort) {
      at.invalid(['ports', i, 'hostPort'], 'must equal containerPort when hostNetwork is true');
    }
  });
}
