/** Pods and their templates, which the server defaults and checks a little differently. */

import type { Container, Pod, PodSpec, PodTemplate, PodTemplateSpec } from 'kubeshape/input/core/v1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { dnsSubdomain } from '../../formats/names.js';
import { hugePagesHaveOneSize } from '../container/compute-resources.js';
import { eachContainer } from '../container/containers.js';
import { unpaddedText } from '../container/formats.js';
import { mountsNameKnownVolumes } from '../container/mounts.js';
import { MIRROR, podAnnotationsAreWellFormed, profilesMatchAnnotations } from './annotations.js';
import { podLabelsAreNewToSelectors } from './placement.js';
import { podSpecIsSound } from './pod-spec.js';

export function templateSpecIsSound({ spec }: PodTemplateSpec, at: Report): void {
  at.in('spec', spec, podSpecIsSound, false);
}

export function templateProfilesMatchAnnotations({ metadata, spec }: PodTemplateSpec, at: Report): void {
  const annotations = metadata?.annotations;
  if (annotations) at.in('spec', spec, (inner) => profilesMatchAnnotations(inner, at, annotations, false));
}

export function podTemplateHasItsVolumes({ template }: PodTemplate, at: Report): void {
  at.in('template', template, ({ spec }) => at.in('spec', spec, mountsNameKnownVolumes));
}

export function loneSpecIsSound(spec: PodSpec, at: Report): void {
  podSpecIsSound(spec, at, false);
  mountsMayNameClaimTemplates(spec, at);
}

export function loneTemplateHasItsVolumes({ spec }: PodTemplateSpec, at: Report): void {
  at.in('spec', spec, mountsMayNameClaimTemplates);
}

/** Alone, a spec may be on its way into a StatefulSet, whose claim templates would be the volumes that it lacks. */
function mountsMayNameClaimTemplates(spec: PodSpec, at: Report): void {
  const known = new Set(spec.volumes?.map(({ name }) => name));
  const lacking: string[] = [];
  const note = ({ name }: { name: string }): void => {
    if (known.has(name)) return;
    lacking.push(name);
    at.warn(
      'name',
      'fails-later',
      `there is no volume named ${show(name)}; only a StatefulSet's claim template could be it`,
    );
  };
  eachContainer(
    spec,
    at,
    ({ volumeMounts, volumeDevices }) => {
      at.each('volumeMounts', volumeMounts, note);
      at.each('volumeDevices', volumeDevices, note);
    },
    undefined,
  );
  mountsNameKnownVolumes(spec, at, lacking);
}

export function podIsSound(pod: Pod, at: Report): void {
  at.apply(podAnnotationsAreWellFormed, pod);
  at.in('spec', pod.spec, ownSpecIsSound);
  at.in('spec', pod.spec, specFitsMetadata, pod.metadata ?? {});
}

function ownSpecIsSound(spec: PodSpec, at: Report): void {
  at.apply(podSpecIsSound, spec, true);
  at.apply(mountsNameKnownVolumes, spec);
  eachContainer(spec, at, imageIsUnpadded, undefined);
  if (!at.enabled('HugePageStorageMediumSize')) hugePagesHaveOneSize(spec, at);
}

function specFitsMetadata(spec: PodSpec, at: Report, metadata: ObjectMeta): void {
  if (metadata.annotations) profilesMatchAnnotations(spec, at, metadata.annotations, true);
  at.apply(ephemeralClaimsCanBeMade, spec, metadata);
  if (metadata.labels) podLabelsAreNewToSelectors(spec, at, metadata.labels);

  if (spec.resourceClaims?.length && metadata.annotations?.[MIRROR] !== undefined) {
    at.forbidden('resourceClaims', 'cannot be set on a mirror pod');
  }
}

function imageIsUnpadded({ image }: Container, at: Report): void {
  at.format('image', image, unpaddedText);
}

/** An ephemeral volume gets a claim named after the pod and itself. */
function ephemeralClaimsCanBeMade({ volumes }: PodSpec, at: Report, { name }: ObjectMeta): void {
  if (!name || !volumes?.some(({ ephemeral }) => ephemeral)) return;
  const made = new Set(volumes.flatMap((volume) => (volume.ephemeral ? `${name}-${volume.name}` : [])));
  volumes.forEach((volume, i) => {
    if (volume.ephemeral && name.length + volume.name.length >= dnsSubdomain.maxLength!) {
      at.refuse(['volumes', i, 'name'], 'too-long', 'must be short enough for "<pod>-<volume>" to fit 253 characters');
    }
    if (made.has(volume.persistentVolumeClaim?.claimName ?? '')) {
      at.invalid(['volumes', i, 'persistentVolumeClaim', 'claimName'], 'cannot name the claim of an ephemeral volume');
    }
  });
}
