import { dnsSubdomain, qualifiedName } from '../../formats/names.js';
import { driverName } from '../../formats/volumes.js';
import type { Correction } from '../../model/correction.js';
import { exactlyOne, onlyWith, unset } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { parameterName, provisionerName } from './formats.js';
import {
  attachmentMetadataFits,
  earlyDriverHasDriverName,
  parametersFit,
  tokenAudiencesDiffer,
  topologiesDiffer,
} from './storage.js';

const evidence = 'dry-run create on 1.17, 1.21, 1.29 and 1.34';

export const storageKinds: Correction = {
  reason: "Storage objects have DNS names, and the core group's rule for finalizers.",
  evidence,
  definitions: {
    'storage/{v1,v1beta1}.{CSIDriver,CSINode,CSIStorageCapacity,StorageClass,VolumeAttachment,VolumeAttributesClass}': {
      name: dnsSubdomain,
      invariants: [finalizersHaveDomain],
    },
    'storage/{v1,v1beta1}.CSIDriver': { invariants: [earlyDriverHasDriverName] },
  },
};

export const storageClasses: Correction = {
  reason: 'A class names what provisions its volumes, and passes it a bounded set of parameters.',
  evidence,
  definitions: {
    'storage/{v1,v1beta1}.{StorageClass,VolumeAttributesClass}': {
      fields: { parameters: { keys: parameterName, maxItems: 512 } },
      invariants: [parametersFit],
    },
    'storage/{v1,v1beta1}.StorageClass': {
      fields: {
        provisioner: { required: true, format: provisionerName },
        // "" escapes the default, so dropping it would have volumes deleted that are now kept.
        reclaimPolicy: { enum: ['', 'Delete', 'Retain'], default: 'Delete' },
        volumeBindingMode: { enum: ['Immediate', 'WaitForFirstConsumer'], default: 'Immediate' },
      },
      invariants: [topologiesDiffer],
    },
    'storage/{v1,v1beta1}.VolumeAttributesClass': {
      fields: { driverName: { required: true, format: provisionerName }, parameters: { required: true } },
    },
    'core/v1.TopologySelectorTerm': { fields: { matchLabelExpressions: { unique: 'key' } } },
    'core/v1.TopologySelectorLabelRequirement': {
      fields: { key: { required: true, format: qualifiedName }, values: { required: true, unique: true } },
    },
  },
};

export const csiDrivers: Correction = {
  reason: "Upstream lists neither a CSI driver's choices and defaults, nor the limits on what it reports of a node.",
  evidence: `${evidence}; the source of 1.35 for the fields that are gated until then`,
  definitions: {
    'storage/{v1,v1beta1}.CSIDriverSpec': {
      fields: {
        attachRequired: { default: true },
        podInfoOnMount: { default: false },
        fsGroupPolicy: {
          enum: ['File', 'None', 'ReadWriteOnceWithFSType'],
          gate: 'CSIVolumeFSGroupPolicy',
        },
        volumeLifecycleModes: { enum: ['Ephemeral', 'Persistent'], default: ['Persistent'] },
        tokenRequests: { gate: 'CSIServiceAccountToken' },
        requiresRepublish: { gate: 'CSIServiceAccountToken' },
        nodeAllocatableUpdatePeriodSeconds: { min: 10 },
      },
      invariants: [tokenAudiencesDiffer],
    },
    'storage/v1.CSIDriverSpec': { choices: [onlyWith('tokenRequests', 'serviceAccountTokenInSecrets')] },
    'storage/{v1,v1beta1}.TokenRequest': { fields: { expirationSeconds: { min: 600, max: 2 ** 32 } } },
    'storage/{v1,v1beta1}.CSINodeSpec': { fields: { drivers: { unique: 'name' } } },
    'storage/{v1,v1beta1}.CSINodeDriver': {
      fields: {
        name: { required: true, format: driverName },
        nodeID: [
          { required: true },
          { maxLength: 128, before: 22 },
          { maxLength: 192, since: 22, before: 23 },
          { maxLength: 256, since: 23 },
        ],
        topologyKeys: { unique: true, items: { format: qualifiedName } },
      },
    },
    'storage/{v1,v1beta1}.VolumeNodeResources': { fields: { count: { min: 0 } } },
    'storage/{v1,v1beta1}.CSIStorageCapacity': {
      fields: { storageClassName: { required: true, format: dnsSubdomain }, capacity: { min: 0 } },
    },
  },
};

export const volumeAttachments: Correction = {
  reason: 'An attachment joins one volume to a node. v1beta1 checks fewer names, and keeps the status it is given.',
  evidence,
  definitions: {
    'storage/{v1,v1beta1}.VolumeAttachmentSpec': {
      fields: {
        attacher: { required: true },
        nodeName: { required: true, format: dnsSubdomain },
        source: { required: true },
      },
    },
    'storage/{v1,v1beta1}.VolumeAttachmentSource': {
      choices: [
        exactlyOne('persistentVolumeName', 'inlineVolumeSpec'),
        { in: ['inlineVolumeSpec'], has: { csi: true } },
        {
          in: ['inlineVolumeSpec'],
          has: {
            ...unset('claimRef', 'nodeAffinity', 'storageClassName', 'capacity'),
            persistentVolumeReclaimPolicy: ['Retain', null],
            volumeMode: ['Filesystem', null],
          },
          code: 'forbidden',
          advice: 'an inline volume is only a CSI source',
        },
      ],
    },
    'storage/v1.VolumeAttachmentSpec': { fields: { attacher: { format: driverName } } },
    'storage/v1.VolumeAttachmentSource': { fields: { persistentVolumeName: { format: dnsSubdomain } } },
    'storage/v1beta1.VolumeAttachmentSource': { fields: { persistentVolumeName: { nonEmpty: true } } },
    'storage/v1beta1.VolumeAttachment': { keepsStatus: true },
    'storage/v1beta1.VolumeAttachmentStatus': { invariants: [attachmentMetadataFits] },
    'storage/v1beta1.VolumeError': { fields: { message: { maxLength: 1024 } } },
  },
};
