import type * as v1 from 'kubeshape/input/autoscaling/v1';
import type { HorizontalPodAutoscalerSpec } from 'kubeshape/input/autoscaling/v2';
import type { Strategies } from '../../model/strategy.js';
import { carrierOf } from './autoscalers.js';

const CPU_PERCENT = 80;

const policy = (type: 'Pods' | 'Percent', value: number) => ({ type, value, periodSeconds: 15 }) as const;

function setDefaults(spec: HorizontalPodAutoscalerSpec): void {
  spec.metrics ??= [
    { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: CPU_PERCENT } } },
  ];
  if (!spec.behavior) return;
  const [up, down] = [(spec.behavior.scaleUp ??= {}), (spec.behavior.scaleDown ??= {})];
  up.stabilizationWindowSeconds ??= 0;
  up.policies ??= [policy('Pods', 4), policy('Percent', 100)];
  down.policies ??= [policy('Percent', 100)];
  for (const rules of [up, down]) rules.selectPolicy ??= 'Max';
}

/** What is stored has metrics, and is read back through the newer version's defaults. */
function defaultCpuTarget({ metadata, spec }: v1.HorizontalPodAutoscaler): void {
  if (metadata?.annotations?.[carrierOf('metrics')] === undefined) spec.targetCPUUtilizationPercentage ??= CPU_PERCENT;
}

export const AUTOSCALING: Strategies = {
  'autoscaling/{v2,v2beta2}.HorizontalPodAutoscalerSpec': { setDefaults },
  'autoscaling/*.HorizontalPodAutoscaler': {
    generationFields: ({ spec }: v1.HorizontalPodAutoscaler, server) =>
      server.enabled('HPAGeneration') ? spec : undefined,
  },
  'autoscaling/v1.HorizontalPodAutoscaler': { setDefaults: defaultCpuTarget },
};
