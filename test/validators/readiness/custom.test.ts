import { expect, test } from 'vitest';
import { KINDS } from '../../../validators/generated/kinds.js';
import { readiness } from '../../../validators/readiness/index.js';
import { condition, live, states } from '../../support/readiness.js';

const definition = live('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
  spec: { group: 'example.com', names: {} },
  status: { conditions: [condition('NamesAccepted', 'True'), condition('Established', 'True')] },
});

states('a CustomResourceDefinition', definition, [
  ['Established', {}, 'ready'],
  ['of v1beta1', { apiVersion: 'apiextensions.k8s.io/v1beta1' }, 'ready'],
  ['just created', { 'status.conditions': null }, 'progressing'],
  ['being installed', { 'status.conditions.1.status': 'False' }, 'progressing'],
  ['with a name that is taken', { 'status.conditions.0.status': 'False' }, 'failed'],
]);

const widget = (status) => live('example.com/v1', 'Widget', { spec: {}, status });
const isReady = condition('Ready', 'True');

test.each([
  ['a Ready condition', widget({ conditions: [isReady] }), 'ready'],
  ['one that is false', widget({ conditions: [condition('Ready', 'False')] }), 'progressing'],
  ['one of an earlier generation', widget({ conditions: [{ ...isReady, observedGeneration: 1 }] }), 'progressing'],
  ['a status of an earlier generation', widget({ observedGeneration: 1, conditions: [isReady] }), 'progressing'],
  ['Stalled', widget({ conditions: [isReady, condition('Stalled', 'True')] }), 'failed'],
  [
    'Stalled before a change',
    widget({ observedGeneration: 1, conditions: [condition('Stalled', 'True')] }),
    'progressing',
  ],
  ['Stalled no longer', widget({ conditions: [isReady, condition('Stalled', 'False')] }), 'ready'],
  ['Reconciling', widget({ conditions: [isReady, condition('Reconciling', 'True')] }), 'progressing'],
  ['Reconciling no longer', widget({ conditions: [condition('Reconciling', 'False')] }), 'ready'],
  ['a built-in group', live('batch/v1', 'CronJob', { spec: {}, status: {} }), 'ready'],
  ['a group of CRDs under k8s.io', live('gateway.networking.k8s.io/v1', 'Gateway', { spec: {} }), 'unknown'],
  [
    'a budget yet to be seen',
    live('policy/v1', 'PodDisruptionBudget', { status: { observedGeneration: 1 } }),
    'progressing',
  ],
  ['an API that is not available', live('apiregistration.k8s.io/v1', 'APIService', { spec: {} }), 'progressing'],
  [
    'an API that is',
    live('apiregistration.k8s.io/v1', 'APIService', { status: { conditions: [condition('Available', 'True')] } }),
    'ready',
  ],
  ['no status yet', widget(undefined), 'unknown'],
  ['the name of a built-in kind', live('serving.knative.dev/v1', 'Service', { spec: {}, status: {} }), 'unknown'],
  ['nothing but data', live('v1', 'ConfigMap', { data: {} }), 'ready'],
])('another kind with %s', (_name, object, state) => {
  expect(readiness(object).state).toBe(state);
});

test('no kind that a server stores is taken for a custom one', () => {
  const stored = KINDS.filter(({ plural, apiVersion }) => plural && !apiVersion.startsWith('metrics.'));
  const objects = stored.map(({ apiVersion, kind }) => live(apiVersion, kind, { spec: {} }));
  expect(objects.filter((object) => readiness(object).state === 'unknown')).toEqual([]);
});
