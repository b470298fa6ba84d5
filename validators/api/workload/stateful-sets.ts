import type { ControllerRevision, StatefulSet, StatefulSetSpec, StatefulSetSpecPatch } from 'kubeshape/input/apps/v1';
import type { NestedPersistentVolumeClaim } from 'kubeshape/input/core/v1';
import { conforms } from '../../core/format.js';
import type { Report, Where } from '../../core/report.js';
import { dnsLabel, dnsSubdomain } from '../../formats/names.js';
import { mountsNameKnownVolumes } from '../container/mounts.js';
import { templateMetadataIsWellFormed } from '../meta/metadata.js';
import { podAnnotationsAreWellFormed } from '../pod/annotations.js';

/** The first release that checks a StatefulSet's pod template and claim templates in full. */
export const TEMPLATES_CHECKED = 34;

export function nameSuitsHostnames({ metadata }: StatefulSet, at: Report): void {
  if (at.minor < 27) return;
  const { name, generateName } = metadata;
  if (name && conforms(name, dnsSubdomain)) at.format(['metadata', 'name'], name, dnsLabel);
  // The server overlooks a trailing dash, and with it the character before.
  const prefix = generateName?.replace(/.-$/, 'a');
  if (prefix && conforms(prefix, dnsSubdomain) && !conforms(prefix, dnsLabel)) {
    at.refuse(['metadata', 'generateName'], 'format', `must be the start of ${dnsLabel.expected}`);
  }
}

/** The controller gives each pod a hostname, a subdomain and the claims' volumes, whatever the template says. */
export function replacedFieldsDoNotCount({ template, volumeClaimTemplates }: StatefulSetSpecPatch, at: Report): void {
  const { hostname, subdomain, volumes } = template?.spec ?? {};
  const claims = new Set(volumeClaimTemplates?.map(({ metadata }) => metadata?.name));
  const replaced: Where[] = [];
  if (hostname) replaced.push(['template', 'spec', 'hostname']);
  if (subdomain) replaced.push(['template', 'spec', 'subdomain']);
  volumes?.forEach(({ name }, i) => claims.has(name) && replaced.push(['template', 'spec', 'volumes', i]));
  if (replaced.length > 0) at.overlook(replaced);
}

export function templateFindsItsVolumes({ template, volumeClaimTemplates }: StatefulSetSpec, at: Report): void {
  if (at.minor < TEMPLATES_CHECKED) return;
  const claims = volumeClaimTemplates?.map(({ metadata }) => metadata?.name ?? '');
  at.in('template', template, ({ spec }) => at.in('spec', spec, mountsNameKnownVolumes, claims));
}

/** What older releases check of the template, though they pass over the rest of its pod spec. */
export function uncheckedTemplateIsSound({ template }: StatefulSetSpec, at: Report): void {
  if (at.minor >= TEMPLATES_CHECKED) return;
  at.in('template', template, templateMetadataIsWellFormed);
  at.in('template', template, podAnnotationsAreWellFormed);
  const restartPolicy = ['template', 'spec', 'restartPolicy'];
  if (at.dropped(restartPolicy)) at.refuse(restartPolicy, 'enum', 'must be "Always"');
}

export function claimIsNamedLikeVolume({ metadata }: NestedPersistentVolumeClaim, at: Report): void {
  if (metadata?.name) at.format(['metadata', 'name'], metadata.name, dnsLabel);
  else at.required(['metadata', 'name'], 'as the name of the volume');
}

export function revisionHoldsObject({ data }: Partial<ControllerRevision>, at: Report): void {
  const isObject = typeof data === 'object' && !Array.isArray(data);
  if (at.minor >= 31 && data !== undefined && !isObject) at.invalid('data', 'must be an object');
}
