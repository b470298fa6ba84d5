/**
 * Which rules a pod spec and its containers get. Both have many optional fields and come in many shapes, so asking each
 * for every field would overflow the engine's property cache. The rules here walk the fields that are there instead.
 * A rule about another field must be added to ../triggers.ts too.
 */

import type { Container, Lifecycle, PodSpec, ResourceRequirements } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { dnsSubdomain } from '../../formats/names.js';
import { overheadIsWellFormed, podResourcesCoverContainers } from '../container/compute-resources.js';
import {
  initContainersHaveOwnNames,
  onlySidecarHasHooks,
  type PodContext,
  resizesFitPod,
  restartPolicyIsSupported,
  restartRulesAreSupported,
} from '../container/containers.js';
import { sleepsFitGracePeriod } from '../container/handlers.js';
import { hostPortsAreFree } from '../container/host-ports.js';
import { devicesAreUsable, propagationIsAllowed } from '../container/mounts.js';
import { fieldsFitOperatingSystem, hostProcessIsAllOrNothing } from '../container/operating-systems.js';
import { procMountFitsUsers, sysctlsSpareHost } from '../container/security-contexts.js';
import { claimsAreKnownAndDistinct } from './claims.js';
import { spreadConstraintsDiffer } from './placement.js';

export function podFieldsAgree(spec: Partial<PodSpec>, at: Report): void {
  for (const field in spec) {
    if (field === 'initContainers') initContainersHaveOwnNames(spec, at);
    else if (field === 'os') fieldsFitOperatingSystem(spec, at);
    else if (field === 'securityContext') sysctlsSpareHost(spec, at);
    else if (field === 'serviceAccount') serviceAccountHasNewName(spec, at);
  }
}

/** A Pod's spec has more defaults than a template's when the server checks it. */
export function podSpecIsSound(spec: PodSpec, at: Report, isPod: boolean): void {
  at.apply(podWideFieldsAreSound, spec, isPod);
  at.apply(hostProcessIsAllOrNothing, spec);
  const pod = contextOf(spec, isPod);
  at.each('containers', spec.containers, containerFitsPod, pod);
  pod.isInit = true;
  at.each('initContainers', spec.initContainers, containerFitsPod, pod);
}

function podWideFieldsAreSound(spec: PodSpec, at: Report, isPod: boolean): void {
  for (const field in spec) {
    if (field === 'overhead') at.in(field, spec[field], overheadIsWellFormed);
    else if (field === 'resources') podResourcesCoverContainers(spec, at, isPod);
    else if (field === 'serviceAccount') serviceAccountIsNamed(spec, at);
    else if (field === 'topologySpreadConstraints') spreadConstraintsDiffer(spec, at);
  }
}

function containerFitsPod(container: Container, at: Report, pod: PodContext): void {
  pod.container = container;
  for (const field in container) {
    if (field === 'lifecycle') at.in(field, container[field], hooksFitPod, pod);
    else if (field === 'ports') at.in(field, container[field], hostPortsAreFree, pod);
    else if (field === 'resizePolicy') at.in(field, container[field], resizesFitPod, pod);
    else if (field === 'resources') at.in(field, container[field], resourcesFitPod, pod);
    else if (field === 'restartPolicy') at.in(field, container[field], restartPolicyIsSupported, pod);
    else if (field === 'restartPolicyRules') at.in(field, container[field], restartRulesAreSupported, pod);
    else if (field === 'securityContext') at.in(field, container[field], procMountFitsUsers, pod);
    else if (field === 'volumeDevices') at.in(field, container[field], devicesAreUsable, pod);
    else if (field === 'volumeMounts') at.in(field, container[field], propagationIsAllowed, pod);
  }

  // While the gate for sidecars is off, the server drops the field from init containers only.
  if (!pod.isInit && at.dropped('restartPolicy') && !at.enabled('SidecarContainers'))
    at.in('restartPolicy', 'Always', restartPolicyIsSupported, pod);
}

function resourcesFitPod({ claims }: ResourceRequirements, at: Report, pod: PodContext): void {
  at.in('claims', claims, claimsAreKnownAndDistinct, pod);
}

/** What holds of a container in any pod, and in either of its lists. */
export function loneContainerIsSound(container: Container, at: Report): void {
  const { ports, resources, volumeDevices, volumeMounts } = container;
  const resourceClaims = resources?.claims?.map(({ name }) => ({ name }));
  const pod = contextOf({ containers: [container], resourceClaims }, false);
  at.in('ports', ports, hostPortsAreFree, pod);
  at.in('resources', resources, resourcesFitPod, pod);
  at.in('volumeDevices', volumeDevices, devicesAreUsable, pod);
  at.in('volumeMounts', volumeMounts, propagationIsAllowed, pod);
}

function contextOf(spec: PodSpec, isPod: boolean): PodContext {
  const { containers, hostNetwork } = spec;
  return {
    spec,
    isPod,
    hostNetwork,
    container: containers[0]!,
    isInit: false,
    hostPorts: undefined,
    claims: undefined,
  };
}

function hooksFitPod(lifecycle: Lifecycle, at: Report, pod: PodContext): void {
  onlySidecarHasHooks(lifecycle, at, pod);
  sleepsFitGracePeriod(lifecycle, at, pod);
}

/** A server copies `serviceAccountName` to the old name, so every stored pod has both. */
function serviceAccountHasNewName({ serviceAccount, serviceAccountName }: Partial<PodSpec>, at: Report): void {
  if (serviceAccount && serviceAccount !== serviceAccountName) {
    at.warn('serviceAccount', 'deprecated', 'is deprecated: use serviceAccountName');
  }
}

/** `serviceAccount` is an old name for `serviceAccountName`, and is not looked at beside it. */
function serviceAccountIsNamed({ serviceAccount, serviceAccountName }: PodSpec, at: Report): void {
  if (serviceAccount && !serviceAccountName) at.format('serviceAccount', serviceAccount, dnsSubdomain);
}
