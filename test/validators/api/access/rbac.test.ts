import { verdicts } from '../../../support/rules.js';

const base = { apiVersion: 'rbac.authorization.k8s.io/v1', metadata: { name: 'shop:Reader' } };
const pods = { apiGroups: [''], resources: ['pods'], verbs: ['get'] };
const metrics = { nonResourceURLs: ['/metrics'], verbs: ['get'] };
const selecting = (value) => ({
  'aggregationRule.clusterRoleSelectors': [{ matchExpressions: [{ key: 'a', operator: 'In', values: [value] }] }],
});
const values = 'aggregationRule.clusterRoleSelectors[0].matchExpressions[0].values';

verdicts('roles', { ...base, kind: 'ClusterRole', rules: [pods] }, [
  ['resources', {}, 'ok'],
  ['no group', { 'rules.0.apiGroups': undefined }, 'required rules[0].apiGroups'],
  ['no verbs', { 'rules.0.verbs': [] }, 'required rules[0].verbs'],
  ['URLs', { rules: [metrics] }, 'ok'],
  ['URLs and resources', { rules: [{ ...pods, ...metrics }] }, 'forbidden rules[0].nonResourceURLs'],
  ['URLs in a Role', { kind: 'Role', rules: [metrics] }, 'forbidden rules[0].nonResourceURLs'],
  ['the same in a patch', { kind: 'Role', rules: [metrics] }, 'forbidden rules[0].nonResourceURLs', { as: 'patch' }],
  ['a dot as prefix', { 'metadata.generateName': '.' }, 'format metadata.generateName'],
  ['an aggregation', selecting('b'), 'ok'],
  ['one of nothing', { aggregationRule: {} }, 'required aggregationRule.clusterRoleSelectors'],
  ['an ill-formed value on 1.26', selecting('b c'), `format ${values}[0]`, { kubernetes: '1.26' }],
  ['an ill-formed value on 1.27', selecting('b c'), `format ${values}[0]`, { kubernetes: '1.27' }],
]);

const account = { kind: 'ServiceAccount', name: 'web' };
const cluster = { kind: 'ClusterRoleBinding' };

verdicts('bindings', { ...base, kind: 'RoleBinding', roleRef: { kind: 'ClusterRole', name: 'view' } }, [
  ['a Role', { 'roleRef.kind': 'Role' }, 'ok'],
  ['a Role for the cluster', { ...cluster, 'roleRef.kind': 'Role' }, 'invalid roleRef.kind'],
  ['a service account', { subjects: [account] }, 'ok'],
  ['one for the cluster', { ...cluster, subjects: [account] }, 'required subjects[0].namespace'],
  [
    'one in a group',
    { subjects: [{ ...account, apiGroup: 'rbac.authorization.k8s.io' }] },
    'invalid subjects[0].apiGroup',
  ],
  ['one with a capital', { subjects: [{ ...account, name: 'Web' }] }, 'format subjects[0].name'],
  ['a user', { subjects: [{ kind: 'User', name: 'Jane Doe', apiGroup: '' }] }, 'ok'],
  ['one in another group', { subjects: [{ kind: 'User', name: 'a', apiGroup: 'v1' }] }, 'invalid subjects[0].apiGroup'],
]);
