import { expect, test } from 'vitest';
import { policyWith } from '../../support/admission.js';
import { clusterOf, objectOf } from '../../support/cluster.js';
import { outcome } from '../../support/outcome.js';

const AUTOSCALER = objectOf('HorizontalPodAutoscaler', 'web', {
  apiVersion: 'autoscaling/v2',
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 2 },
});

test.each([
  ['Equivalent', {}, 'policy'],
  ['Exact', {}, 'ok'],
  ['Equivalent', { scope: 'Cluster' }, 'ok'],
  ['Equivalent', { operations: ['UPDATE'] }, 'ok'],
  ['Equivalent', { resources: ['horizontalpodautoscalers/status'] }, 'ok'],
])('a policy for another version, matched as %s and with %j', async (matchPolicy, fields, expected) => {
  const rule = { apiGroups: ['autoscaling'], apiVersions: ['v1'], operations: ['*'], resources: ['*'], ...fields };
  const policy = policyWith({
    matchConstraints: { matchPolicy, resourceRules: [rule] },
    validations: [{ expression: "request.kind.version != 'v1'" }],
  });
  expect(outcome((await clusterOf(...policy)).create(AUTOSCALER))).toBe(expected);
});

test('a policy for every kind applies to webhooks, and not to policies', async () => {
  const rule = { apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*'] };
  const [policy, binding] = policyWith({
    matchConstraints: { resourceRules: [rule] },
    validations: [{ expression: 'false' }],
  });
  const cluster = await clusterOf(policy, binding);
  const webhooks = { apiVersion: policy.apiVersion, kind: 'ValidatingWebhookConfiguration', metadata: { name: 'a' } };
  expect([cluster.create(webhooks), cluster.delete(policy)].map(outcome)).toEqual(['policy', 'ok']);
});
