import type { Choice } from '../../checks/choices.js';
import { dnsLabel } from '../../formats/names.js';
import { descendingPath, pathWithoutBacksteps } from '../../formats/paths.js';
import {
  driverName,
  exportPath,
  flexOptionName,
  flockerDatasetName,
  hostsWithPorts,
  iscsiName,
  projectedPath,
} from '../../formats/volumes.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { atMostOne, exactlyOne, requiredUnless, unset } from '../meta/choices.js';
import { azureDiskUriFitsKind, targetLunIsByte } from './sources.js';
import {
  csiSecretIsNamed,
  droppedImagesGoUnchecked,
  fileReadsExposedField,
  projectedPathsDiffer,
  volumeIsUsable,
} from './volumes.js';

const evidence = 'dry-run create on 1.17, 1.21, 1.29 and 1.34';
const required = { required: true };
const oneSource: Choice = { ...atMostOne('*'), blamesObject: true };
const fileMode = { min: 0, max: 0o777 };
const filePath = { required: true, format: projectedPath };

export const podVolumes: Correction = {
  reason: "A pod's volume has a name of its own and one source, which is an emptyDir if none is given.",
  evidence,
  definitions: {
    'core/v1.PodSpec': { fields: { volumes: { unique: 'name' } }, invariants: [droppedImagesGoUnchecked] },
    // A template may leave the reference for something else to fill in.
    'core/v1.Pod': { choices: [{ in: ['spec', 'volumes', 'image'], has: { reference: true } }] },
    'core/v1.Volume': {
      fields: {
        name: { required: true, format: dnsLabel },
        ephemeral: { gate: 'GenericEphemeralVolume' },
      },
      choices: [oneSource],
      rules: [volumeIsUsable],
    },
    'core/v1.EmptyDirVolumeSource': {
      fields: { medium: { enum: ['HugePages', 'Memory'], open: true }, sizeLimit: { min: 0 } },
    },
    'core/v1.EphemeralVolumeSource': { fields: { volumeClaimTemplate: required } },
    'core/v1.PersistentVolumeClaimVolumeSource': { fields: { claimName: required } },
    'core/v1.CSIVolumeSource': {
      fields: { driver: { required: true, format: driverName } },
      rules: [csiSecretIsNamed],
    },
    'core/v1.GitRepoVolumeSource': { fields: { repository: required, directory: { format: descendingPath } } },
    'core/v1.HostPathVolumeSource': {
      fields: { path: { required: true, format: pathWithoutBacksteps }, type: { emptyIsUnset: true, default: '' } },
    },
  },
};

export const projectedFiles: Correction = {
  reason: 'The files that the kubelet writes into a volume stay inside it, and have Unix modes.',
  evidence,
  definitions: {
    'core/v1.{ConfigMap,DownwardAPI,Projected,Secret}VolumeSource': {
      fields: { defaultMode: { ...fileMode, default: 0o644 } },
    },
    'core/v1.{ConfigMapVolumeSource,ConfigMapProjection,SecretProjection}': { fields: { name: required } },
    'core/v1.SecretVolumeSource': { fields: { secretName: required } },
    'core/v1.KeyToPath': { fields: { key: required, path: filePath, mode: fileMode } },
    'core/v1.DownwardAPIVolumeFile': {
      fields: { path: filePath, mode: fileMode },
      choices: [exactlyOne('fieldRef', 'resourceFieldRef'), { in: ['resourceFieldRef'], has: { containerName: true } }],
      rules: [fileReadsExposedField],
    },
    'core/v1.ProjectedVolumeSource': { invariants: [projectedPathsDiffer] },
    'core/v1.VolumeProjection': {
      choices: [oneSource],
    },
    'core/v1.ServiceAccountTokenProjection': {
      fields: {
        path: [required, { format: projectedPath, since: 30 }],
        expirationSeconds: { min: 600, max: 2 ** 32, default: 3600 },
      },
    },
    'core/v1.PodCertificateProjection': {
      fields: {
        keyType: { enum: ['ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519', 'RSA3072', 'RSA4096'] },
        signerName: { required: true },
      },
    },
  },
};

const byte = { min: 0, max: 255 };

