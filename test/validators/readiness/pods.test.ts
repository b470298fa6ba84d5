import { expect, test } from 'vitest';
import { readiness } from '../../../validators/readiness/index.js';
import { condition, live, states } from '../../support/readiness.js';

const having = (...conditions) => ({ 'status.conditions': conditions });
const pod = live('v1', 'Pod', { spec: { containers: [] }, status: { phase: 'Running' } });

states('a Pod', pod, [
  ['that is Ready', having(condition('Ready', 'True')), 'ready'],
  ['that only runs', having(condition('Ready', 'False')), 'progressing'],
  ['that fits no node', { 'status.phase': 'Pending', ...having(condition('PodScheduled', 'False')) }, 'progressing'],
  ['that succeeded', { 'status.phase': 'Succeeded', ...having(condition('Ready', 'False')) }, 'ready'],
  ['that failed', { 'status.phase': 'Failed' }, 'failed'],
]);

test('a container in back-off will be tried again, and is named', () => {
  const containerStatuses = [{ name: 'app', state: { waiting: { reason: 'CrashLoopBackOff' } } }];
  expect(readiness({ ...pod, status: { containerStatuses } })).toMatchObject({
    state: 'progressing',
    reason: expect.stringMatching(/app.*CrashLoopBackOff/),
  });
});

states('a Job', live('batch/v1', 'Job', { spec: { template: {}, backoffLimit: 6 }, status: {} }), [
  ['just created', {}, 'progressing'],
  ['with a failed pod', { 'status.failed': 1 }, 'progressing'],
  ['asked to be suspended', { 'spec.suspend': true }, 'progressing'],
  ['suspended', { 'spec.suspend': true, ...having(condition('Suspended', 'True')) }, 'ready'],
  ['asked to resume', { 'spec.suspend': false, ...having(condition('Suspended', 'True')) }, 'progressing'],
  ['whose pods have yet to stop after its success', having(condition('SuccessCriteriaMet', 'True')), 'progressing'],
  ['Complete', having(condition('Complete', 'True')), 'ready'],
  ['not Failed', having(condition('Failed', 'False')), 'progressing'],
  ['Failed', having(condition('Failed', 'True', 'BackoffLimitExceeded')), 'failed'],
  ['about to fail', having(condition('FailureTarget', 'True')), 'failed'],
]);
