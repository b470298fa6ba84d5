import { labelValue, qualifiedName } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { valuesFitOperator } from './choices.js';
import { generationIsNotNegative, metadataIsWellFormed } from './metadata.js';

export const labelSelectors: Correction = {
  reason: 'A selector is made of well-formed labels, and its operator decides whether it has values.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'meta/v1.LabelSelector': {
      fields: { matchLabels: { keys: qualifiedName, items: { format: labelValue } } },
    },
    'meta/v1.LabelSelectorRequirement': {
      fields: {
        key: { required: true, format: qualifiedName },
        operator: { required: true, enum: ['DoesNotExist', 'Exists', 'In', 'NotIn'] },
        values: { items: { format: labelValue, since: 27 } },
      },
      choices: valuesFitOperator,
    },
  },
};

export const loneMetadata: Correction = {
  reason: 'Each kind has its own rule for names, and all agree on the rest.',
  evidence: 'dry-run create of each kind on 1.17, 1.21, 1.29 and 1.34',
  definitions: { 'meta/v1.ObjectMeta': { alone: [metadataIsWellFormed] } },
};

const keepsGeneration = { rules: [generationIsNotNegative] };

export const generations: Correction = {
  reason: 'A kind that does not count its generations keeps the one that it is given, and so checks it.',
  evidence: 'dry-run create of each kind on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'core/v1.{ConfigMap,Endpoints,LimitRange,Namespace,Node,PersistentVolume,PersistentVolumeClaim}': keepsGeneration,
    'core/v1.{Pod,PodTemplate,ResourceQuota,Secret,Service,ServiceAccount}': keepsGeneration,
    '*/*.{APIService,CertificateSigningRequest,ClusterTrustBundle,ControllerRevision,CronJob,HorizontalPodAutoscaler,Job}':
      keepsGeneration,
    '*/*.{Event,IPAddress,Lease,PodSecurityPolicy,RuntimeClass,ServiceCIDR}': keepsGeneration,
    'rbac/*.{Role,RoleBinding,ClusterRole,ClusterRoleBinding}': keepsGeneration,
    'resource/*.{ResourceClaim,ResourceClaimTemplate}': keepsGeneration,
    'storage/*.{CSIDriver,CSINode,CSIStorageCapacity,StorageClass,VolumeAttachment,VolumeAttributesClass}':
      keepsGeneration,
  },
};
