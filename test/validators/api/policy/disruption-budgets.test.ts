import { on, verdicts } from '../../../support/rules.js';

const budget = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: { name: 'web' } };
const POLICY = 'spec.unhealthyPodEvictionPolicy';

verdicts('a PodDisruptionBudget', budget, [
  ['without a spec', {}, 'ok'],
  ['with a name that is no DNS name', { 'metadata.name': 'Web_1' }, 'ok'],
  ['with one bound', { 'spec.minAvailable': '100%' }, 'ok'],
  ['with two', { 'spec.minAvailable': 0, 'spec.maxUnavailable': 0 }, 'forbidden spec.maxUnavailable'],
  ['above 100%', { 'spec.minAvailable': '101%' }, 'format spec.minAvailable'],
  ['with a quoted number', { 'spec.maxUnavailable': '1' }, 'format spec.maxUnavailable'],
  ['below zero', { 'spec.maxUnavailable': -1 }, 'range spec.maxUnavailable'],
  ['with an unknown policy', { [POLICY]: 'Never' }, `enum ${POLICY}`, on(27)],
  ['with one that is dropped', { [POLICY]: 'Never' }, `warns ignored ${POLICY}`, on(26)],
]);
