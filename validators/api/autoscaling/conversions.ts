import { isObject, mapMembers } from '../../core/values.js';
import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft, Path } from '../meta/draft.js';
import { AUTOSCALER, CPU_TARGET } from '../moves.js';
import { carrierOf } from './autoscalers.js';

export const AUTOSCALING: Conversion[] = [
  { ...CPU_TARGET, convert: listMetrics, revert: singleOutCpu },
  { ...AUTOSCALER, convert: typeTargets, revert: untypeTargets },
  {
    kinds: ['Scale'],
    from: versionsOf('apps', 'v1beta1', 'v1beta2'),
    to: ['autoscaling/v1'],
    convert(scale) {
      scale.remove('status.selector');
      scale.move('status.targetSelector', 'status.selector');
    },
  },
];

/** The fields that v1 lacks travel as JSON in annotations, in the shape of v2beta1. */
const CARRIED = {
  metrics: 'spec.metrics',
  'current-metrics': 'status.currentMetrics',
  conditions: 'status.conditions',
};

const annotation = (name: string): Path => ['metadata', 'annotations', carrierOf(name)];

function unpack(autoscaler: Draft, name: string, field: string, tidy = (value: unknown): unknown => value): void {
  const text = autoscaler.get(annotation(name));
  if (typeof text !== 'string' || autoscaler.has(field)) return;
  try {
    autoscaler.set(field, tidy(JSON.parse(text)));
    autoscaler.remove(annotation(name));
  } catch {
    autoscaler.drop(annotation(name), 'it is not JSON, so the server ignores it');
  }
  if (autoscaler.keys('metadata.annotations').length === 0) autoscaler.remove('metadata.annotations');
}

function pack(autoscaler: Draft, name: string, field: string, tidy = (value: unknown): unknown => value): void {
  const isEmpty = autoscaler.keys(field).length === 0;
  if (!isEmpty) autoscaler.set(annotation(name), JSON.stringify(tidy(autoscaler.get(field))));
  autoscaler.remove(field);
}

function listMetrics(autoscaler: Draft): void {
  for (const [name, field] of Object.entries(CARRIED)) unpack(autoscaler, name, field);
  appendCpu(autoscaler.at('spec'), 'targetCPUUtilizationPercentage', 'metrics', 'targetAverageUtilization');
  const status = autoscaler.at('status');
  if (status.get('currentReplicas') === 0) status.remove('currentReplicas');
  if (status.has('currentMetrics')) status.remove('currentCPUUtilizationPercentage');
  appendCpu(status, 'currentCPUUtilizationPercentage', 'currentMetrics', 'currentAverageUtilization');
}

function appendCpu(holder: Draft, percentage: string, list: string, amount: string): void {
  const metric = [list, holder.keys(list).length];
  if (holder.has(percentage)) holder.set(metric, { type: 'Resource', resource: { name: 'cpu' } }, percentage);
  holder.move(percentage, [...metric, 'resource', amount]);
}

function singleOutCpu(autoscaler: Draft): void {
  const cpu = (metric: Draft, amount: string): unknown =>
    metric.get('type') === 'Resource' && metric.get('resource.name') === 'cpu'
      ? metric.get(['resource', amount])
      : undefined;
  const metrics = autoscaler.each('spec.metrics[]');
  const targets = metrics.map((metric) => cpu(metric, 'targetAverageUtilization'));
  const others = metrics.filter((_, i) => targets[i] === undefined).map((metric) => metric.get());
  const amounts = autoscaler.each('status.currentMetrics[]').map((one) => cpu(one, 'currentAverageUtilization'));
  const isSet = (amount: unknown): boolean => amount !== undefined;
  autoscaler.set('spec.targetCPUUtilizationPercentage', targets.find(isSet), 'spec.metrics');
  autoscaler.set('status.currentCPUUtilizationPercentage', amounts.findLast(isSet));
  for (const status of autoscaler.each('status')) status.keep('currentReplicas', 0);
  if (metrics.length > 0) autoscaler.set('spec.metrics', others);
  for (const [name, field] of Object.entries(CARRIED)) pack(autoscaler, name, field);
}

/** For each source, the amounts of its target, each with the type that it implies. The first that is set decides. */
const TARGET_TYPES: Record<string, Record<string, string>> = {
  resource: { averageUtilization: 'Utilization', averageValue: 'AverageValue' },
  containerResource: { averageUtilization: 'Utilization', averageValue: 'AverageValue' },
  pods: { averageValue: 'AverageValue' },
  object: { averageValue: 'AverageValue', value: 'Value' },
  external: { value: 'Value', averageValue: 'AverageValue' },
};

function typeTargets(autoscaler: Draft): void {
  for (const [source, types] of Object.entries(TARGET_TYPES)) {
    for (const target of autoscaler.each(`spec.metrics[].${source}.target`)) {
      const amount = Object.keys(types).find((name) => target.has(name));
      if (amount) target.keep('type', types[amount], target.keys().slice(0, 1));
    }
  }
  unpack(autoscaler, 'behavior', 'spec.behavior', (behavior) => renamed(behavior, (first) => first.toLowerCase()));
}

function untypeTargets(autoscaler: Draft): void {
  for (const target of autoscaler.each('spec.metrics[].{}.target')) target.remove('type');
  pack(autoscaler, 'behavior', 'spec.behavior', (behavior) => renamed(behavior, (first) => first.toUpperCase()));
}

/** The server writes this annotation from Go's own field names, such as `ScaleUp`, with `null` for what is unset. */
function renamed(value: unknown, recase: (letter: string) => string): unknown {
  const inner = mapMembers(value, (member) => renamed(member, recase));
  if (!isObject(inner)) return inner;
  const set = Object.entries(inner).filter(([, member]) => member !== null);
  return Object.fromEntries(set.map(([key, member]) => [key.replace(/^./, recase), member]));
}
