import { verdicts } from '../../../support/rules.js';

const apiVersion = 'admissionregistration.k8s.io/v1';
const metadata = { name: 'replicas' };
const matchConstraints = {
  resourceRules: [{ operations: ['CREATE'], apiGroups: ['apps'], apiVersions: ['v1'], resources: ['deployments'] }],
};
const using = (expression) => ({ 'spec.validations.0.expression': expression });
const paramKind = { 'spec.paramKind': { apiVersion: 'v1', kind: 'ConfigMap' } };
const variables = (...pairs) => ({ 'spec.variables': pairs.map(([name, expression]) => ({ name, expression })) });
const audit = (key, valueExpression = '"a"') => ({
  'spec.validations': undefined,
  'spec.auditAnnotations': [{ key, valueExpression }],
});

verdicts(
  'validating policies',
  {
    apiVersion,
    kind: 'ValidatingAdmissionPolicy',
    metadata,
    spec: { matchConstraints, validations: [{ expression: 'true' }] },
  },
  [
    ['one that validates', {}, 'ok'],
    ['one that audits', audit('a'), 'ok'],
    ['one that does neither', { 'spec.validations': [] }, 'required spec.validations'],
    ['no resources', { 'spec.matchConstraints': {} }, 'required spec.matchConstraints.resourceRules'],
    ['a key with a domain', audit('example.com/a'), 'format spec.auditAnnotations[0].key'],
    ['a long audit', audit('a', `'${'a'.repeat(5119)}'`), 'too-long spec.auditAnnotations[0].valueExpression'],
    ['a message of two lines', { 'spec.validations.0.message': 'a\nb' }, 'format spec.validations[0].message'],
    ['a reserved word', { 'spec.variables': [{ name: 'in', expression: '1' }] }, 'format spec.variables[0].name'],
    ['broken CEL', using('1 +'), 'cel spec.validations[0].expression'],
    ['parameters', { ...paramKind, ...using('params.data.a == ""') }, 'ok'],
    ['parameters of no kind', using('params.data.a == ""'), 'cel spec.validations[0].expression'],
    ['their name in a macro', using('[1].all(params, params > 0)'), 'ok'],
    ['an earlier variable', variables(['a', '1'], ['b', 'variables.a']), 'ok'],
    ['a later one', variables(['b', 'variables.a'], ['a', '1']), 'cel spec.variables[0].expression'],
    ['no version', { 'spec.paramKind': { apiVersion: 'apps/', kind: 'A' } }, 'format spec.paramKind.apiVersion'],
  ],
);

const params = (rest) => ({ 'spec.paramRef': { parameterNotFoundAction: 'Deny', ...rest } });

verdicts(
  'bindings',
  {
    apiVersion,
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata,
    spec: { policyName: 'replicas', validationActions: ['Deny'] },
  },
  [
    ['Deny and Audit', { 'spec.validationActions.1': 'Audit' }, 'ok'],
    ['Deny and Warn', { 'spec.validationActions.1': 'Warn' }, 'invalid spec.validationActions'],
    ['named parameters', params({ name: 'a' }), 'ok'],
    ['selected too', params({ name: 'a', selector: {} }), 'forbidden spec.paramRef.selector'],
    ['neither', params({}), 'required spec.paramRef'],
  ],
);

const mutations = [{ patchType: 'JSONPatch', jsonPatch: { expression: "[JSONPatch{op: 'remove', path: '/spec'}]" } }];

verdicts(
  'mutating policies',
  {
    apiVersion,
    kind: 'MutatingAdmissionPolicy',
    metadata,
    spec: { matchConstraints, mutations, reinvocationPolicy: 'Never' },
  },
  [
    ['a JSON patch', {}, 'ok'],
    ['without the patch', { 'spec.mutations.0.jsonPatch': undefined }, 'required spec.mutations[0].jsonPatch'],
    [
      'of a deletion',
      { 'spec.matchConstraints.resourceRules.0.operations': ['DELETE'] },
      'invalid spec.matchConstraints.resourceRules[0].operations[0]',
    ],
  ].map((row) => [...row, { kubernetes: '1.36' }]),
);
