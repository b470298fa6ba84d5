import { dnsLabel, dnsSubdomain } from '../../formats/names.js';
import { pathWithoutBacksteps } from '../../formats/paths.js';
import { className, driverName } from '../../formats/volumes.js';
import type { Correction } from '../../model/correction.js';
import { atLeastOne, atMostOne, unset } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import {
  claimHasOneDataSource,
  claimMetadataIsOnlyLabels,
  keptDataSourcesAgree,
  requestedStorageIsPositive,
  singlePodAccessStandsAlone,
  storageClassIsNotAnAnnotation,
  templateHasOneDataSource,
} from './claims.js';
import {
  attributesClassIsNamed,
  capacityIsPositiveStorage,
  csiSecretsAreIdentified,
  mountOptionsAnnotationFits,
  persistentSourceIsUsable,
  persistentVolumeHasCapacity,
  rootIsNotRecycled,
} from './persistent-volumes.js';

const evidence = 'dry-run create on 1.17, 1.21, 1.29 and 1.34';

export const volumesAndClaims: Correction = {
  reason: 'A volume and a claim both say how they are accessed and what class they are of.',
  evidence,
  definitions: {
    'core/v1.PersistentVolume{,Claim}': {
      name: dnsSubdomain,
      invariants: [finalizersHaveDomain, storageClassIsNotAnAnnotation],
    },
    'core/v1.PersistentVolume{,Claim}Spec': {
      fields: {
        accessModes: {
          required: true,
          items: { oneOf: ['ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOnce'], without: 'ReadWriteOncePod' },
        },
      },
      invariants: [singlePodAccessStandsAlone],
    },
  },
};

/** In the server's order. It lets one of the first list stand beside a flexVolume. */
const BEFORE_FLEX =
  'hostPath gcePersistentDisk awsElasticBlockStore glusterfs flocker nfs rbd quobyte cephfs iscsi cinder fc'.split(' ');
const AFTER_FLEX =
  'azureFile vsphereVolume photonPersistentDisk portworxVolume azureDisk scaleIO local storageos csi'.split(' ');

export const persistentVolumes: Correction = {
  reason: 'A PersistentVolume has a size and one source. A VolumeAttachment holds its spec too, and asks less of it.',
  evidence,
  definitions: {
    'core/v1.PersistentVolume': {
      choices: [{ in: ['spec'], only: { volumeAttributesClassName: true }, has: { csi: true } }],
      rules: [
        mountOptionsAnnotationFits,
        persistentVolumeHasCapacity,
        persistentSourceIsUsable,
        attributesClassIsNamed,
      ],
    },
    'core/v1.PersistentVolumeSpec': {
      fields: { storageClassName: { format: dnsSubdomain } },
      choices: [
        atMostOne(...BEFORE_FLEX, ...AFTER_FLEX),
        { if: { flexVolume: true }, has: unset(...AFTER_FLEX) },
        atLeastOne(...AFTER_FLEX.toReversed(), ...BEFORE_FLEX, 'flexVolume'),
        { if: { local: true }, has: { nodeAffinity: true } },
      ],
      invariants: [capacityIsPositiveStorage, rootIsNotRecycled],
    },
    'core/v1.VolumeNodeAffinity': { fields: { required: { required: true } } },
    'core/v1.LocalVolumeSource': { fields: { path: { required: true, format: pathWithoutBacksteps } } },
    'core/v1.CSIPersistentVolumeSource': {
      fields: { driver: { required: true, format: driverName }, volumeHandle: { required: true } },
      rules: [csiSecretsAreIdentified],
    },
    'core/v1.AzureFilePersistentVolumeSource': { fields: { secretNamespace: { nonEmpty: true } } },
    'core/v1.GlusterfsPersistentVolumeSource': { fields: { endpointsNamespace: { format: dnsLabel } } },
    'core/v1.{Cinder,ISCSI,StorageOS}PersistentVolumeSource': { choices: [{ in: ['secretRef'], has: { name: true } }] },
    'core/v1.{Cinder,StorageOS}PersistentVolumeSource': { choices: [{ in: ['secretRef'], has: { namespace: true } }] },
  },
};

export const volumeClaims: Correction = {
  reason: 'A claim asks for storage. Which of its data sources are checked depends on whether it is a template.',
  evidence,
  definitions: {
    'core/v1.PersistentVolumeClaim': { rules: [claimHasOneDataSource] },
    'core/v1.PersistentVolumeClaimTemplate': {
      invariants: [claimMetadataIsOnlyLabels],
      rules: [templateHasOneDataSource],
    },
    'core/v1.PersistentVolumeClaimSpec': {
      fields: {
        dataSource: { unchecked: true },
        storageClassName: { format: className },
        volumeAttributesClassName: { format: className },
        volumeMode: { default: 'Filesystem' },
      },
      alone: [keptDataSourcesAgree],
    },
    'core/v1.VolumeResourceRequirements': {
      fields: { requests: { required: true } },
      invariants: [requestedStorageIsPositive],
      choices: [{ in: ['requests'], has: { storage: true } }],
    },
    // The gate drops the whole reference, and only from a claim.
    'core/v1.TypedObjectReference': { fields: { namespace: { gate: false } } },
  },
};
