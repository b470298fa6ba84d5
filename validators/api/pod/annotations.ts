/** The annotations that the server reads on a pod or a template. */
import type { AppArmorProfile, Container, PodSpec, PodTemplateSpec } from 'kubeshape/input/core/v1';
import { entry, type Report } from '../../core/report.js';
import { appArmorProfileName, seccompProfileName } from '../../formats/security.js';
import { eachContainer } from '../container/containers.js';
import { encodedTolerationsAreSound } from './tolerations.js';

type Annotations = Readonly<Record<string, string>>;

export const MIRROR = 'kubernetes.io/config.mirror';
const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';
export const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
export const CONTAINER_SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/';
export const CONTAINER_APPARMOR = 'container.apparmor.security.beta.kubernetes.io/';

const RETIRED = /* @__PURE__ */ new Map([
  ['scheduler.alpha.kubernetes.io/critical-pod', 'priorityClassName'],
  ['security.alpha.kubernetes.io/sysctls', 'securityContext.sysctls'],
  ['security.alpha.kubernetes.io/unsafe-sysctls', 'securityContext.sysctls'],
]);

export function podAnnotationsAreWellFormed({ metadata, spec }: PodTemplateSpec, at: Report): void {
  const annotations = metadata?.annotations;
  let containers: Set<string> | undefined;
  for (const key in annotations) {
    if (!key.includes('kubernetes.io/')) continue;
    const value = annotations[key]!;
    const where = ['metadata', 'annotations', entry(key)];
    if (key === MIRROR) {
      if (!spec?.nodeName) at.invalid(where, 'marks a mirror pod, which needs spec.nodeName');
    } else if (key === DELETION_COST) {
      if (!isCost(value) && at.enabled('PodDeletionCost'))
        at.invalid(where, 'must be a 32-bit integer, without "+" or leading zeros');
    } else if (key === TOLERATIONS && value) {
      at.in('metadata', value, () =>
        at.in('annotations', value, () => at.in(entry(key), value, encodedTolerationsAreSound)),
      );
    } else if (RETIRED.has(key)) {
      at.warn(where, 'deprecated', `has no effect; use ${RETIRED.get(key)}`);
    } else if (key === POD_SECCOMP || key.startsWith(CONTAINER_SECCOMP)) {
      at.format(where, value, seccompProfileName);
      if (at.minor >= 19) at.warn(where, 'deprecated', 'has no effect from 1.27; use securityContext.seccompProfile');
    } else if (key.startsWith(CONTAINER_APPARMOR)) {
      const name = key.slice(CONTAINER_APPARMOR.length);
      containers ??= new Set(
        [spec?.containers, spec?.initContainers].flatMap((list = []) => list.map((one) => one.name)),
      );
      if (!containers.has(name)) at.notFound(where, 'container', name, containers);
      at.format(where, value, appArmorProfileName);
      if (at.enabled('AppArmorFields'))
        at.warn(where, 'deprecated', 'is deprecated: use securityContext.appArmorProfile');
    }
  }
}

const isCost = (text: string): boolean => /^(?:0|[-1-9]\d*)$/.test(text) && (Number(text) | 0) === Number(text);

export function profilesMatchAnnotations(spec: PodSpec, at: Report, annotations: Annotations, isPod: boolean): void {
  if (!Object.keys(annotations).some((key) => key.includes('.security.'))) return;
  const { seccompProfile, appArmorProfile } = spec.securityContext ?? {};
  const compare = (field: string, profile: AppArmorProfile | undefined, key: string): void => {
    if (profile && Object.hasOwn(annotations, key) && !names(annotations[key]!, profile)) {
      at.forbidden(['securityContext', field], `must be the profile that the annotation ${key} names`);
    }
  };
  compare('seccompProfile', seccompProfile, POD_SECCOMP);
  const compareContainer = ({ name, securityContext }: Container): void => {
    if (securityContext?.seccompProfile)
      compare('seccompProfile', securityContext.seccompProfile, CONTAINER_SECCOMP + name);
    if (!appArmorProfile && !securityContext?.appArmorProfile) return;
    const key = CONTAINER_APPARMOR + name;
    // In a Pod, an annotation that names a profile becomes the container's own, and so overrides the pod's.
    const overrides = isPod && /^(?!localhost\/(?:\s|$)).*\S$/s.test(annotations[key] ?? '');
    compare('appArmorProfile', securityContext?.appArmorProfile ?? (overrides ? undefined : appArmorProfile), key);
  };
  eachContainer(spec, at, compareContainer, undefined);
}

function names(annotation: string, { type, localhostProfile }: AppArmorProfile): boolean {
  if (type === 'Localhost') return localhostProfile === undefined || annotation === `localhost/${localhostProfile}`;
  if (type === 'RuntimeDefault') return annotation === 'runtime/default' || annotation === 'docker/default';
  return type !== 'Unconfined' || annotation === 'unconfined';
}
