import type { Container, ContainerResizePolicy, Lifecycle, PodSpec } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';

/** What the rules for a container's fields know of the pod. One serves all its containers in turn. */
export interface Surroundings {
  readonly spec: PodSpec;
  /** The spec is a Pod's, and not a template's. */
  readonly isPod: boolean;
  readonly hostNetwork: boolean | undefined;
  container: Container;
  isInit: boolean;
  /** The host ports that the containers so far have taken. */
  hostPorts: Set<string> | undefined;
  /** The names of the pod's resource claims, once they are needed. */
  claims: Set<string> | undefined;
}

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

export function onlySidecarHasHooks(lifecycle: Lifecycle, at: Report, { container, isInit }: Surroundings): void {
  // The server removes a lifecycle that has only a stopSignal.
  const isRemoved = at.dropped([]) && !(lifecycle.postStart ?? lifecycle.preStop);
  if (isInit && container.restartPolicy !== 'Always' && !isRemoved) {
    at.forbidden([], 'needs a sidecar: an init container whose restartPolicy is Always');
  }
}

export function restartPolicyIsSupported(policy: string, at: Report, { isInit }: Surroundings): void {
  if (at.minor >= 35 || (isInit && policy === 'Always')) return;
  const rule = 'before 1.35, it can only be Always, on an init container';
  if (at.minor === 34) at.warn([], 'ignored', `is dropped by 1.34: ${rule}`);
  else at.forbidden([], `is not allowed: ${rule}`);
}

export function restartRulesAreSupported(rules: unknown[], at: Report, { container, isInit }: Surroundings): void {
  if (rules.length === 0) return;
  if (isInit && container.restartPolicy === 'Always' && at.minor < 36) at.forbidden([], 'needs 1.36 on a sidecar');
}

export function resizesFitPod(policies: ContainerResizePolicy[], at: Report, { spec }: Surroundings): void {
  policies.forEach(({ restartPolicy }, i) => {
    if (restartPolicy === 'RestartContainer' && spec.restartPolicy === 'Never') {
      at.invalid([i, 'restartPolicy'], "must be NotRequired when the pod's restartPolicy is Never");
    }
  });
}
