import type { Container, ContainerResizePolicy, Lifecycle, PodSpec } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';

/** What the rules for a container's fields know of the pod. One serves all its containers in turn. */
export interface PodContext {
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
  spec: Partial<PodSpec>,
  at: Report,
  rule: (container: Container, at: Report, context: C) => void,
  context: C,
): void {
  at.each('containers', spec.containers, rule, context);
  at.each('initContainers', spec.initContainers, rule, context);
}

export function initContainersHaveOwnNames({ containers, initContainers }: Partial<PodSpec>, at: Report): void {
  if (!initContainers) return;
  const names = new Set(containers?.map(({ name }) => name));
  initContainers.forEach(({ name }, i) => {
    if (names.has(name)) at.refuse(['initContainers', i, 'name'], 'duplicate', 'is also the name of a container');
  });
}

export function onlySidecarHasHooks(lifecycle: Lifecycle, at: Report, { container, isInit }: PodContext): void {
  // The server removes a lifecycle that has only a stopSignal.
  const isRemoved = at.dropped([]) && !(lifecycle.postStart ?? lifecycle.preStop);
  if (isInit && container.restartPolicy !== 'Always' && !isRemoved) {
    at.forbidden([], 'needs a sidecar: an init container whose restartPolicy is Always');
  }
}

export function restartPolicyIsSupported(policy: string, at: Report, { isInit }: PodContext): void {
  if ((isInit && policy === 'Always') || at.enabled('ContainerRestartRules')) return;
  const rule = 'without the feature gate ContainerRestartRules, it can only be Always, on an init container';
  if (at.minor >= 34) at.warn([], 'ignored', `is dropped: ${rule}`);
  else at.forbidden([], 'can only be Always, on an init container');
}

export function restartRulesAreSupported(rules: unknown[], at: Report, { container, isInit }: PodContext): void {
  if (rules.length === 0) return;
  if (isInit && container.restartPolicy === 'Always' && !at.enabled('RestartAllContainersOnContainerExits')) {
    at.forbidden([], 'cannot be set on a sidecar');
  }
}

export function resizesFitPod(
  policies: ContainerResizePolicy[],
  at: Report,
  { spec, container, isInit }: PodContext,
): void {
  policies.forEach(({ restartPolicy }, i) => {
    if (restartPolicy !== 'RestartContainer') return;
    if (spec.restartPolicy === 'Never') {
      at.invalid([i, 'restartPolicy'], "must be NotRequired when the pod's restartPolicy is Never");
    } else if (isInit && container.restartPolicy !== 'Always' && at.minor >= 36) {
      at.invalid([i, 'restartPolicy'], 'must be NotRequired in an init container that is no sidecar');
    }
  });
}
