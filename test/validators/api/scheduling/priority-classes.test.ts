import { verdicts } from '../../../support/rules.js';

const priority = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'high' }, value: 1 };
const builtIn = { 'metadata.name': 'system-node-critical' };

verdicts('a PriorityClass', priority, [
  ['of the highest value', { value: 1_000_000_000 }, 'ok'],
  ['of a higher one', { value: 1_000_000_001 }, 'range value'],
  ['the same in a patch', { value: 1_000_000_001 }, 'range value', { as: 'patch' }],
  ['of a reserved name', { 'metadata.name': 'system-high' }, 'forbidden metadata.name'],
  ['of a reserved prefix', { metadata: { generateName: 'system-' } }, 'forbidden metadata.generateName'],
  ['that is built in', { ...builtIn, value: 2_000_001_000 }, 'ok'],
  ['the same with another value', builtIn, 'invalid metadata.name'],
  ['a policy until 1.18', { preemptionPolicy: 'Odd' }, 'warns ignored preemptionPolicy', { kubernetes: '1.18' }],
  ['a policy from 1.19', { preemptionPolicy: 'Odd' }, 'enum preemptionPolicy', { kubernetes: '1.19' }],
]);
