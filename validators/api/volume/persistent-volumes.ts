import type {
  CSIPersistentVolumeSource,
  PersistentVolume,
  PersistentVolumeSpec,
  SecretReference,
} from 'kubeshape/input/core/v1';
import { entry, type Report } from '../../core/report.js';
import { dnsLabel, dnsSubdomain, storedName } from '../../formats/names.js';
import { compareQuantities } from '../../go/quantity.js';

import { iscsiSessionNameFits } from './sources.js';

export function persistentVolumeHasCapacity({ spec }: PersistentVolume, at: Report): void {
  if (spec.capacity?.['storage'] === undefined) at.required(['spec', 'capacity', entry('storage')]);
}

export function capacityIsPositiveStorage({ capacity }: Partial<PersistentVolumeSpec>, at: Report): void {
  for (const name in capacity) {
    const where = ['capacity', entry(name)];
    if (name !== 'storage') at.forbidden(where, 'is not allowed: the only capacity of a volume is storage');
    else if (compareQuantities(capacity[name]!, 0) <= 0) at.refuse(where, 'range', 'must be above 0');
  }
}

export function persistentSourceIsUsable({ metadata, spec }: PersistentVolume, at: Report): void {
  at.in('spec', spec.iscsi, iscsiSessionNameFits, storedName(metadata) ?? '');
}

export function rootIsNotRecycled({ hostPath, persistentVolumeReclaimPolicy }: PersistentVolumeSpec, at: Report): void {
  if (persistentVolumeReclaimPolicy !== 'Recycle') return;
  const path = hostPath?.path;
  if (path?.startsWith('/') && path.split('/').every((part) => part === '' || part === '.')) {
    at.forbidden('persistentVolumeReclaimPolicy', 'cannot be Recycle when the hostPath is "/"');
  } else {
    at.warn('persistentVolumeReclaimPolicy', 'deprecated', 'Recycle is deprecated: use dynamic provisioning');
  }
}

/** Not asked of the spec in a VolumeAttachment. */
export function attributesClassIsNamed({ spec }: PersistentVolume, at: Report): void {
  if (spec.volumeAttributesClassName === undefined) return;
  at.format(['spec', 'volumeAttributesClassName'], spec.volumeAttributesClassName, dnsSubdomain);
}

/** The server does not look at nodeStageSecretRef. */
export function csiSecretsAreIdentified(csi: CSIPersistentVolumeSource, at: Report): void {
  at.in('controllerPublishSecretRef', csi.controllerPublishSecretRef, csiSecretIsIdentified);
  at.in('controllerExpandSecretRef', csi.controllerExpandSecretRef, csiSecretIsIdentified);
  at.in('nodePublishSecretRef', csi.nodePublishSecretRef, csiSecretIsIdentified);
  at.in('nodeExpandSecretRef', csi.nodeExpandSecretRef, csiSecretIsIdentified);
}

function csiSecretIsIdentified({ name, namespace }: SecretReference, at: Report): void {
  if (name) at.format('name', name, at.minor < 27 ? dnsLabel : dnsSubdomain);
  else at.required('name');
  if (namespace) at.format('namespace', namespace, dnsLabel);
  else at.required('namespace');
}

const MOUNT_OPTIONS = 'volume.beta.kubernetes.io/mount-options';
const OPTIONLESS = [
  'csi',
  'fc',
  'flexVolume',
  'flocker',
  'hostPath',
  'local',
  'portworxVolume',
  'scaleIO',
  'storageos',
] as const;

export function mountOptionsAnnotationFits({ metadata, spec }: PersistentVolume, at: Report): void {
  if (metadata?.annotations?.[MOUNT_OPTIONS] === undefined || !OPTIONLESS.some((source) => spec[source])) return;
  at.forbidden(
    ['metadata', 'annotations', entry(MOUNT_OPTIONS)],
    'cannot be set: this type of volume takes no mount options',
  );
}
