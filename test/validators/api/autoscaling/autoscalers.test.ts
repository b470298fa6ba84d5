import { changed, on, verdicts } from '../../../support/rules.js';
import { asPatch, named } from '../../../support/workloads.js';

const autoscaler = {
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'web' },
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 3 },
};
const VERSION = 'spec.scaleTargetRef.apiVersion';
const CARRIED = 'autoscaling.alpha.kubernetes.io/metrics';

verdicts('the bounds and the target of an autoscaler', autoscaler, [
  ['equal bounds', { 'spec.minReplicas': 3 }, 'ok'],
  ['crossed bounds', { 'spec.minReplicas': 4 }, 'range spec.maxReplicas'],
  ['scaling to zero', { 'spec.minReplicas': 0 }, 'range spec.minReplicas'],
  ['no maximum', { 'spec.maxReplicas': undefined }, 'required spec.maxReplicas'],
  ['a target without a name', { 'spec.scaleTargetRef.name': '' }, 'required spec.scaleTargetRef.name'],
  ['a target without a version before 1.34', { [VERSION]: undefined }, 'ok', on(33)],
  ['a target without a version', { [VERSION]: undefined }, `required ${VERSION}`],
  ['a target without a group', { [VERSION]: 'v1' }, `format ${VERSION}`],
  ['a ReplicationController', { [VERSION]: 'v1', 'spec.scaleTargetRef.kind': 'ReplicationController' }, 'ok'],
  [
    'no CPU',
    { apiVersion: 'autoscaling/v1', 'spec.targetCPUUtilizationPercentage': 0 },
    'range spec.targetCPUUtilizationPercentage',
  ],
  [
    'metrics in an annotation',
    { apiVersion: 'autoscaling/v1', 'metadata.annotations': { [CARRIED]: '[]' } },
    `warns unchecked metadata.annotations[${CARRIED}]`,
  ],
]);

verdicts('a patch of an autoscaler', named(autoscaler), [
  ['with one bound', { 'spec.minReplicas': 9 }, 'ok', asPatch],
  ['with crossed bounds', { 'spec.minReplicas': 9, 'spec.maxReplicas': 8 }, 'range spec.maxReplicas', asPatch],
]);

const AT = 'spec.metrics[0]';
const one = (type, source) => ({ 'spec.metrics': [{ type, [type[0].toLowerCase() + type.slice(1)]: source }] });
const target = (values) => ({ type: 'Value', ...values });
const resource = (values) => one('Resource', { name: 'cpu', target: target(values) });
const custom = (type, values, rest = {}) => one(type, { metric: { name: 'queue' }, target: target(values), ...rest });
const described = (apiVersion) => ({ describedObject: { apiVersion, kind: 'Service', name: 'web' } });
const container = (name) => one('ContainerResource', { name, container: 'web', target: target({ averageValue: 1 }) });

verdicts('the metrics of an autoscaler', autoscaler, [
  ['a utilization, whatever the type says', resource({ averageUtilization: 200 }), 'ok'],
  ['no utilization', resource({ averageUtilization: 0 }), `range ${AT}.resource.target.averageUtilization`],
  [
    'two averages',
    resource({ averageUtilization: 1, averageValue: 1 }),
    `forbidden ${AT}.resource.target.averageValue`,
  ],
  ['no average', resource({ value: 1 }), `required ${AT}.resource.target`],
  ['the least amount', resource({ averageValue: '1n' }), 'ok'],
  ['no amount', resource({ averageValue: '0m' }), `range ${AT}.resource.target.averageValue`],
  ['no source', { 'spec.metrics': [{ type: 'Pods' }] }, `required ${AT}.pods`],
  [
    'a second source',
    {
      ...custom('Pods', { averageValue: 1 }),
      'spec.metrics.0.resource': { name: 'cpu', target: target({ averageValue: 1 }) },
    },
    `forbidden ${AT}.resource`,
  ],
  ['pods without an average', custom('Pods', { value: 1 }), `required ${AT}.pods.target.averageValue`],
  ['an external value', custom('External', { value: 1 }), 'ok'],
  ['two external values', custom('External', { value: 1, averageValue: 1 }), `forbidden ${AT}.external.target.value`],
  ['two values of an object', custom('Object', { value: 1, averageValue: 1 }, described('v1')), 'ok'],
  ['no value of an object', custom('Object', {}, described('v1')), `required ${AT}.object.target`],
  [
    'an object of no version',
    custom('Object', { value: 1 }, described('a/b/c')),
    `format ${AT}.object.describedObject.apiVersion`,
  ],
  [
    'a name with a slash',
    custom('External', { value: 1 }, { metric: { name: 'a/b' } }),
    `format ${AT}.external.metric.name`,
  ],
  [
    'any selector',
    custom('External', { value: 1 }, { metric: { name: 'a', selector: { matchLabels: { 'a b': '/' } } } }),
    'ok',
  ],
  ["a container's memory", container('memory'), 'ok', on(27)],
  ['the same while it is dropped', container('memory'), `enum ${AT}.type`, on(26)],
  ["a container's unknown resource", container('gpu'), `format ${AT}.containerResource.name`],
]);

verdicts('the flat metrics of v2beta1', changed(autoscaler, { apiVersion: 'autoscaling/v2beta1' }), [
  ['a utilization', one('Resource', { name: 'cpu', targetAverageUtilization: 70 }), 'ok', on(21)],
  ['no target', one('Resource', { name: 'cpu' }), `required ${AT}.resource`, on(21)],
  ['no amount', one('Pods', { metricName: 'a', targetAverageValue: 0 }), `range ${AT}.pods.targetAverageValue`, on(21)],
  [
    'two external values',
    one('External', { metricName: 'a', targetValue: 1, targetAverageValue: 1 }),
    `forbidden ${AT}.external.targetValue`,
    on(21),
  ],
  [
    'an object with only an average',
    one('Object', { metricName: 'a', target: { kind: 'Service', name: 'web' }, averageValue: 1 }),
    `required ${AT}.object.targetValue`,
    on(21),
  ],
]);

const UP = 'spec.behavior.scaleUp';
const policy = (fields) => ({ [`${UP}.policies`]: [{ type: 'Pods', value: 1, periodSeconds: 1800, ...fields }] });

verdicts('the behavior of an autoscaler', autoscaler, [
  ['default policies', { [`${UP}.stabilizationWindowSeconds`]: 3600 }, 'ok'],
  ['no policies', { [`${UP}.policies`]: [] }, `required ${UP}.policies`],
  ['too long a window', { [`${UP}.stabilizationWindowSeconds`]: 3601 }, `range ${UP}.stabilizationWindowSeconds`],
  ['the longest period', policy({}), 'ok'],
  ['a longer one', policy({ periodSeconds: 1801 }), `range ${UP}.policies[0].periodSeconds`],
  ['a negative tolerance while it is dropped', { [`${UP}.tolerance`]: -1 }, `warns ignored ${UP}.tolerance`],
  ['a negative tolerance', { [`${UP}.tolerance`]: -1 }, `range ${UP}.tolerance`, on(35)],
]);
