import { expect, test } from 'vitest';
import { CONVERSIONS, convert } from '../../../validators/api/conversions.js';
import { newPlaceOf } from '../../../validators/api/moves.js';
import { KINDS } from '../../../validators/generated/kinds.js';
import { changed } from '../../support/changed.js';
import { OLD } from '../../support/old-objects.js';

const STRICT = { warn() {}, refuse: (_where, code) => expect.fail(code) };

const autoscaler = changed(OLD.autoscaler, {
  apiVersion: 'autoscaling/v1',
  'metadata.annotations': {
    'autoscaling.alpha.kubernetes.io/metrics': JSON.stringify([
      { type: 'Pods', pods: { metricName: 'knots', targetAverageValue: '5' } },
    ]),
  },
  'spec.metrics': undefined,
  'spec.targetCPUUtilizationPercentage': 60,
});
const event = { apiVersion: 'v1', kind: 'Event', involvedObject: { name: 'a' }, message: 'woven', count: 2 };
const claim = {
  apiVersion: 'resource.k8s.io/v1beta1',
  kind: 'ResourceClaim',
  spec: { devices: { requests: [{ name: 'a', deviceClassName: 'gpu' }] } },
};
const slice = {
  apiVersion: 'resource.k8s.io/v1alpha3',
  kind: 'ResourceSlice',
  spec: { devices: [{ name: 'a', basic: { capacity: { memory: '1Gi' } } }] },
};

test.each([
  [
    autoscaler,
    'autoscaling/v2',
    {
      spec: {
        metrics: [
          { pods: { metric: { name: 'knots' } } },
          { resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 60 } } },
        ],
      },
    },
  ],
  [event, 'events.k8s.io/v1', { regarding: { name: 'a' }, note: 'woven', deprecatedCount: 2 }],
  [claim, 'resource.k8s.io/v1', { spec: { devices: { requests: [{ exactly: { deviceClassName: 'gpu' } }] } } }],
  [slice, 'resource.k8s.io/v1', { spec: { devices: [{ capacity: { memory: { value: '1Gi' } } }] } }],
  [OLD.level, 'flowcontrol.apiserver.k8s.io/v1', { spec: { limited: { nominalConcurrencyShares: 5 } } }],
  [OLD.budget, 'policy/v1', { spec: { selector: { matchExpressions: [{ operator: 'Exists' }] } } }],
])('object %# goes to a later version and back', (object, apiVersion, expected) => {
  const converted = convert(object, apiVersion, STRICT);
  expect(converted).toMatchObject({ apiVersion, ...expected });
  expect(convert(converted, object.apiVersion, STRICT)).toEqual(object);
});

test('a way back that is not written is refused', () => {
  const crd = convert(OLD.crd, 'apiextensions.k8s.io/v1', STRICT);
  expect(() => convert(crd, OLD.crd.apiVersion, STRICT)).toThrow('unavailable-kind');
});

test('each conversion puts every version of its kinds on one side, but for those of an earlier design', () => {
  const unplaced = CONVERSIONS.flatMap(({ kinds, from, to }) =>
    KINDS.filter(
      ({ kind, apiVersion }) => kinds.includes(kind) && from.includes(apiVersion) === to.includes(apiVersion),
    ),
  );
  const names = unplaced.map(({ apiVersion }) => apiVersion);
  expect(new Set(names)).toEqual(
    new Set(['extensions/v1beta1', 'resource.k8s.io/v1alpha1', 'resource.k8s.io/v1alpha2', 'v1']),
  );
});

test.each([
  [
    'networking.k8s.io/v1',
    'Ingress',
    ['spec', 'rules', 0, 'http', 'paths', 1, 'backend', 'serviceName'],
    'service.name',
  ],
  ['networking.k8s.io/v1', 'Ingress', ['spec', 'serviceName'], undefined],
  ['networking.k8s.io/v1beta1', 'Ingress', ['spec', 'backend'], undefined],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition', ['spec', 'validation'], 'versions[].schema'],
  ['events.k8s.io/v1', 'Event', ['message'], 'note'],
  ['events.k8s.io/v1', 'Event', ['constructor', 'name'], undefined],
])('the new place in %s %s of %j', (apiVersion, kind, path, place) => {
  expect(newPlaceOf(apiVersion, kind, path)).toBe(place);
});
