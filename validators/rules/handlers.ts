/** Probes and lifecycle hooks. */
import type { Container, LifecycleHandler, PodSpec, Probe } from 'kubeshape/input/core/v1';
import type { Report } from '../run/report.js';
import { eachContainer } from './containers.js';
import { atMostOneOf, exactlyOneOf } from './unions.js';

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
  exactlyOneOf(hook, at.minor < 30 ? HOOK_ACTIONS.slice(0, -1) : HOOK_ACTIONS, at);
}

export function probesFitTheirRoles({ livenessProbe, readinessProbe, startupProbe }: Container, at: Report): void {
  at.in('livenessProbe', livenessProbe, succeedsAtOnce);
  at.in('startupProbe', startupProbe, succeedsAtOnce);
  at.in('readinessProbe', readinessProbe, hasNoGracePeriod);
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

export function sleepsFitGracePeriod(spec: PodSpec, at: Report, isPod: boolean): void {
  const { terminationGracePeriodSeconds: seconds = 30 } = spec;
  eachContainer(spec, at, sleepsAtMost, isPod && seconds < 0 ? 1 : seconds);
}

function sleepsAtMost({ lifecycle }: Container, at: Report, seconds: number): void {
  if (!lifecycle) return;
  for (const hook of ['postStart', 'preStop'] as const) {
    if ((lifecycle[hook]?.sleep?.seconds ?? -Infinity) > seconds) {
      const message = `must be at most the pod's terminationGracePeriodSeconds, ${seconds}`;
      at.refuse(['lifecycle', hook, 'sleep', 'seconds'], 'range', message);
    }
  }
}
