import { groupVersion, kindName } from '../../formats/api-names.js';
import { celIdentifier, failureMessage, nonBlank } from '../../formats/expressions.js';
import { dnsSubdomain, labelValue, letterFirstDnsLabel, pathSegment, qualifiedName } from '../../formats/names.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { exactlyOne, requiredUnless, tagged } from '../meta/choices.js';
import { PORT } from '../service/address-limits.js';
import { webhookName, webhookPath, webhookUrl } from './formats.js';
import { auditExpressionParses, bindingDeniesOrWarns, deletionsAreNotMutated, expressionsParse } from './policies.js';
import { matchConditionsAreSound, policyExpressionsAreSound } from './policy-expressions.js';
import { webhookUnderstandsReviews, wildcardsDoNotOverlap } from './webhooks.js';

const FAILURE_POLICIES = ['Fail', 'Ignore'];
const MATCH_POLICIES = ['Equivalent', 'Exact'];
const REINVOCATION_POLICIES = ['IfNeeded', 'Never'];

const expression: FieldCorrection = { required: true, format: nonBlank };
const matchConditions: FieldCorrection = { unique: 'name', maxItems: 64 };
const selectsAll: FieldCorrection = { default: {} };

export const webhookClients: Correction = {
  reason: 'The server reaches an admission or conversion webhook by HTTPS, at a URL or through a service.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    '{admissionregistration,apiextensions}/{v1,v1beta1}.WebhookClientConfig': {
      fields: { url: { format: webhookUrl } },
      choices: [exactlyOne('url', 'service')],
    },
    '{admissionregistration,apiextensions}/{v1,v1beta1}.ServiceReference': {
      fields: {
        name: { required: true },
        namespace: { required: true },
        path: { format: webhookPath },
        port: { ...PORT, default: 443 },
      },
    },
  },
};

export const admissionMatching: Correction = {
  reason: 'Webhooks and policies say which requests they apply to, and may not say it twice.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'admissionregistration/{v1,v1beta1}.*RuleWithOperations': {
      fields: {
        operations: { required: true, enum: ['*', 'CONNECT', 'CREATE', 'DELETE', 'UPDATE'] },
        apiGroups: { required: true },
        apiVersions: { required: true, items: { nonEmpty: true } },
        resources: { required: true, items: { nonEmpty: true } },
        resourceNames: { unique: true, items: { format: pathSegment } },
        scope: { enum: ['*', 'Cluster', 'Namespaced'], default: '*' },
      },
      rules: [wildcardsDoNotOverlap],
    },
    'admissionregistration/{v1,v1beta1}.MatchCondition': {
      fields: { name: { required: true, format: qualifiedName }, expression },
      invariants: [expressionsParse],
    },
    'admissionregistration/{v1,v1beta1}.MatchResources': {
      fields: {
        matchPolicy: { enum: MATCH_POLICIES, default: 'Equivalent' },
        namespaceSelector: selectsAll,
        objectSelector: selectsAll,
      },
    },
  },
};

export const admissionWebhooks: Correction = {
  reason: 'v1 has stricter defaults than v1beta1, and refuses repeated names and side effects on a dry run.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'admissionregistration/{v1,v1beta1}.*WebhookConfiguration': { name: dnsSubdomain },
    'admissionregistration/v1.*WebhookConfiguration': { fields: { webhooks: { unique: 'name' } } },
    'admissionregistration/{v1,v1beta1}.{Mutating,Validating}Webhook': {
      fields: {
        name: { required: true, format: webhookName },
        clientConfig: { required: true },
        admissionReviewVersions: { unique: true, items: { format: letterFirstDnsLabel } },
        failurePolicy: { enum: FAILURE_POLICIES },
        matchPolicy: { enum: MATCH_POLICIES },
        reinvocationPolicy: { enum: REINVOCATION_POLICIES, default: 'Never' },
        timeoutSeconds: { min: 1, max: 30 },
        namespaceSelector: selectsAll,
        objectSelector: selectsAll,
        matchConditions,
      },
      invariants: [webhookUnderstandsReviews, matchConditionsAreSound],
    },
    'admissionregistration/v1.{Mutating,Validating}Webhook': {
      fields: {
        admissionReviewVersions: { required: true },
        sideEffects: { required: true, enum: ['None', 'NoneOnDryRun'] },
        failurePolicy: { default: 'Fail' },
        matchPolicy: { default: 'Equivalent' },
        timeoutSeconds: { default: 10 },
      },
    },
    'admissionregistration/v1beta1.{Mutating,Validating}Webhook': {
      fields: {
        admissionReviewVersions: { default: ['v1beta1'] },
        sideEffects: { enum: ['None', 'NoneOnDryRun', 'Some', 'Unknown'], default: 'Unknown' },
        failurePolicy: { default: 'Ignore' },
        matchPolicy: { default: 'Exact' },
        timeoutSeconds: { default: 30 },
      },
    },
  },
};

