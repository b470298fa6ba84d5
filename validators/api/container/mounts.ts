import type { Container, EnvVar, PodSpec, Volume, VolumeDevice, VolumeMount } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { eachContainer, type PodContext } from './containers.js';

type Volumes = ReadonlyMap<string, Volume>;

/**
 * Each kind calls this for its pod spec, with `at` on that spec, because a StatefulSet's claim templates count as
 * volumes too. It covers mounts, block devices and variables that are read from a file.
 */
export function mountsNameKnownVolumes(spec: PodSpec, at: Report, claimTemplates?: readonly string[]): void {
  const volumes = new Map<string, Volume>();
  for (const volume of spec.volumes ?? []) volumes.set(volume.name, volume);
  for (const name of claimTemplates ?? []) volumes.set(name, { name, persistentVolumeClaim: { claimName: name } });
  eachContainer(spec, at, containerFindsVolumes, volumes);
}

function containerFindsVolumes(container: Container, at: Report, volumes: Volumes): void {
  for (const field in container) {
    if (field === 'volumeMounts') at.in(field, container[field], mountsFindVolumes, volumes);
    else if (field === 'volumeDevices') at.in(field, container[field], devicesFindClaims, volumes);
    else if (field === 'env') at.in(field, container[field], variablesFindEmptyDirs, volumes);
  }
}

function mountsFindVolumes(mounts: VolumeMount[], at: Report, volumes: Volumes): void {
  mounts.forEach(({ name }, i) => {
    if (!volumes.has(name)) at.notFound([i, 'name'], 'volume', name, volumes.keys());
  });
}

function devicesFindClaims(devices: VolumeDevice[], at: Report, volumes: Volumes): void {
  devices.forEach(({ name }, i) => {
    const volume = volumes.get(name);
    if (!volume) at.notFound([i, 'name'], 'volume', name, volumes.keys());
    else if (!volume.persistentVolumeClaim && !(volume.ephemeral && at.minor >= 23)) {
      at.invalid([i, 'name'], 'must name a persistentVolumeClaim or, from 1.23, an ephemeral volume');
    }
  });
}

function variablesFindEmptyDirs(variables: EnvVar[], at: Report, volumes: Volumes): void {
  variables.forEach(({ valueFrom }, i) => {
    const name = valueFrom?.fileKeyRef?.volumeName;
    if (name === undefined) return;
    const where = [i, 'valueFrom', 'fileKeyRef', 'volumeName'];
    const volume = volumes.get(name);
    if (!volume) at.notFound(where, 'volume', name, volumes.keys());
    // A volume without a source is an emptyDir.
    else if (!volume.emptyDir && Object.keys(volume).length > 1) at.invalid(where, 'must name an emptyDir volume');
  });
}

export function propagationIsAllowed(mounts: VolumeMount[], at: Report, { container }: PodContext): void {
  mounts.forEach(({ mountPropagation }, i) => {
    if (mountPropagation === 'Bidirectional' && !container.securityContext?.privileged) {
      at.forbidden([i, 'mountPropagation'], 'can be Bidirectional only in a privileged container');
    }
  });
}

export function devicesAreUsable(devices: VolumeDevice[], at: Report, { container, spec }: PodContext): void {
  if (devices.length > 0 && spec.hostUsers === false && at.minor >= 34)
    at.forbidden([], 'cannot be set when hostUsers is false');
  const names = new Set(container.volumeMounts?.map(({ name }) => name));
  const paths = new Set(container.volumeMounts?.map(({ mountPath }) => mountPath));
  devices.forEach(({ name, devicePath }, i) => {
    if (names.has(name)) at.invalid([i, 'name'], 'cannot also be in volumeMounts');
    if (paths.has(devicePath)) at.invalid([i, 'devicePath'], 'cannot also be in volumeMounts');
  });
}