export const inTreeSources: Correction = {
  reason: 'Each in-tree source must say where its storage is, in a pod and in a PersistentVolume alike.',
  evidence,
  definitions: {
    'core/v1.AWSElasticBlockStoreVolumeSource': { fields: { volumeID: required, partition: byte } },
    'core/v1.AzureDiskVolumeSource': {
      fields: {
        diskName: required,
        diskURI: required,
        cachingMode: { default: 'ReadWrite' },
        fsType: { default: 'ext4' },
        kind: { default: 'Shared' },
        readOnly: { default: false },
      },
      rules: [azureDiskUriFitsKind],
    },
    'core/v1.AzureFile*VolumeSource': { fields: { secretName: required, shareName: required } },
    'core/v1.CephFS*VolumeSource': { fields: { monitors: required } },
    'core/v1.{Cinder,Portworx}*VolumeSource': { fields: { volumeID: required } },
    'core/v1.{Cinder,StorageOS}VolumeSource': { choices: [{ in: ['secretRef'], has: { name: true } }] },
    'core/v1.FCVolumeSource': {
      choices: [
        atMostOne('wwids', 'targetWWNs'),
        requiredUnless('targetWWNs', 'wwids'),
        { if: { targetWWNs: true }, has: { lun: true } },
      ],
      rules: [targetLunIsByte],
    },
    'core/v1.Flex*VolumeSource': { fields: { driver: required, options: { keys: flexOptionName } } },
    'core/v1.FlockerVolumeSource': {
      fields: { datasetName: { format: flockerDatasetName } },
      choices: [exactlyOne('datasetName', 'datasetUUID')],
    },
    'core/v1.GCEPersistentDiskVolumeSource': { fields: { pdName: required, partition: byte } },
    'core/v1.Glusterfs*VolumeSource': { fields: { endpoints: required, path: required } },
    'core/v1.ISCSI*VolumeSource': {
      fields: {
        targetPortal: required,
        iqn: { required: true, format: iscsiName },
        initiatorName: { format: iscsiName },
        iscsiInterface: { default: 'default' },
        lun: byte,
      },
      choices: [{ unless: unset('chapAuthDiscovery', 'chapAuthSession'), has: { secretRef: true } }],
    },
    'core/v1.NFSVolumeSource': { fields: { server: required, path: { required: true, format: exportPath } } },
    'core/v1.PhotonPersistentDiskVolumeSource': { fields: { pdID: required } },
    'core/v1.QuobyteVolumeSource': {
      fields: { registry: { required: true, format: hostsWithPorts }, volume: required, tenant: { maxLength: 64 } },
    },
    'core/v1.RBD*VolumeSource': {
      fields: {
        monitors: required,
        image: required,
        keyring: { default: '/etc/ceph/keyring' },
        pool: { default: 'rbd' },
        user: { default: 'admin' },
      },
    },
    'core/v1.ScaleIO*VolumeSource': {
      fields: {
        gateway: required,
        system: required,
        volumeName: required,
        fsType: { default: 'xfs' },
        storageMode: { default: 'ThinProvisioned' },
      },
    },
    'core/v1.StorageOS*VolumeSource': {
      fields: { volumeName: { required: true, format: dnsLabel }, volumeNamespace: { format: dnsLabel } },
    },
    'core/v1.VsphereVirtualDiskVolumeSource': { fields: { volumePath: required } },
  },
};

const retired = (since: number, gone: number): FieldCorrection => ({
  since,
  deprecated: `nodes cannot mount it from 1.${gone}`,
});

export const retiredSources: Correction = {
  reason: 'The server still takes the sources whose plugins have been removed.',
  evidence: 'the Warning headers of 1.34',
  definitions: {
    'core/v1.{Volume,PersistentVolumeSpec}': {
      fields: {
        cephfs: retired(28, 31),
        flocker: retired(22, 25),
        gitRepo: { deprecated: 'clone into an emptyDir from an init container' },
        glusterfs: retired(25, 26),
        photonPersistentDisk: retired(11, 16),
        quobyte: retired(22, 25),
        rbd: retired(28, 31),
        scaleIO: retired(16, 22),
        storageos: retired(22, 25),
      },
    },
  },
};
