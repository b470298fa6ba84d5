import type { PodSpec } from 'kubeshape/input/core/v1';
import { nanos, type Quantity } from '../../go/quantity.js';
import { containersOf } from './defaults.js';

export function qosClassOf(spec: PodSpec): 'BestEffort' | 'Burstable' | 'Guaranteed' {
  const hasOwn = spec.resources && (spec.resources.requests ?? spec.resources.limits);
  const amount = (quantity: Quantity = 0): bigint => nanos(quantity);
  const pairs = (hasOwn ? [spec] : containersOf(spec)).flatMap(({ resources: { requests, limits } = {} }) =>
    ['cpu', 'memory'].map((name) => [amount(requests?.[name]), amount(limits?.[name])] as const),
  );
  if (pairs.every(([request, limit]) => !request && !limit)) return 'BestEffort';
  return pairs.every(([request, limit]) => limit && request === limit) ? 'Guaranteed' : 'Burstable';
}
