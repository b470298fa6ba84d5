/** The columns of volumes, and of the objects that hold configuration. */
import type { ConfigMap, PersistentVolume, PersistentVolumeClaim, Secret } from 'kubeshape/output/core/v1';
import type {
  CSIDriver,
  CSINode,
  StorageClass,
  VolumeAttachment,
  VolumeAttributesClass,
} from 'kubeshape/output/storage/v1';
import { Age, type Columns, count, flag, integer, Name, NONE, UNSET, wide } from './columns.js';

const ACCESS_MODES = { ReadWriteOnce: 'RWO', ReadOnlyMany: 'ROX', ReadWriteMany: 'RWX', ReadWriteOncePod: 'RWOP' };

const accessModes = (modes: readonly string[] = []): string =>
  Object.entries(ACCESS_MODES)
    .flatMap(([mode, short]) => (modes.includes(mode) ? short : []))
    .join();

type Volume = PersistentVolume | PersistentVolumeClaim;

const Status = ({ metadata, status }: Volume): string =>
  metadata.deletionTimestamp ? 'Terminating' : (status.phase ?? '');

const CLASSES: Columns<Volume> = {
  StorageClass: ({ metadata, spec }) =>
    metadata.annotations?.['volume.beta.kubernetes.io/storage-class'] ?? spec.storageClassName ?? '',
  VolumeAttributesClass: ({ spec }) => spec.volumeAttributesClassName ?? UNSET,
};

const VolumeMode = wide(({ spec }: Volume) => spec.volumeMode ?? UNSET);

export const STORAGE = {
  ConfigMap: { Name, Data: ({ data, binaryData }) => count(data, binaryData), Age } satisfies Columns<ConfigMap>,
  Secret: { Name, Type: ({ type }) => type ?? '', Data: ({ data }) => count(data), Age } satisfies Columns<Secret>,
  PersistentVolumeClaim: {
    Name,
    Status,
    Volume: ({ spec }) => spec.volumeName ?? '',
    Capacity: ({ spec, status }) => (spec.volumeName ? (status.capacity?.['storage'] ?? '0') : ''),
    'Access Modes': ({ spec, status }) => (spec.volumeName ? accessModes(status.accessModes) : ''),
    ...CLASSES,
    Age,
    VolumeMode,
  } satisfies Columns<PersistentVolumeClaim>,
  PersistentVolume: {
    Name,
    Capacity: ({ spec }) => spec.capacity?.['storage'] ?? '0',
    'Access Modes': ({ spec }) => accessModes(spec.accessModes),
    'Reclaim Policy': ({ spec }) => spec.persistentVolumeReclaimPolicy ?? '',
    Status,
    Claim: ({ spec: { claimRef } }) => (claimRef ? `${claimRef.namespace ?? ''}/${claimRef.name ?? ''}` : ''),
    ...CLASSES,
    Reason: ({ status }) => status.reason ?? '',
    Age,
    VolumeMode,
  } satisfies Columns<PersistentVolume>,
  StorageClass: {
    Name: {
      ...Name,
      cell: ({ metadata: { name, annotations } }) =>
        `${name}${annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true' ? ' (default)' : ''}`,
    },
    Provisioner: ({ provisioner }) => provisioner,
    ReclaimPolicy: ({ reclaimPolicy }) => reclaimPolicy ?? '',
    VolumeBindingMode: ({ volumeBindingMode }) => volumeBindingMode ?? '',
    AllowVolumeExpansion: ({ allowVolumeExpansion }) => allowVolumeExpansion ?? false,
    Age,
  } satisfies Columns<StorageClass>,
  VolumeAttributesClass: {
    Name,
    DriverName: ({ driverName }) => driverName,
    Age,
  } satisfies Columns<VolumeAttributesClass>,
  VolumeAttachment: {
    Name,
    Attacher: ({ spec }) => spec.attacher,
    PV: ({ spec }) => spec.source.persistentVolumeName ?? '',
    Node: ({ spec }) => spec.nodeName,
    Attached: flag(({ status }) => status.attached),
    Age,
  } satisfies Columns<VolumeAttachment>,
  CSINode: { Name, Drivers: integer(({ spec }) => spec.drivers?.length), Age } satisfies Columns<CSINode>,
  CSIDriver: {
    Name,
    AttachRequired: flag(({ spec }) => spec.attachRequired),
    PodInfoOnMount: flag(({ spec }) => spec.podInfoOnMount),
    StorageCapacity: flag(({ spec }) => spec.storageCapacity),
    TokenRequests: ({ spec }) => spec.tokenRequests?.map(({ audience }) => audience).join() ?? UNSET,
    RequiresRepublish: flag(({ spec }) => spec.requiresRepublish),
    Modes: ({ spec }) => spec.volumeLifecycleModes?.join() ?? NONE,
    Age,
  } satisfies Columns<CSIDriver>,
};
