import type { PersistentVolumeClaim as ClaimInput, Volume } from 'kubeshape/input/core/v1';
import type * as output from 'kubeshape/output/core/v1';
import { entry, type Report } from '../../core/report.js';
import { compareQuantities } from '../../go/quantity.js';
import type { Editable, RequestContext, Strategies } from '../../model/strategy.js';
import { changedWrongly, unchanged, unchangedBut } from '../meta/updates.js';

type PersistentVolume = Editable<output.PersistentVolume>;
type PersistentVolumeClaim = Editable<output.PersistentVolumeClaim>;
type PersistentVolumeSpec = Editable<output.PersistentVolumeSpec>;

const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

/** The older annotation wins over the field. */
export const storageClassOf = ({ metadata, spec }: ClaimInput): string | undefined =>
  metadata.annotations?.[CLASS_ANNOTATION] ?? spec.storageClassName;

const MUTABLE_FIELDS: (keyof PersistentVolumeSpec)[] = [
  'accessModes',
  'capacity',
  'claimRef',
  'mountOptions',
  'nodeAffinity',
  'persistentVolumeReclaimPolicy',
  'storageClassName',
  'volumeAttributesClassName',
  'volumeMode',
];

function sourceStays({ spec }: PersistentVolume, { spec: old }: PersistentVolume, at: Report): void {
  const given = { ...spec };
  if (spec.csi && !old.csi?.controllerExpandSecretRef)
    given.csi = { ...spec.csi, controllerExpandSecretRef: undefined };
  unchangedBut(MUTABLE_FIELDS, 'spec', given, old, at);
  if (old.nodeAffinity && !at.enabled('MutablePVNodeAffinity')) {
    // The labels for zones and the like may lose their beta names.
    const [now, was] = [spec, old].map(({ nodeAffinity = null }): unknown =>
      JSON.parse(
        JSON.stringify(nodeAffinity).replaceAll('"failure-domain.beta.', '"topology.').replaceAll('"beta.', '"'),
      ),
    );
    unchanged(['spec', 'nodeAffinity'], now, was, at, 'once it is set');
  }
  if (old.volumeAttributesClassName && !spec.volumeAttributesClassName) {
    changedWrongly(['spec', 'volumeAttributesClassName'], 'cannot be removed', old.volumeAttributesClassName, at);
  }
}

function stampPhaseTransition(
  { status }: PersistentVolume,
  old: PersistentVolume | undefined,
  { enabled, now }: RequestContext,
): void {
  if (!enabled('PersistentVolumeLastPhaseTransitionTime')) return;
  const was = old?.status.lastPhaseTransitionTime;
  if (old && status.phase === old.status.phase) status.lastPhaseTransitionTime ??= was;
  else if ((status.lastPhaseTransitionTime ?? was) === was) status.lastPhaseTransitionTime = now;
}

/** `dataSource` and `dataSourceRef` mirror each other. Alone, the older one can name only a claim or a snapshot. */
function alignSources(
  { spec }: PersistentVolumeClaim,
  old: PersistentVolumeClaim | undefined,
  { enabled }: RequestContext,
): void {
  const { apiGroup = '', kind } = spec.dataSource ?? {};
  const isKnown = ['/PersistentVolumeClaim', 'snapshot.storage.k8s.io/VolumeSnapshot'].includes(`${apiGroup}/${kind}`);
  if (!isKnown && !spec.dataSourceRef && !old?.spec.dataSource) delete spec.dataSource;
  if (!enabled('AnyVolumeDataSource')) return;
  if (spec.dataSource) spec.dataSourceRef ??= { ...spec.dataSource };
  else if (spec.dataSourceRef && !spec.dataSourceRef.namespace) spec.dataSource = { ...spec.dataSourceRef };
}

function classStays({ metadata, spec }: PersistentVolumeClaim, old: PersistentVolumeClaim, at: Report): void {
  const [annotated, wasAnnotated] = [metadata, old.metadata].map(({ annotations }) => annotations?.[CLASS_ANNOTATION]);
  const isFirst = old.spec.storageClassName === undefined && spec.storageClassName !== undefined;
  const isMoved = isFirst && spec.storageClassName === wasAnnotated && (annotated ?? wasAnnotated) === wasAnnotated;
  if (isMoved) return;
  unchanged(['metadata', 'annotations', entry(CLASS_ANNOTATION)], annotated ?? '', wasAnnotated ?? '', at);
  if (isFirst && wasAnnotated === undefined && at.enabled('RetroactiveDefaultStorageClass')) return;
  unchanged(['spec', 'storageClassName'], spec.storageClassName, old.spec.storageClassName, at, 'once it is set');
}

/** Only a bound claim can be resized, or given other attributes. */
function claimOnlyGrows(
  { spec }: PersistentVolumeClaim,
  { spec: old, status }: PersistentVolumeClaim,
  at: Report,
): void {
  if (old.volumeName) unchanged(['spec', 'volumeName'], spec.volumeName, old.volumeName, at, 'once it is set');
  const attributes = ['spec', 'volumeAttributesClassName'];
  if (status.phase !== 'Bound') {
    unchanged(
      attributes,
      spec.volumeAttributesClassName,
      old.volumeAttributesClassName,
      at,
      'until the claim is bound',
    );
    return unchanged(['spec', 'resources'], spec.resources, old.resources, at, 'until the claim is bound');
  }
  const { storage: size = 0, ...others } = { ...spec.resources.requests };
  const { storage: was = 0, ...were } = { ...old.resources.requests };
  unchanged(['spec', 'resources'], { ...spec.resources, requests: others }, { ...old.resources, requests: were }, at);
  const takesBack =
    at.enabled('RecoverVolumeExpansionFailure') && compareQuantities(size, status.capacity?.['storage'] ?? 0) > 0;
  if (compareQuantities(size, was) < 0 && !takesBack) {
    changedWrongly(['spec', 'resources', 'requests', entry('storage')], 'cannot shrink', was, at);
  }
  const isInUse = at.minor < 34 || status.currentVolumeAttributesClassName !== undefined;
  if (old.volumeAttributesClassName && !spec.volumeAttributesClassName && isInUse) {
    changedWrongly(attributes, 'cannot be removed', old.volumeAttributesClassName, at);
  }
}

export const VOLUMES: Strategies = {
  'core/v1.Volume': {
    setDefaults(volume: Volume) {
      if (Object.keys(volume).every((key) => key === 'name')) volume.emptyDir = {};
    },
  },
  'core/v1.PersistentVolume': {
    setDefaults({ spec, status }: PersistentVolume) {
      spec.persistentVolumeReclaimPolicy ??= 'Retain';
      spec.volumeMode ??= 'Filesystem';
      status.phase ??= 'Pending';
    },
    prepareForCreate(volume: PersistentVolume, context) {
      stampPhaseTransition(volume, undefined, context);
    },
    subresources: { status: { prepareForUpdate: stampPhaseTransition } },
    validateUpdate: [sourceStays],
  },
  'core/v1.PersistentVolumeClaim': {
    setDefaults({ spec, status }: PersistentVolumeClaim, server) {
      // Without its gate, a reference to another namespace is dropped whole.
      if (spec.dataSourceRef?.namespace && !server.enabled('CrossNamespaceVolumeDataSource')) delete spec.dataSourceRef;
      status.phase ??= 'Pending';
    },
    prepareForCreate: (claim: PersistentVolumeClaim, context) => alignSources(claim, undefined, context),
    prepareForUpdate: alignSources,
    validateUpdate: [classStays, claimOnlyGrows],
  },
};