export const admissionPolicies: Correction = {
  reason: 'A policy matches some resources and does something with them; a binding names a policy.',
  evidence: 'dry-run create of v1beta1 on 1.29, and of v1 on 1.30, 1.31 and 1.34',
  definitions: {
    'admissionregistration/{v1,v1beta1}.*AdmissionPolicy{,Binding}': { name: dnsSubdomain },
    'admissionregistration/{v1,v1beta1}.*AdmissionPolicySpec': {
      fields: {
        matchConstraints: { required: true },
        matchConditions,
        failurePolicy: { enum: FAILURE_POLICIES, default: 'Fail' },
      },
      rules: [policyExpressionsAreSound],
      choices: [{ in: ['matchConstraints'], has: { resourceRules: true } }],
    },
    'admissionregistration/{v1,v1beta1}.*AdmissionPolicyBindingSpec': {
      fields: { policyName: { required: true, format: dnsSubdomain } },
    },
    'admissionregistration/{v1,v1beta1}.ParamKind': {
      fields: { apiVersion: { required: true, format: groupVersion }, kind: { required: true, format: kindName } },
    },
    'admissionregistration/{v1,v1beta1}.ParamRef': {
      fields: { name: { format: pathSegment }, parameterNotFoundAction: { required: true, enum: ['Allow', 'Deny'] } },
      choices: [exactlyOne('name', 'selector')],
    },
    'admissionregistration/{v1,v1beta1}.Variable': {
      fields: { name: { required: true, format: celIdentifier }, expression },
      rules: [expressionsParse],
    },
  },
};

export const validatingPolicies: Correction = {
  reason: 'A validating policy validates or audits, and its binding says what a failure leads to.',
  evidence: 'dry-run create of v1beta1 on 1.29, and of v1 on 1.30, 1.31 and 1.34',
  definitions: {
    'admissionregistration/{v1,v1beta1}.ValidatingAdmissionPolicySpec': {
      fields: { auditAnnotations: { unique: 'key', maxItems: 20 } },
      choices: [requiredUnless('validations', 'auditAnnotations')],
    },
    'admissionregistration/{v1,v1beta1}.Validation': {
      fields: {
        expression,
        message: { format: failureMessage },
        messageExpression: { format: nonBlank },
        reason: { enum: ['Forbidden', 'Invalid', 'RequestEntityTooLarge'] },
      },
      rules: [expressionsParse],
    },
    'admissionregistration/{v1,v1beta1}.AuditAnnotation': {
      // The key is a qualified name once the policy's name is put before it.
      fields: { key: { required: true, format: labelValue }, valueExpression: expression },
      rules: [auditExpressionParses],
    },
    'admissionregistration/{v1,v1beta1}.ValidatingAdmissionPolicyBindingSpec': {
      fields: { validationActions: { required: true, enum: ['Audit', 'Deny', 'Warn'], unique: true } },
      invariants: [bindingDeniesOrWarns],
    },
  },
};

export const mutatingPolicies: Correction = {
  reason: 'A mutating policy has at least one mutation, and applies only to requests that carry an object.',
  evidence: 'dry-run create of v1beta1 on 1.34',
  definitions: {
    'admissionregistration/{v1,v1beta1}.MutatingAdmissionPolicySpec': {
      fields: { mutations: { required: true }, reinvocationPolicy: { required: true } },
    },
    'admissionregistration/{v1,v1beta1}.MutatingAdmissionPolicy{,Binding}Spec': {
      invariants: [deletionsAreNotMutated],
    },
    'admissionregistration/{v1,v1beta1}.Mutation': {
      choices: tagged('patchType', { ApplyConfiguration: 'applyConfiguration', JSONPatch: 'jsonPatch' }),
    },
    'admissionregistration/{v1,v1beta1}.{ApplyConfiguration,JSONPatch}': {
      fields: { expression },
      rules: [expressionsParse],
    },
  },
};
