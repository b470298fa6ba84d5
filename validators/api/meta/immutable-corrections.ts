import type { Correction, DefinitionCorrection } from '../../model/correction.js';

const fixed = (...names: string[]): DefinitionCorrection => ({
  fields: Object.fromEntries(names.map((name) => [name, { immutable: true }])),
});

/** What can change only sometimes, or only in one direction, is a transition in its kind's strategy. */
export const immutableFields: Correction = {
  reason: 'An update cannot change these, which OpenAPI says in prose at most.',
  evidence: 'updates of stored objects on 1.29 and 1.34',
  definitions: {
    'apps/{v1,v1beta2}.{Deployment,ReplicaSet,DaemonSet}Spec': fixed('selector'),
    'apps/*.StatefulSetSpec': fixed('selector', 'serviceName', 'podManagementPolicy', 'volumeClaimTemplates'),
    'apps/v1*.StatefulSetSpec': { fields: { revisionHistoryLimit: { immutable: { before: 31 } } } },
    'apps/*.ControllerRevision': fixed('data'),
    'apiextensions/*.CustomResourceDefinitionSpec': fixed('group', 'scope'),
    'batch/v1.JobSpec': fixed(
      'selector',
      'completionMode',
      'podFailurePolicy',
      'successPolicy',
      'backoffLimitPerIndex',
      'managedBy',
    ),
    'certificates/*.ClusterTrustBundleSpec': fixed('signerName'),
    'coordination/*.LeaseCandidateSpec': fixed('leaseName'),
    'core/v1.NodeSpec': fixed('externalID'),
    'core/v1.PersistentVolumeClaimSpec': fixed('accessModes', 'selector', 'volumeMode', 'dataSource', 'dataSourceRef'),
    'core/v1.PersistentVolumeSpec': fixed('volumeMode'),
    'core/v1.Secret': fixed('type'),
    'discovery/*.EndpointSlice': fixed('addressType'),
    'events/v1.Event': fixed(
      'eventTime',
      'action',
      'reason',
      'note',
      'type',
      'regarding',
      'related',
      'reportingController',
      'reportingInstance',
      'deprecatedSource',
      'deprecatedFirstTimestamp',
      'deprecatedLastTimestamp',
      'deprecatedCount',
    ),
    'networking/*.IngressClassSpec': fixed('controller'),
    'networking/*.IPAddressSpec': fixed('parentRef'),
    'node/{v1,v1beta1}.RuntimeClass': fixed('handler'),
    'rbac/*.{Cluster,}RoleBinding': fixed('roleRef'),
    'resource/v1{,beta1,beta2}.ResourceClaim{,Template}': fixed('spec'),
    'resource/v1{,beta1,beta2}.ResourceSliceSpec': fixed('driver', 'nodeName'),
    'resource/v1{,beta1,beta2}.ResourcePool': fixed('name'),
    'scheduling/*.PriorityClass': fixed('value', 'preemptionPolicy'),
    'storage/*.CSIDriverSpec': fixed('attachRequired', 'volumeLifecycleModes'),
    'storage/v1*.CSIDriverSpec': {
      fields: { podInfoOnMount: { immutable: { before: 30 } }, fsGroupPolicy: { immutable: { before: 30 } } },
    },
    'storage/*.CSIStorageCapacity': fixed('nodeTopology', 'storageClassName'),
    'storage/*.StorageClass': fixed('provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'),
    'storage/*.VolumeAttachment': fixed('spec'),
    'storage/*.VolumeAttributesClass': fixed('driverName', 'parameters'),
  },
};
