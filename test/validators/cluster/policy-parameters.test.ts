import { expect, test } from 'vitest';
import { policyWith } from '../../support/admission.js';
import { clusterOf, objectOf } from '../../support/cluster.js';
import { deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const MAPS = { apiVersion: 'v1', kind: 'ConfigMap' };
const NAMESPACES = { apiVersion: 'v1', kind: 'Namespace' };

test.each([
  [{ apiVersion: 'a.io/v1', kind: 'Limit' }, { name: 'a' }, 'Fail', 'warns unchecked'],
  [NAMESPACES, { name: 'default' }, 'Fail', 'ok'],
  [NAMESPACES, { name: 'default', namespace: 'default' }, 'Fail', 'policy'],
  [MAPS, { selector: { matchLabels: { a: 'b' } } }, 'Fail', 'ok'],
  [MAPS, { selector: { matchLabels: { a: 'c' } } }, 'Fail', 'policy'],
  [MAPS, { name: 'other' }, 'Ignore', 'ok'],
])('parameters of %j by %j, with the failurePolicy %s', async (paramKind, reference, failurePolicy, expected) => {
  const policy = policyWith(
    { paramKind, failurePolicy, validations: [{ expression: 'true' }] },
    { paramRef: { ...reference, parameterNotFoundAction: 'Deny' } },
  );
  const cluster = await clusterOf(objectOf('ConfigMap', 'a', { 'metadata.labels.a': 'b' }), ...policy);
  expect(outcome(cluster.create(deployment()))).toBe(expected);
});
