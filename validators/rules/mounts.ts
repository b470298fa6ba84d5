import type { Container, EnvVar, PodSpec, Volume, VolumeDevice, VolumeMount } from 'kubeshape/input/core/v1';
import type { Report } from '../run/report.js';
import { eachContainer } from './containers.js';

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

function containerFindsVolumes({ volumeMounts, volumeDevices, env }: Container, at: Report, volumes: Volumes): void {
  volumeMounts?.forEach(({ name }, i) => {
    if (!volumes.has(name)) at.notFound(['volumeMounts', i, 'name'], 'volume', name, volumes.keys());
  });
  at.each('volumeDevices', volumeDevices, deviceFindsClaim, volumes);
  if (env?.some(readsFile)) at.each('env', env, variableFindsEmptyDir, volumes);
}

function deviceFindsClaim({ name }: VolumeDevice, at: Report, volumes: Volumes): void {
  const volume = volumes.get(name);
  if (!volume) at.notFound('name', 'volume', name, volumes.keys());
  else if (!volume.persistentVolumeClaim && !(volume.ephemeral && at.minor >= 23)) {
    at.invalid('name', 'must name a persistentVolumeClaim or, from 1.23, an ephemeral volume');
  }
}

const readsFile = ({ valueFrom }: EnvVar): boolean => valueFrom?.fileKeyRef !== undefined;

function variableFindsEmptyDir({ valueFrom }: EnvVar, at: Report, volumes: Volumes): void {
  const name = valueFrom?.fileKeyRef?.volumeName;
  if (name === undefined) return;
  const where = ['valueFrom', 'fileKeyRef', 'volumeName'];
  const volume = volumes.get(name);
  if (!volume) at.notFound(where, 'volume', name, volumes.keys());
  // A volume without a source is an emptyDir.
  else if (!volume.emptyDir && Object.keys(volume).length > 1) at.invalid(where, 'must name an emptyDir volume');
}

export function mountOptionsAgree(mount: VolumeMount, at: Report): void {
  const { subPath, subPathExpr, recursiveReadOnly = 'Disabled', mountPropagation = 'None' } = mount;
  if (subPath && subPathExpr) at.forbidden('subPathExpr', 'cannot be set together with subPath');
  if (recursiveReadOnly !== 'Disabled' && (!mount.readOnly || mountPropagation !== 'None')) {
    at.forbidden('recursiveReadOnly', 'needs readOnly to be true, and no mountPropagation other than None');
  }
}

export function mountsFitContainer({ volumeMounts, volumeDevices, securityContext }: Container, at: Report): void {
  if (!volumeMounts) return;
  volumeMounts.forEach(({ mountPropagation }, i) => {
    if (mountPropagation === 'Bidirectional' && !securityContext?.privileged) {
      at.forbidden(['volumeMounts', i, 'mountPropagation'], 'can be Bidirectional only in a privileged container');
    }
  });
  if (!volumeDevices) return;
  const names = new Set(volumeMounts.map(({ name }) => name));
  const paths = new Set(volumeMounts.map(({ mountPath }) => mountPath));
  volumeDevices.forEach(({ name, devicePath }, i) => {
    if (names.has(name)) at.invalid(['volumeDevices', i, 'name'], 'cannot also be in volumeMounts');
    if (paths.has(devicePath)) at.invalid(['volumeDevices', i, 'devicePath'], 'cannot also be in volumeMounts');
  });
}
