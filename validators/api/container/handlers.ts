/** Probes and lifecycle hooks. */
import type { Container, Lifecycle, LifecycleHandler, Probe } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { atMostOneOf, exactlyOneOf } from '../meta/unions.js';
import type { Surroundings } from './containers.js';

const PROBE_ACTIONS = ['exec', 'httpGet', 'tcpSocket', 'grpc'] as const;
const HOOK_ACTIONS = ['exec', 'httpGet', 'tcpSocket', 'sleep'] as const;

export function probeActionsExclude(probe: Probe, at: Report): void {
  if (probe.exec ?? probe.tcpSocket ?? probe.grpc) atMostOneOf(probe, PROBE_ACTIONS, at);
}

export function probeHasAction(probe: Probe, at: Report): void {
  if (!(probe.httpGet ?? probe.exec ?? probe.tcpSocket ?? probe.grpc)) exactlyOneOf(probe, PROBE_ACTIONS, at);
}

export function hookActionsExclude(hook: LifecycleHandler, at: Report): void {
  atMostOneOf(hook, HOOK_ACTIONS, at);
}

export function hookHasAction(hook: LifecycleHandler, at: Report): void {
  exactlyOneOf(hook, at.enabled('PodLifecycleSleepAction') ? HOOK_ACTIONS : HOOK_ACTIONS.slice(0, -1), at);
}

export function probesFitTheirRoles(container: Container, at: Report): void {
  for (const field in container) {
    if (field === 'livenessProbe' || field === 'startupProbe') at.in(field, container[field], succeedsAtOnce);
    else if (field === 'readinessProbe') at.in(field, container[field], hasNoGracePeriod);
  }
}

function succeedsAtOnce({ successThreshold = 1 }: Probe, at: Report): void {
  if (successThreshold > 1) at.invalid('successThreshold', 'must be 1, except in a readinessProbe');
}

function hasNoGracePeriod({ terminationGracePeriodSeconds }: Probe, at: Report): void {
  // While its gate is off, the server drops the field from the other probes only.
  if (terminationGracePeriodSeconds !== undefined || at.dropped('terminationGracePeriodSeconds')) {
    at.forbidden('terminationGracePeriodSeconds', 'cannot be set in a readinessProbe');
  }
}

export function sleepsFitGracePeriod(lifecycle: Lifecycle, at: Report, { spec, isPod }: Surroundings): void {
  const { terminationGracePeriodSeconds: given = 30 } = spec;
  const seconds = isPod && given < 0 ? 1 : given;
  for (const hook of ['postStart', 'preStop'] as const) {
    if ((lifecycle[hook]?.sleep?.seconds ?? -Infinity) > seconds) {
      const message = `must be at most the pod's terminationGracePeriodSeconds, ${seconds}`;
      at.refuse([hook, 'sleep', 'seconds'], 'range', message);
    }
  }
}
