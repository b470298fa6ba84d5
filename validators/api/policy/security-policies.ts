/** PodSecurityPolicy. */
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import type { IDRange, PodSecurityPolicySpec, RuntimeClassStrategyOptions } from 'kubeshape/input/policy/v1beta1';
import { conforms, type Format } from '../../core/format.js';
import { entry, type Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { appArmorProfileName, seccompProfileName } from '../../formats/security.js';
import { wildcardStandsAlone } from '../meta/wildcards.js';
import { sysctlPattern } from './formats.js';

type Spec = Partial<PodSecurityPolicySpec>;

export function annotationsNameProfiles({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  const check = (key: string, format: Format, namesIn = (text: string): string[] => [text]): void => {
    const text = metadata?.annotations?.[key];
    if (text) namesIn(text).every((name) => at.format(['metadata', 'annotations', entry(key)], name, format));
  };
  const [appArmor, seccomp] = ['apparmor.security.beta.kubernetes.io', 'seccomp.security.alpha.kubernetes.io'];
  check(`${appArmor}/defaultProfileName`, appArmorProfileName);
  check(`${appArmor}/allowedProfileNames`, appArmorProfileName, (text) => text.split(','));
  check(`${seccomp}/defaultProfileName`, seccompProfileName);
  check(`${seccomp}/allowedProfileNames`, seccompProfileName, (text) => text.split(',').filter((name) => name !== '*'));
}

export function rangeIsOrdered({ min, max }: IDRange, at: Report): void {
  if (min > max && max >= 0) at.refuse('min', 'range', `must be at most max (${max})`);
}

export function droppedCapabilitiesAreNotGranted(spec: Spec, at: Report): void {
  if (!spec.requiredDropCapabilities?.length) return;
  if (spec.allowedCapabilities?.includes('*')) {
    return at.forbidden('requiredDropCapabilities', 'must be empty when allowedCapabilities has "*"');
  }
  const dropped = new Set(spec.requiredDropCapabilities);
  for (const field of ['allowedCapabilities', 'defaultAddCapabilities'] as const) {
    spec[field]?.forEach((capability, i) => {
      if (dropped.has(capability)) at.invalid([field, i], 'cannot also be in requiredDropCapabilities');
    });
  }
}

export function sysctlListsAreDisjoint(
  { allowedUnsafeSysctls: allowed = [], forbiddenSysctls: forbidden = [] }: Spec,
  at: Report,
): void {
  at.in('allowedUnsafeSysctls', allowed, wildcardStandsAlone);
  at.in('forbiddenSysctls', forbidden, wildcardStandsAlone);
  const [allowedSet, forbiddenSet] = [new Set(allowed), new Set(forbidden)];
  allowed.forEach((sysctl, i) => {
    const cover = coverOf(sysctl, forbiddenSet);
    if (cover) at.invalid(['allowedUnsafeSysctls', i], `is also forbidden, by ${show(cover)}`);
  });
  forbidden.forEach((sysctl, i) => {
    const cover = allowedSet.has(sysctl) ? undefined : coverOf(sysctl, allowedSet);
    if (cover) at.invalid(['forbiddenSysctls', i], `is also allowed, by ${show(cover)}`);
  });
}

/** The entry that is this sysctl, or a pattern that includes it. */
function coverOf(sysctl: string, entries: ReadonlySet<string>): string | undefined {
  if (!conforms(sysctl, sysctlPattern)) return undefined;
  for (let end = 0; end <= sysctl.length; end++) {
    const pattern = `${sysctl.slice(0, end)}*`;
    if (entries.has(pattern)) return pattern;
  }
  return entries.has(sysctl) ? sysctl : undefined;
}

export function allowedRuntimeClassesAreClear(
  { allowedRuntimeClassNames }: Partial<RuntimeClassStrategyOptions>,
  at: Report,
): void {
  at.in('allowedRuntimeClassNames', allowedRuntimeClassNames, wildcardStandsAlone);
}

export function defaultRuntimeClassIsAllowed(options: RuntimeClassStrategyOptions, at: Report): void {
  const { allowedRuntimeClassNames: allowed, defaultRuntimeClassName: name } = options;
  if (name !== undefined && !allowed.includes(name) && !allowed.includes('*')) {
    at.invalid('defaultRuntimeClassName', 'must be one of allowedRuntimeClassNames');
  }
}
