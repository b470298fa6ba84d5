/** PersistentVolumeClaims, and the templates from which they are made. */
import type {
  PersistentVolumeClaim,
  PersistentVolumeClaimSpec,
  TypedObjectReference,
  VolumeResourceRequirements,
} from 'kubeshape/input/core/v1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import { entry, type Report } from '../../core/report.js';
import { dnsLabel, dnsSubdomain } from '../../formats/names.js';
import { compareQuantities } from '../../go/quantity.js';
import { labelsAndAnnotationsAreWellFormed } from '../meta/metadata.js';

type Source = Partial<TypedObjectReference>;
type Sources = Pick<PersistentVolumeClaimSpec, 'dataSource' | 'dataSourceRef'>;

const STORAGE_REQUEST = ['requests', /* @__PURE__ */ entry('storage')];

export function requestedStorageIsPositive({ requests }: Partial<VolumeResourceRequirements>, at: Report): void {
  const storage = requests?.['storage'];
  if (storage !== undefined && compareQuantities(storage, 0) <= 0)
    at.refuse(STORAGE_REQUEST, 'range', 'must be above 0');
}

export function singlePodAccessStandsAlone({ accessModes }: { accessModes?: string[] }, at: Report): void {
  if (accessModes?.includes('ReadWriteOncePod') && new Set(accessModes).size > 1 && at.enabled('ReadWriteOncePod')) {
    at.forbidden('accessModes', 'cannot have ReadWriteOncePod together with another mode');
  }
}

/** The metadata of a template from which the server makes claims, for volumes or for devices. */
export function claimMetadataIsOnlyLabels({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  at.in('metadata', metadata, labelsAndAnnotationsAreWellFormed);
  for (const key in metadata) {
    const value = metadata[key as keyof ObjectMeta];
    // Go holds the grace period by pointer, so its zero counts as set.
    const isSet = value || (value === 0 && key === 'deletionGracePeriodSeconds');
    if (isSet && key !== 'labels' && key !== 'annotations') {
      at.forbidden(['metadata', key], 'cannot be set: a claim template takes only labels and annotations');
    }
  }
}

export function templateHasOneDataSource({ spec }: { spec?: Sources }, at: Report): void {
  at.in('spec', spec, dataSourcesAgree);
}

export function claimHasOneDataSource({ spec }: PersistentVolumeClaim, at: Report): void {
  at.in('spec', spec, keptDataSourcesAgree);
}

/** Unlike a template, a claim loses the data sources that its server has no use for before they are checked. */
export function keptDataSourcesAgree({ dataSource, dataSourceRef }: Sources, at: Report): void {
  if (!dataSource && !dataSourceRef) return;
  const kept: Sources = {};
  const takesAny = at.enabled('AnyVolumeDataSource');
  const gate = takesAny && dataSourceRef?.namespace ? 'CrossNamespaceVolumeDataSource' : 'AnyVolumeDataSource';
  if (at.enabled(gate)) kept.dataSourceRef = dataSourceRef;
  else if (dataSourceRef)
    at.warn('dataSourceRef', 'ignored', `is dropped by 1.${at.minor}, where the feature gate ${gate} is off`);
  if (dataSource && (kept.dataSourceRef || isClaimOrSnapshot(dataSource))) {
    kept.dataSource = dataSource;
  } else if (dataSource) {
    const advice = takesAny ? '; use dataSourceRef for other kinds' : '';
    at.warn('dataSource', 'ignored', `is dropped unless it is a PersistentVolumeClaim or a VolumeSnapshot${advice}`);
  }
  dataSourcesAgree(kept, at);
}

function isClaimOrSnapshot({ apiGroup, kind }: Source): boolean {
  return apiGroup
    ? apiGroup === 'snapshot.storage.k8s.io' && kind === 'VolumeSnapshot'
    : kind === 'PersistentVolumeClaim';
}

function dataSourcesAgree({ dataSource: local, dataSourceRef: any }: Sources, at: Report): void {
  at.in('dataSource', local, dataSourceIsIdentified);
  at.in('dataSourceRef', any, dataSourceIsIdentified);
  if (!local || !any) return;
  if (any.namespace) {
    at.forbidden('dataSource', 'cannot be set when dataSourceRef has a namespace');
  } else if (local.apiGroup !== any.apiGroup || local.kind !== any.kind || local.name !== any.name) {
    at.invalid('dataSource', 'must be the same as dataSourceRef');
  }
}

function dataSourceIsIdentified({ apiGroup, kind, name, namespace }: Source, at: Report): void {
  if (!name) at.required('name');
  if (!kind) at.required('kind');
  else if (!apiGroup && kind !== 'PersistentVolumeClaim')
    at.required('apiGroup', 'unless kind is PersistentVolumeClaim');
  if (apiGroup && at.minor >= 29) at.format('apiGroup', apiGroup, dnsSubdomain);
  if (namespace) at.format('namespace', namespace, dnsLabel);
}

const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

export function storageClassIsNotAnAnnotation({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  if (metadata?.annotations?.[CLASS_ANNOTATION] !== undefined) {
    at.warn(
      ['metadata', 'annotations', entry(CLASS_ANNOTATION)],
      'deprecated',
      'is deprecated: use spec.storageClassName',
    );
  }
}
