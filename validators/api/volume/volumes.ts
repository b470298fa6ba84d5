/** A pod's volumes. Every workload's bundle holds these rules. */
import type {
  DownwardAPIVolumeFile,
  Pod,
  PodSpec,
  ProjectedVolumeSource,
  Volume,
  VolumeProjection,
} from 'kubeshape/input/core/v1';
import type { Report, Where } from '../../core/report.js';
import { dnsSubdomain } from '../../formats/names.js';
import { exactlyOneOf } from '../meta/unions.js';
import { fieldPathIsOneOf } from './downward-api.js';
import { iscsiSessionNameFits, secretRefHasName } from './sources.js';

/** Every field but `name` is a source. Walking those that are there is faster than asking for each of thirty. */
export function hasAtMostOneSource(value: Partial<Volume> | VolumeProjection, at: Report): void {
  let first: string | undefined;
  for (const key in value) {
    if (key === 'name' || (value as Record<string, unknown>)[key] === undefined) continue;
    if (first === undefined) first = key;
    else at.forbidden([], `can have only one source, not both ${first} and ${key}`);
  }
}

export function volumeIsUsable(volume: Volume, at: Report): void {
  at.in('cinder', volume.cinder, secretRefHasName);
  at.in('storageos', volume.storageos, secretRefHasName);
  if (volume.iscsi) iscsiSessionNameFits(volume.iscsi, at, volume.name);
  if (volume.csi?.nodePublishSecretRef) {
    at.format(['csi', 'nodePublishSecretRef', 'name'], volume.csi.nodePublishSecretRef.name ?? '', dnsSubdomain);
  }
  // A volume with no source becomes an emptyDir, but that is decided before gates drop anything.
  if (at.minor < 21 && at.dropped('ephemeral') && Object.keys(volume).length < 2) {
    at.refuse([], 'required', 'needs a source other than ephemeral, which this release drops');
  }
}

const FILE_FIELD_PATHS = [
  'metadata.annotations',
  'metadata.labels',
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
];
const FILE_SOURCES = ['fieldRef', 'resourceFieldRef'] as const;

export function downwardFileHasOneSource(file: DownwardAPIVolumeFile, at: Report): void {
  exactlyOneOf(file, FILE_SOURCES, at);
  at.in('fieldRef', file.fieldRef, fieldPathIsOneOf, FILE_FIELD_PATHS);
  if (file.resourceFieldRef && !file.resourceFieldRef.containerName) {
    at.required(['resourceFieldRef', 'containerName'], 'in a volume');
  }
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

/** A template may leave the reference for something else to fill in. */
export function imageVolumesHaveReference({ spec }: Pod, at: Report): void {
  spec?.volumes?.forEach(({ image }, i) => {
    if (image && !image.reference) at.required(['spec', 'volumes', i, 'image', 'reference'], 'in a Pod');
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
