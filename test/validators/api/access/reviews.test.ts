import { verdicts } from '../../../support/rules.js';

const review = {
  apiVersion: 'authorization.k8s.io/v1',
  kind: 'SubjectAccessReview',
  spec: { user: 'jane', resourceAttributes: { verb: 'get', resource: 'pods', namespace: 'shop' } },
};
const at = 'spec.resourceAttributes';
const local = (namespace) => ({ kind: 'LocalSubjectAccessReview', metadata: { namespace } });
const labels = (requirement) => ({ [`${at}.labelSelector.requirements`]: [{ key: 'app', ...requirement }] });

verdicts('access reviews', review, [
  ['without a name', {}, 'ok'],
  ['with one', { 'metadata.name': 'a' }, 'forbidden metadata.name'],
  ['a namespace on 1.24', { 'metadata.namespace': 'a' }, 'ok', { kubernetes: '1.24' }],
  ['a namespace on 1.23', { 'metadata.namespace': 'a' }, 'forbidden metadata.namespace', { kubernetes: '1.23' }],
  ['a uid on 1.25', { 'metadata.uid': 'a' }, 'ok', { kubernetes: '1.25' }],
  ['a uid on 1.24', { 'metadata.uid': 'a' }, 'forbidden metadata.uid', { kubernetes: '1.24' }],
  ['no question', { [at]: undefined }, 'required spec'],
  ['two', { 'spec.nonResourceAttributes': {} }, 'forbidden spec.nonResourceAttributes'],
  ['a group', { 'spec.user': undefined, 'spec.groups': ['ops'] }, 'ok'],
  ['nobody', { 'spec.user': undefined }, 'required spec.user'],
  ['a local one', local('shop'), 'ok'],
  ['a local one from elsewhere', local('ops'), `invalid ${at}.namespace`],
  ['an unknown operator', labels({ operator: 'Near' }), 'ok'],
  ['In without values', labels({ operator: 'In' }), `required ${at}.labelSelector.requirements[0].values`],
  [
    'an empty selector',
    { [`${at}.fieldSelector`]: {} },
    `required ${at}.fieldSelector.requirements`,
    { kubernetes: '1.32' },
  ],
  ['one behind the gate', { [`${at}.fieldSelector`]: {} }, `warns ignored ${at}.fieldSelector`, { kubernetes: '1.31' }],
]);

verdicts('other reviews', { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenReview' }, [
  ['a token', { 'spec.token': 'a' }, 'ok'],
  ['no token', { spec: {} }, 'required spec.token'],
  ['who am I', { kind: 'SelfSubjectReview' }, 'ok'],
  [
    'rules without a namespace',
    { apiVersion: review.apiVersion, kind: 'SelfSubjectRulesReview', spec: {} },
    'required spec.namespace',
  ],
]);
