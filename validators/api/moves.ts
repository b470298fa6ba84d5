/**
 * The fields that changed place between API versions. They stand apart from the conversions, so that a validator can
 * name a field's new place without loading those.
 */
import type { PathKey } from '../core/issue.js';
import { type Change, versionsOf } from './meta/conversion.js';

const movesOf = (names: string[], place: (name: string) => [string, string]): Record<string, string> =>
  Object.fromEntries(names.map(place));

export const ACCESS_REVIEW: Change = {
  kinds: ['LocalSubjectAccessReview', 'SubjectAccessReview'],
  from: ['authorization.k8s.io/v1beta1'],
  to: ['authorization.k8s.io/v1'],
  moves: { spec: { group: 'groups' } },
};

const RESOURCE_TARGET = {
  targetAverageUtilization: 'target.averageUtilization',
  targetAverageValue: 'target.averageValue',
};
const RESOURCE_STATUS = {
  currentAverageUtilization: 'current.averageUtilization',
  currentAverageValue: 'current.averageValue',
};
const METRIC = { metricName: 'metric.name', selector: 'metric.selector' };
const EXTERNAL_METRIC = { metricName: 'metric.name', metricSelector: 'metric.selector' };

export const AUTOSCALER: Change = {
  kinds: ['HorizontalPodAutoscaler'],
  from: versionsOf('autoscaling', 'v1', 'v2beta1'),
  to: versionsOf('autoscaling', 'v2beta2', 'v2'),
  moves: {
    'spec.metrics[].resource': RESOURCE_TARGET,
    'spec.metrics[].containerResource': RESOURCE_TARGET,
    'spec.metrics[].pods': { ...METRIC, targetAverageValue: 'target.averageValue' },
    'spec.metrics[].object': {
      target: 'describedObject',
      ...METRIC,
      targetValue: 'target.value',
      averageValue: 'target.averageValue',
    },
    'spec.metrics[].external': {
      ...EXTERNAL_METRIC,
      targetValue: 'target.value',
      targetAverageValue: 'target.averageValue',
    },
    'status.currentMetrics[].resource': RESOURCE_STATUS,
    'status.currentMetrics[].containerResource': RESOURCE_STATUS,
    'status.currentMetrics[].pods': { ...METRIC, currentAverageValue: 'current.averageValue' },
    'status.currentMetrics[].object': {
      target: 'describedObject',
      ...METRIC,
      currentValue: 'current.value',
      averageValue: 'current.averageValue',
    },
    'status.currentMetrics[].external': {
      ...EXTERNAL_METRIC,
      currentValue: 'current.value',
      currentAverageValue: 'current.averageValue',
    },
  },
};

export const CPU_TARGET: Change = {
  kinds: ['HorizontalPodAutoscaler'],
  from: ['autoscaling/v1'],
  to: versionsOf('autoscaling', 'v2beta1', 'v2beta2', 'v2'),
  moves: { spec: { targetCPUUtilizationPercentage: 'metrics[].resource.target.averageUtilization' } },
};

export const CRD: Change = {
  kinds: ['CustomResourceDefinition'],
  from: ['apiextensions.k8s.io/v1beta1'],
  to: ['apiextensions.k8s.io/v1'],
  moves: {
    'spec.additionalPrinterColumns[]': { JSONPath: 'jsonPath' },
    'spec.versions[].additionalPrinterColumns[]': { JSONPath: 'jsonPath' },
    'spec.conversion': {
      webhookClientConfig: 'webhook.clientConfig',
      conversionReviewVersions: 'webhook.conversionReviewVersions',
    },
    spec: {
      version: 'versions[].name',
      validation: 'versions[].schema',
      subresources: 'versions[].subresources',
      additionalPrinterColumns: 'versions[].additionalPrinterColumns',
    },
  },
};

// Importing `EXACT_FIELDS` for this would make whatever reads a manifest load the checks of the whole group.
const EXACT_REQUEST = movesOf(
  ['deviceClassName', 'selectors', 'allocationMode', 'count', 'adminAccess', 'tolerations', 'capacity'],
  (name) => [name, `exactly.${name}`],
);
const BASIC_DEVICE = movesOf(
  [
    'attributes',
    'capacity',
    'consumesCounters',
    'nodeName',
    'nodeSelector',
    'allNodes',
    'taints',
    'bindsToNode',
    'bindingConditions',
    'bindingFailureConditions',
    'allowMultipleAllocations',
    'nodeAllocatableResourceMappings',
  ],
  (name) => [`basic.${name}`, name],
);

