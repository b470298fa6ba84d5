/** A pod's volumes. Every workload's bundle holds these rules. */
import type {
  CSIVolumeSource,
  DownwardAPIVolumeFile,
  PodSpec,
  ProjectedVolumeSource,
  Volume,
} from 'kubeshape/input/core/v1';
import type { Report, Where } from '../../core/report.js';
import { dnsSubdomain } from '../../formats/names.js';
import { fieldPathIsOneOf } from './downward-api.js';
import { iscsiSessionNameFits } from './sources.js';

export function volumeIsUsable(volume: Volume, at: Report): void {
  if (volume.iscsi) iscsiSessionNameFits(volume.iscsi, at, volume.name);

  // A volume with no source becomes an emptyDir, but that is decided before gates drop anything.
  if (at.dropped('ephemeral') && Object.keys(volume).length < 2 && !at.enabled('GenericEphemeralVolume')) {
    at.refuse([], 'required', 'needs a source other than ephemeral, which this release drops');
  }
}

export function csiSecretIsNamed({ nodePublishSecretRef: secret }: CSIVolumeSource, at: Report): void {
  if (secret) at.format(['nodePublishSecretRef', 'name'], secret.name ?? '', dnsSubdomain);
}

export const FILE_FIELD_PATHS = [
  'metadata.annotations',
  'metadata.labels',
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
];

export function fileReadsExposedField({ fieldRef }: DownwardAPIVolumeFile, at: Report): void {
  at.in('fieldRef', fieldRef, fieldPathIsOneOf, FILE_FIELD_PATHS);
}

/** The server leaves a token's path out of this. */
const PROJECTED_LISTS = ['secret', 'configMap', 'downwardAPI'] as const;

export function projectedPathsDiffer({ sources }: Partial<ProjectedVolumeSource>, at: Report): void {
  let paths: Set<string> | undefined;
  sources?.forEach((source, i) => {
    for (const member of PROJECTED_LISTS) {
      source[member]?.items?.forEach(({ path }, k) => {
        if (paths?.has(path)) at.duplicate(['sources', i, member, 'items', k, 'path'], path);
        (paths ??= new Set()).add(path);
      });
    }
  });
}

/** While the gate for image volumes is off, the server drops each whole, with its mounts, before it checks them. */
export function droppedImagesGoUnchecked(spec: Partial<PodSpec>, at: Report): void {
  if (!at.dropped('volumes')) return;
  const places: Where[] = [];
  const names = new Set<string>();
  spec.volumes?.forEach(({ name }, i) => {
    if (!at.dropped(['volumes', i, 'image'])) return;
    places.push(['volumes', i]);
    names.add(name);
  });
  for (const list of ['containers', 'initContainers'] as const) {
    spec[list]?.forEach(({ volumeMounts }, i) => {
      volumeMounts?.forEach(({ name }, k) => names.has(name) && places.push([list, i, 'volumeMounts', k]));
    });
  }
  at.overlook(places);
}
