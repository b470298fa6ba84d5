import type { HorizontalPodAutoscalerSpec, HPAScalingRules } from 'kubeshape/input/autoscaling/v2';
import type { Strategies } from '../../model/strategy.js';

const policy = (type: 'Pods' | 'Percent', value: number) => ({ type, value, periodSeconds: 15 }) as const;

function defaults(spec: HorizontalPodAutoscalerSpec): void {
  spec.metrics ??= [
    { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } } },
  ];
  if (!spec.behavior) return;
  const up: HPAScalingRules = { stabilizationWindowSeconds: 0, policies: [policy('Pods', 4), policy('Percent', 100)] };
  spec.behavior.scaleUp = { selectPolicy: 'Max', ...up, ...spec.behavior.scaleUp };
  spec.behavior.scaleDown = { selectPolicy: 'Max', policies: [policy('Percent', 100)], ...spec.behavior.scaleDown };
}

export const AUTOSCALING: Strategies = {
  'autoscaling/{v2,v2beta2}.HorizontalPodAutoscalerSpec': { defaults },
  'autoscaling/v1.HorizontalPodAutoscaler': {
    // What is stored has metrics, and is read back through the newer version's defaults.
    defaults({
      metadata,
      spec,
    }: {
      metadata?: { annotations?: object };
      spec: { targetCPUUtilizationPercentage?: number };
    }) {
      if (!('autoscaling.alpha.kubernetes.io/metrics' in (metadata?.annotations ?? {})))
        spec.targetCPUUtilizationPercentage ??= 80;
    },
  },
};
