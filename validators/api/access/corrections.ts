import { pathSegment } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { requirementHasFittingValues } from '../meta/selectors.js';
import {
  aggregationSelectsLabelValues,
  clusterBindingAssumesNoNamespace,
  namePrefixIsName,
  roleGrantsNoUrls,
  ruleGrantsResourcesOrUrls,
  subjectFitsItsKind,
} from './rbac.js';
import {
  localReviewStaysInNamespace,
  reviewAsksOneQuestion,
  reviewedLabelsAreWellFormed,
  reviewHasNoMetadata,
  reviewHasSubject,
  selectorIsRawOrParsed,
} from './reviews.js';

export const roles: Correction = {
  reason: 'A rule grants verbs on resources or on URLs, and a binding gives a role to subjects of three kinds.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'rbac/{v1,v1beta1}.{,Cluster}Role{,Binding}': {
      name: pathSegment,
      rules: [finalizersHaveDomain, namePrefixIsName],
    },
    'rbac/{v1,v1beta1}.Role': { invariants: [roleGrantsNoUrls] },
    'rbac/{v1,v1beta1}.ClusterRoleBinding': { invariants: [clusterBindingAssumesNoNamespace] },
    'rbac/{v1,v1beta1}.PolicyRule': { fields: { verbs: { required: true } }, rules: [ruleGrantsResourcesOrUrls] },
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
      rules: [subjectFitsItsKind],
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
    'authorization/*.LocalSubjectAccessReview': { rules: [localReviewStaysInNamespace] },
    'authorization/*.*AccessReviewSpec': { rules: [reviewAsksOneQuestion] },
    'authorization/*.SubjectAccessReviewSpec': { rules: [reviewHasSubject] },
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
    'authorization/v1.{Field,Label}SelectorAttributes': { rules: [selectorIsRawOrParsed] },
    'authorization/v1.LabelSelectorAttributes': {
      fields: { requirements: { unchecked: true } },
      rules: [reviewedLabelsAreWellFormed],
    },
    'meta/v1.FieldSelectorRequirement': {
      fields: { key: { required: true }, operator: { enum: ['DoesNotExist', 'Exists', 'In', 'NotIn'], open: true } },
      rules: [requirementHasFittingValues],
    },
  },
};
