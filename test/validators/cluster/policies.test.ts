import { expect, test } from 'vitest';
import { namespaceWith, policyWith } from '../../support/admission.js';
import { clusterOf } from '../../support/cluster.js';
import { deployment } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const asking = (...expressions) => ({ validations: expressions.map((expression) => ({ expression })) });
const NEVER = asking('false');
const paramKind = { apiVersion: 'v1', kind: 'ConfigMap' };
const paramRef = (name, parameterNotFoundAction = 'Deny') => ({ paramRef: { name, parameterNotFoundAction } });
const matching = (matchResources) => ({ matchResources });
const OTHERS = [namespaceWith({ tier: 'prod' }), { ...paramKind, metadata: { name: 'limits' }, data: { most: '0' } }];

test.each([
  [
    'it sees the defaults',
    asking('object.spec.replicas == 1', 'oldObject == null', "request.operation == 'CREATE'"),
    {},
    'ok',
  ],
  ['and the Namespace', asking("namespaceObject.metadata.labels.tier != 'prod'"), {}, 'policy'],
  ['a binding that warns', NEVER, { validationActions: ['Warn'] }, 'warns policy'],
  ['one that only audits', NEVER, { validationActions: ['Audit'] }, 'ok'],
  ['another namespace', NEVER, matching({ namespaceSelector: { matchLabels: { tier: 'dev' } } }), 'ok'],
  ['another object', NEVER, matching({ objectSelector: { matchLabels: { a: 'b' } } }), 'ok'],
  [
    'an excluded name',
    NEVER,
    matching({
      excludeResourceRules: [
        { apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*'], resourceNames: ['web'] },
      ],
    }),
    'ok',
  ],
  ['a condition that is false', { ...NEVER, matchConditions: [{ name: 'a', expression: 'false' }] }, {}, 'ok'],
  ['an expression that fails', asking('object.spec.paused == true'), {}, 'policy'],
  ['the same, ignored', { ...asking('object.spec.paused == true'), failurePolicy: 'Ignore' }, {}, 'ok'],
  [
    'a variable that is not used',
    {
      variables: [
        { name: 'a', expression: 'object.a' },
        { name: 'b', expression: '1' },
      ],
      ...asking('variables.b == 1'),
    },
    {},
    'ok',
  ],
  [
    'parameters',
    { paramKind, ...asking('object.spec.replicas <= int(params.data.most)') },
    paramRef('limits'),
    'policy',
  ],
  ['missing parameters', { paramKind, ...asking('true') }, paramRef('other'), 'policy'],
  ['the same, allowed', { paramKind, ...NEVER }, paramRef('other', 'Allow'), 'ok'],
  ['the user', asking("request.userInfo.username == 'a'"), {}, 'warns unchecked'],
  ['the authorizer', asking("authorizer.path('/').check('get').allowed()"), {}, 'warns unchecked'],
  ['a user who does not matter', asking("request.userInfo.username == 'a' || true"), {}, 'ok'],
  [
    'a condition on the user',
    { ...NEVER, matchConditions: [{ name: 'a', expression: "request.userInfo.uid == ''" }] },
    {},
    'warns unchecked',
  ],
])('%s', async (_name, spec, binding, expected) => {
  const cluster = await clusterOf(...OTHERS, ...policyWith(spec, binding));
  expect(outcome(cluster.create(deployment()))).toBe(expected);
});

test('a refusal names the policy, in the words of its expression, and a delete has no object', async () => {
  const validations = [{ expression: 'object != null', messageExpression: "'keep ' + oldObject.metadata.name" }];
  const cluster = await clusterOf(deployment(), ...policyWith({ validations }));
  expect(cluster.delete(deployment()).issues[0].message).toBe('the policy "rule": keep web');
  expect(cluster.get(deployment())).toBeDefined();
});

test("a policy's name is given whole", async () => {
  const name = `${'long-'.repeat(20)}name`;
  const [policy, binding] = policyWith(NEVER, {});
  const cluster = await clusterOf(
    { ...policy, metadata: { name } },
    { ...binding, spec: { ...binding.spec, policyName: name } },
  );
  expect(cluster.create(deployment()).issues[0].message).toContain(name);
});

test('what an expression makes of a Secret that is a parameter stays hidden', async () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'limits' }, data: { most: 'aGlkZGVu' } };
  const validations = [{ expression: 'false', messageExpression: "'it is ' + params.data.most" }];
  const messageWith = async (params) => {
    const objects = policyWith({ validations, paramKind: { apiVersion: 'v1', kind: params.kind } }, paramRef('limits'));
    return (await clusterOf(params, ...objects)).create(deployment()).issues[0].message;
  };
  expect(await messageWith({ ...secret, kind: 'ConfigMap' })).toContain('aGlkZGVu');
  expect(await messageWith(secret)).not.toContain('aGlkZGVu');
});
