import { pathSegment } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { atMostOne, exactlyOne, requiredUnless, unset, valuesFitOperator } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { aggregationSelectsLabelValues, namePrefixIsName, serviceAccountHasDnsName } from './rbac.js';
import { localReviewStaysInNamespace, reviewedLabelsAreWellFormed, reviewHasNoMetadata } from './reviews.js';

export const roles: Correction = {
  reason: 'A rule grants verbs on resources or on URLs, and a binding gives a role to subjects of three kinds.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'rbac/{v1,v1beta1}.{,Cluster}Role{,Binding}': {
      name: pathSegment,
      rules: [finalizersHaveDomain, namePrefixIsName],
    },
    'rbac/{v1,v1beta1}.Role': {
      choices: [{ in: ['rules'], has: { nonResourceURLs: false }, advice: 'only a ClusterRole grants URLs' }],
    },
    'rbac/{v1,v1beta1}.ClusterRoleBinding': {
      choices: [
        {
          in: ['roleRef'],
          has: { kind: ['ClusterRole'] },
          code: 'invalid',
          advice: 'only a RoleBinding grants a Role',
        },
        { in: ['subjects'], only: { kind: ['ServiceAccount'] }, has: { namespace: true } },
      ],
    },
    'rbac/{v1,v1beta1}.PolicyRule': {
      fields: { verbs: { required: true } },
      choices: [
        {
          unless: unset('apiGroups', 'resources', 'resourceNames'),
          has: { nonResourceURLs: false },
          advice: 'write two rules',
        },
        { ...requiredUnless('apiGroups', 'nonResourceURLs'), advice: '"" names the core group' },
        requiredUnless('resources', 'nonResourceURLs'),
      ],
    },
    'rbac/{v1,v1beta1}.AggregationRule': {
      fields: { clusterRoleSelectors: { required: true } },
      invariants: [aggregationSelectsLabelValues],
    },
    'rbac/{v1,v1beta1}.RoleRef': {
      fields: {
        apiGroup: { required: false, enum: ['rbac.authorization.k8s.io'], default: 'rbac.authorization.k8s.io' },
        kind: { enum: ['ClusterRole', 'Role'] },
        name: { required: true, format: pathSegment },
      },
    },
    'rbac/{v1,v1beta1}.Subject': {
      fields: { kind: { enum: ['Group', 'ServiceAccount', 'User'] }, name: { required: true } },
      choices: [
        { if: { kind: ['ServiceAccount'] }, has: { apiGroup: false }, code: 'invalid' },
        { if: { kind: ['Group', 'User'] }, has: { apiGroup: ['rbac.authorization.k8s.io', null] } },
      ],
      rules: [serviceAccountHasDnsName],
    },
  },
};

export const reviews: Correction = {
  reason: 'A review is a question that the server answers at once, so it needs no name.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    '{authentication,authorization}/{v1,v1beta1}.*Review': { name: false },
    'authentication/{v1,v1beta1}.TokenReviewSpec': { fields: { token: { required: true } } },
    // The reply keeps what the request's status had.
    'authentication/{v1,v1beta1}.TokenReview': { keepsStatus: true },
    // The reply has an empty spec, so the type cannot require this.
    'authorization/*.SelfSubjectRulesReviewSpec': { fields: { namespace: { required: true, since: 14 } } },
    'authorization/*.*AccessReview': { fields: { spec: { required: true } }, rules: [reviewHasNoMetadata] },
    'authorization/*.LocalSubjectAccessReview': {
      choices: [
        { in: ['spec'], has: { nonResourceAttributes: false }, advice: 'that needs a SubjectAccessReview' },
        { in: ['spec', 'resourceAttributes'], has: { namespace: true } },
      ],
      rules: [localReviewStaysInNamespace],
    },
    'authorization/*.*AccessReviewSpec': { choices: [exactlyOne('resourceAttributes', 'nonResourceAttributes')] },
    'authorization/v1.SubjectAccessReviewSpec': { choices: [requiredUnless('user', 'groups')] },
    'authorization/v1beta1.SubjectAccessReviewSpec': { choices: [requiredUnless('user', 'group')] },
  },
};

export const reviewedSelectors: Correction = {
  reason: 'The selectors in a review may use operators that the server does not know.',
  evidence: "dry-run create on 1.34, and the apiserver's feature gates for 1.31 and 1.32",
  definitions: {
    'authorization/v1.ResourceAttributes': {
      fields: {
        fieldSelector: { gate: 'AuthorizeWithSelectors' },
        labelSelector: { gate: 'AuthorizeWithSelectors' },
      },
    },
    'authorization/v1.{Field,Label}SelectorAttributes': {
      choices: [atMostOne('requirements', 'rawSelector'), requiredUnless('requirements', 'rawSelector')],
    },
    'authorization/v1.LabelSelectorAttributes': {
      fields: { requirements: { unchecked: true } },
      rules: [reviewedLabelsAreWellFormed],
    },
    'meta/v1.FieldSelectorRequirement': {
      fields: { key: { required: true }, operator: { enum: ['DoesNotExist', 'Exists', 'In', 'NotIn'], open: true } },
      choices: valuesFitOperator,
    },
  },
};