export const DEVICES: Change = {
  kinds: ['ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice'],
  from: versionsOf('resource.k8s.io', 'v1alpha3', 'v1beta1'),
  to: versionsOf('resource.k8s.io', 'v1beta2', 'v1'),
  moves: {
    'spec.devices.requests[]': EXACT_REQUEST,
    'spec.spec.devices.requests[]': EXACT_REQUEST,
    'spec.devices[]': BASIC_DEVICE,
  },
};

export const EVENT: Change = {
  kinds: ['Event'],
  from: ['v1'],
  to: versionsOf('events.k8s.io', 'v1beta1', 'v1'),
  moves: {
    '': {
      involvedObject: 'regarding',
      message: 'note',
      reportingComponent: 'reportingController',
      source: 'deprecatedSource',
      firstTimestamp: 'deprecatedFirstTimestamp',
      lastTimestamp: 'deprecatedLastTimestamp',
      count: 'deprecatedCount',
    },
  },
};

const BACKEND = { serviceName: 'service.name', servicePort: 'service.port.number' };

export const INGRESS: Change = {
  kinds: ['Ingress'],
  from: ['extensions/v1beta1', 'networking.k8s.io/v1beta1'],
  to: ['networking.k8s.io/v1'],
  moves: {
    spec: { backend: 'defaultBackend' },
    'spec.defaultBackend': BACKEND,
    'spec.rules[].http.paths[].backend': BACKEND,
  },
};

export const POD_GROUPS: Change = {
  kinds: ['Workload'],
  from: ['scheduling.k8s.io/v1alpha1'],
  to: versionsOf('scheduling.k8s.io', 'v1alpha2', 'v1alpha3', 'v1beta1'),
  moves: { spec: { podGroups: 'podGroupTemplates' }, 'spec.podGroupTemplates[]': { policy: 'schedulingPolicy' } },
};

export const PRIORITY_LEVEL: Change = {
  kinds: ['PriorityLevelConfiguration'],
  from: versionsOf('flowcontrol.apiserver.k8s.io', 'v1alpha1', 'v1beta1', 'v1beta2'),
  to: versionsOf('flowcontrol.apiserver.k8s.io', 'v1beta3', 'v1'),
  moves: { 'spec.limited': { assuredConcurrencyShares: 'nominalConcurrencyShares' } },
};

export const RUNTIME_CLASS: Change = {
  kinds: ['RuntimeClass'],
  from: ['node.k8s.io/v1alpha1'],
  to: versionsOf('node.k8s.io', 'v1beta1', 'v1'),
  moves: { '': { 'spec.runtimeHandler': 'handler', 'spec.overhead': 'overhead', 'spec.scheduling': 'scheduling' } },
};

const CHANGES = [
  ACCESS_REVIEW,
  AUTOSCALER,
  CPU_TARGET,
  CRD,
  DEVICES,
  EVENT,
  INGRESS,
  POD_GROUPS,
  PRIORITY_LEVEL,
  RUNTIME_CLASS,
];

/**
 * Where a field of an older version now belongs, seen from the object that holds it: `service.name` for the path of
 * an Ingress's `serviceName`. `[]` stands for an item of a list.
 */
export function newPlaceOf(apiVersion: string, kind: string, path: readonly PathKey[]): string | undefined {
  const holder = path.slice(0, -1).map((key) => (typeof key === 'number' ? '[]' : `.${key}`));
  const pattern = holder.join('').slice(1);
  const field = String(path.at(-1));
  for (const { kinds, to, moves = {} } of CHANGES) {
    if (!kinds.includes(kind) || !to.includes(apiVersion) || !Object.hasOwn(moves, pattern)) continue;
    const moved = Object.entries(moves[pattern]!).find(([old]) => old === field || old.startsWith(`${field}.`));
    if (moved) return moved[0] === field ? moved[1] : `${moved[1]} and the fields beside it`;
  }
  return undefined;
}
