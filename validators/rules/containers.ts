import type { Container, PodSpec } from 'kubeshape/input/core/v1';
import type { Report } from '../run/report.js';

/** Applies a rule to the containers and the init containers of a spec. */
export function eachContainer<C>(
  { containers, initContainers }: Partial<PodSpec>,
  at: Report,
  rule: (container: Container, at: Report, context: C) => void,
  context: C,
): void {
  at.each('containers', containers, rule, context);
  at.each('initContainers', initContainers, rule, context);
}

export function initContainersHaveOwnNames({ containers, initContainers }: Partial<PodSpec>, at: Report): void {
  if (!initContainers) return;
  const names = new Set(containers?.map(({ name }) => name));
  initContainers.forEach(({ name }, i) => {
    if (names.has(name)) at.refuse(['initContainers', i, 'name'], 'duplicate', 'is also the name of a container');
  });
}

export function containersFitTheirRoles(spec: PodSpec, at: Report): void {
  if (at.minor < 35) at.each('containers', spec.containers, restartsWithPod);
  at.each('initContainers', spec.initContainers, initContainerFitsItsRole);
  if (spec.restartPolicy === 'Never') eachContainer(spec, at, resizesWithoutRestart, undefined);
  if (spec.ephemeralContainers?.length) {
    at.forbidden('ephemeralContainers', 'can only be added to a running pod, through its subresource');
  }
}

function restartsWithPod({ restartPolicy }: Container, at: Report): void {
  // While the gate for sidecars is off, the server drops the field from init containers only.
  if (restartPolicy || at.dropped('restartPolicy')) refuseRestartPolicy(at);
}

function refuseRestartPolicy(at: Report): void {
  const rule = 'before 1.35, it can only be Always, on an init container';
  if (at.minor === 34) at.warn('restartPolicy', 'ignored', `is dropped by 1.34: ${rule}`);
  else at.forbidden('restartPolicy', `is not allowed: ${rule}`);
}

const SIDECAR_FIELDS = ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'] as const;

function initContainerFitsItsRole(container: Container, at: Report): void {
  const { restartPolicy, restartPolicyRules, lifecycle } = container;
  if (restartPolicy === 'Always') {
    if (restartPolicyRules?.length && at.minor < 36) at.forbidden('restartPolicyRules', 'needs 1.36 on a sidecar');
    return;
  }
  if (restartPolicy && at.minor < 35) refuseRestartPolicy(at);
  for (const field of SIDECAR_FIELDS) {
    // The server removes a lifecycle that has only a stopSignal.
    if (field === 'lifecycle' && at.dropped(field) && !(lifecycle?.postStart ?? lifecycle?.preStop)) continue;
    if (container[field]) at.forbidden(field, 'needs a sidecar: an init container whose restartPolicy is Always');
  }
}

function resizesWithoutRestart({ resizePolicy }: Container, at: Report): void {
  resizePolicy?.forEach(({ restartPolicy }, i) => {
    if (restartPolicy === 'RestartContainer') {
      at.invalid(['resizePolicy', i, 'restartPolicy'], "must be NotRequired when the pod's restartPolicy is Never");
    }
  });
}

export function restartRulesHavePolicy({ restartPolicy, restartPolicyRules }: Container, at: Report): void {
  if (restartPolicyRules?.length && !restartPolicy) at.required('restartPolicy', 'with restartPolicyRules');
}
