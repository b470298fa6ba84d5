import type { Correction, DefinitionCorrection } from '../../model/correction.js';

const MAY_BE_ABSENT = { written: false };

export const emptyLists: Correction = {
  reason: 'Go would write an empty list of items as null, but the server makes sure that it is `[]`.',
  evidence: 'lists of every kind on 1.17, 1.21, 1.29 and 1.34',
  definitions: { '*/*.*List': { fields: { items: { written: true } } } },
};

export const createdThroughOtherVersions: Correction = {
  reason:
    'An object that was created through an older version is served in this one without what only this one requires.',
  evidence: 'core/v1 Events listed through events.k8s.io/v1 on 1.21 and 1.34; a v1beta1 CRD needs no schema on 1.21',
  definitions: {
    'events/v1.Event': {
      fields: {
        action: MAY_BE_ABSENT,
        reason: MAY_BE_ABSENT,
        reportingController: MAY_BE_ABSENT,
        reportingInstance: MAY_BE_ABSENT,
        type: MAY_BE_ABSENT,
        eventTime: MAY_BE_ABSENT,
      },
    },
    'apiextensions/v1.CustomResourceDefinitionVersion': { fields: { schema: MAY_BE_ABSENT } },
    'apiextensions/v1.CustomResourceValidation': { fields: { openAPIV3Schema: MAY_BE_ABSENT } },
  },
};

const mayLack = (...names: string[]): DefinitionCorrection => ({
  fields: Object.fromEntries(names.map((name) => [name, MAY_BE_ABSENT])),
});

export const uncheckedPartsOfPods: Correction = {
  reason:
    "The server stores parts of a StatefulSet's pods without checking them: before 1.34 all of them, and since then " +
    'the volumes that a claim template replaces. A reply can lack there what is required elsewhere.',
  evidence: 'replies to dry-run creates of StatefulSets on 1.21 and 1.34',
  definitions: {
    'core/v1.{CephFS,RBD}VolumeSource': mayLack('monitors'),
    'core/v1.{ConfigMap,Secret}{EnvSource,KeySelector,Projection}': mayLack('name'),
    'core/v1.{ConfigMapVolumeSource,PodDNSConfigOption}': mayLack('name'),
    'core/v1.{ScaleIO,StorageOS}VolumeSource': mayLack('volumeName'),
    'core/v1.ContainerRestartRule': mayLack('action', 'exitCodes'),
    'core/v1.ContainerRestartRuleOnExitCodes': mayLack('operator'),
    'core/v1.EphemeralContainer': mayLack('image'),
    'core/v1.EphemeralVolumeSource': mayLack('volumeClaimTemplate'),
    'core/v1.ExecAction': mayLack('command'),
    'core/v1.HostAlias': mayLack('ip'),
    'core/v1.NodeSelector': mayLack('nodeSelectorTerms'),
    'core/v1.PodCertificateProjection': mayLack('keyType', 'signerName'),
    'core/v1.SecretVolumeSource': mayLack('secretName'),
  },
};
