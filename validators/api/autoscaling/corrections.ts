import { dnsLabel, dnsSubdomain, pathSegment } from '../../formats/names.js';
import { containerResourceName } from '../../formats/resource-names.js';
import type { Correction } from '../../model/correction.js';
import { atLeastOne, exactlyOne, tagged } from '../meta/choices.js';
import { byGate } from '../meta/gated-limits.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import * as rules from './autoscalers.js';

const evidence = 'dry-run create on 1.17, 1.21, 1.25, 1.29, 1.33 and 1.34';

const segment = { required: true, format: pathSegment };

export const autoscalers: Correction = {
  reason: 'An autoscaler needs something to scale, and bounds that leave at least one replica.',
  evidence,
  definitions: {
    'autoscaling/*.HorizontalPodAutoscaler': {
      name: dnsSubdomain,
      rules: [finalizersHaveDomain],
    },
    'autoscaling/{v1,v2beta1}.HorizontalPodAutoscaler': { invariants: [rules.carriedFieldsAreFlagged] },
    'autoscaling/*.HorizontalPodAutoscalerSpec': {
      fields: {
        minReplicas: [{ default: 1 }, ...byGate('HPAScaleToZero', { min: 1 }, { min: 0 })],
        maxReplicas: { required: true, min: 1 },
        targetCPUUtilizationPercentage: { min: 1 },
        metrics: { written: true },
      },
      invariants: [rules.replicaBoundsAreOrdered],
      rules: [rules.scaleTargetNamesItsGroup, rules.somethingScalesFromZero],
    },
    'autoscaling/*.CrossVersionObjectReference': { fields: { kind: segment, name: segment } },
  },
};

export const metricSources: Correction = {
  reason: 'A metric has the one source that its type names.',
  evidence,
  definitions: {
    'autoscaling/*.MetricSpec': {
      fields: {
        type: {
          enum: ['ContainerResource', 'External', 'Object', 'Pods', 'Resource'],
          oneOf: ['External', 'Object', 'Pods', 'Resource'],
          without: 'HPAContainerMetrics',
        },
        containerResource: { gate: 'HPAContainerMetrics' },
      },
      choices: tagged('type', {
        ContainerResource: 'containerResource',
        External: 'external',
        Object: 'object',
        Pods: 'pods',
        Resource: 'resource',
      }),
    },
    'autoscaling/*.{Resource,ContainerResource}MetricSource': { fields: { name: { required: true } } },
    'autoscaling/*.ContainerResourceMetricSource': {
      fields: { name: { format: containerResourceName }, container: { required: true, format: dnsLabel } },
    },
    'autoscaling/*.MetricIdentifier': { fields: { name: segment, selector: { unchecked: true } } },
  },
};

export const metricTargets: Correction = {
  reason:
    "Each source takes its own sort of target, whatever the target's `type` says, and every target is above zero.",
  evidence,
  definitions: {
    'autoscaling/*.MetricTarget': {
      fields: { type: { enum: ['AverageValue', 'Utilization', 'Value'] }, averageUtilization: { min: 1 } },
      rules: [rules.targetAmountsArePositive],
    },
    'autoscaling/{v2,v2beta2}.{Resource,ContainerResource}MetricSource': {
      choices: [{ in: ['target'], ...exactlyOne('averageUtilization', 'averageValue') }],
    },
    'autoscaling/{v2,v2beta2}.ExternalMetricSource': {
      choices: [{ in: ['target'], ...exactlyOne('averageValue', 'value') }],
    },
    'autoscaling/{v2,v2beta2}.PodsMetricSource': { choices: [{ in: ['target'], has: { averageValue: true } }] },
    'autoscaling/{v2,v2beta2}.ObjectMetricSource': {
      choices: [{ in: ['target'], ...atLeastOne('value', 'averageValue') }],
      rules: [rules.describedObjectHasVersion],
    },
  },
};

export const flatMetricTargets: Correction = {
  reason: 'v2beta1 has the same rules, but keeps the name and the target of a metric in its source.',
  evidence: 'dry-run create on 1.17 and 1.21',
  definitions: {
    'autoscaling/v2beta1.*MetricSource': {
      fields: {
        metricName: segment,
        metricSelector: { unchecked: true },
        selector: { unchecked: true },
        targetAverageUtilization: { min: 1 },
      },
      rules: [rules.targetAmountsArePositive],
    },
    'autoscaling/v2beta1.{Resource,ContainerResource}MetricSource': {
      choices: [exactlyOne('targetAverageUtilization', 'targetAverageValue')],
    },
    'autoscaling/v2beta1.ExternalMetricSource': { choices: [exactlyOne('targetAverageValue', 'targetValue')] },
    'autoscaling/v2beta1.ObjectMetricSource': { fields: { targetValue: { required: true } } },
    'autoscaling/v2beta1.PodsMetricSource': { fields: { targetAverageValue: { required: true } } },
  },
};

export const scalingBehavior: Correction = {
  reason: 'Windows and periods are bounded, and only an absent list of policies is defaulted.',
  evidence,
  definitions: {
    'autoscaling/*.HPAScalingRules': {
      fields: {
        policies: { nonEmpty: true },
        selectPolicy: { enum: ['Disabled', 'Max', 'Min'] },
        stabilizationWindowSeconds: { min: 0, max: 3600 },
        tolerance: { min: 0 },
      },
    },
    'autoscaling/*.HPAScalingPolicy': {
      fields: {
        type: { enum: ['Percent', 'Pods'] },
        value: { required: true, min: 1 },
        periodSeconds: { required: true, min: 1, max: 1800 },
      },
    },
  },
};
