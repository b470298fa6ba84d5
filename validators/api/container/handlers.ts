/** Probes and lifecycle hooks. */
import type { Container, Lifecycle, Probe } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { PodContext } from './containers.js';

export function readinessHasNoGracePeriod({ readinessProbe }: Container, at: Report): void {
  at.in('readinessProbe', readinessProbe, hasNoGracePeriod);
}

function hasNoGracePeriod({ terminationGracePeriodSeconds }: Probe, at: Report): void {
  // While its gate is off, the server drops the field from the other probes only.
  if (terminationGracePeriodSeconds !== undefined || at.dropped('terminationGracePeriodSeconds')) {
    at.forbidden('terminationGracePeriodSeconds', 'cannot be set in a readinessProbe');
  }
}

export function sleepsFitGracePeriod(lifecycle: Lifecycle, at: Report, { spec, isPod }: PodContext): void {
  const { terminationGracePeriodSeconds: given = 30 } = spec;
  const seconds = isPod && given < 0 ? 1 : given;
  for (const hook of ['postStart', 'preStop'] as const) {
    if ((lifecycle[hook]?.sleep?.seconds ?? -Infinity) > seconds) {
      const message = `must be at most the pod's terminationGracePeriodSeconds, ${seconds}`;
      at.refuse([hook, 'sleep', 'seconds'], 'range', message);
    }
  }
}
