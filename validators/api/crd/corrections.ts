import { customGroup, kindName } from '../../formats/api-names.js';
import { failureMessage, nonBlank } from '../../formats/expressions.js';
import { dnsSubdomain, letterFirstDnsLabel } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import {
  crdIsNamedForItsResource,
  kubernetesGroupIsApproved,
  listKindIsUsable,
  oneVersionIsStored,
  unknownFieldsArePruned,
  versionHasStructuralSchema,
  warningIsForDeprecatedVersion,
  webhookFollowsStrategy,
} from './crds.js';
import { columnPath, printableLine, specOrStatusPath, specPath, statusPath } from './formats.js';
import { keywordsAreSupported, mergeStrategyFitsType, stringFormatIsKnown } from './keywords.js';
import {
  conversionNeedsPruning,
  legacySchemaHasNoDefault,
  legacySchemasAreUsable,
  legacyTypeIsNotNull,
  legacyWebhookFollowsStrategy,
  sharedSettingsAreStatedOnce,
  versionIsFirstOfVersions,
} from './legacy-crds.js';
import { selectableFieldsAreScalars, selectableFieldsVaryWithSchemas } from './paths.js';
import { validationRuleIsUsable, validationsFitSchema } from './validations.js';

export const customResourceDefinitions: Correction = {
  reason: 'A CRD is named for its resource, and its names and versions become parts of URLs.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'apiextensions/*.CustomResourceDefinition': { name: dnsSubdomain, rules: [crdIsNamedForItsResource] },
    'apiextensions/*.CustomResourceDefinitionSpec': {
      fields: {
        group: { required: true, format: customGroup },
        scope: { enum: ['Cluster', 'Namespaced'] },
        versions: { unique: 'name' },
        conversion: { default: { strategy: 'None' } },
      },
      invariants: [oneVersionIsStored],
    },
    'apiextensions/*.CustomResourceDefinitionNames': {
      fields: {
        plural: { required: true, format: letterFirstDnsLabel },
        singular: { format: letterFirstDnsLabel },
        kind: { required: true, format: kindName },
        listKind: { format: kindName },
        shortNames: { items: { format: letterFirstDnsLabel } },
        categories: { items: { format: letterFirstDnsLabel } },
      },
      rules: [listKindIsUsable],
    },
    'apiextensions/*.CustomResourceDefinitionVersion': {
      fields: {
        name: { required: true, format: letterFirstDnsLabel },
        deprecationWarning: { format: printableLine, maxLength: 256 },
      },
      rules: [warningIsForDeprecatedVersion],
    },
    'apiextensions/*.CustomResourceColumnDefinition': {
      fields: {
        name: { required: true },
        type: { enum: ['boolean', 'date', 'integer', 'number', 'string'] },
        format: { enum: ['byte', 'date', 'date-time', 'double', 'float', 'int32', 'int64', 'password'] },
        jsonPath: { required: true, format: columnPath },
        JSONPath: { required: true, format: columnPath },
      },
    },
    'apiextensions/*.CustomResourceSubresourceScale': {
      fields: {
        specReplicasPath: { required: true, format: specPath },
        statusReplicasPath: { required: true, format: statusPath },
        labelSelectorPath: { format: specOrStatusPath },
      },
    },
    'apiextensions/*.CustomResourceConversion': { fields: { strategy: { enum: ['None', 'Webhook'] } } },
    'apiextensions/{v1.WebhookConversion,v1beta1.CustomResourceConversion}': {
      fields: { conversionReviewVersions: { unique: true, items: { format: letterFirstDnsLabel } } },
    },
    'apiextensions/*.JSONSchemaProps': {
      fields: {
        'x-kubernetes-list-type': { enum: ['atomic', 'map', 'set'] },
        'x-kubernetes-list-map-keys': { unique: true },
        'x-kubernetes-map-type': { enum: ['atomic', 'granular'] },
      },
      rules: [keywordsAreSupported, mergeStrategyFitsType, stringFormatIsKnown],
    },
  },
};

export const structuralDefinitions: Correction = {
  reason: 'In v1 every version has a structural schema, and the groups of Kubernetes itself need approval.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    'apiextensions/v1.CustomResourceDefinition': { rules: [kubernetesGroupIsApproved] },
    'apiextensions/v1.CustomResourceDefinitionSpec': {
      fields: { versions: { required: true } },
      rules: [unknownFieldsArePruned],
      invariants: [selectableFieldsVaryWithSchemas],
    },
    'apiextensions/v1.CustomResourceDefinitionVersion': {
      fields: { schema: { required: true }, selectableFields: { unique: 'jsonPath', maxItems: 8 } },
      rules: [versionHasStructuralSchema, selectableFieldsAreScalars],
    },
    'apiextensions/v1.CustomResourceValidation': { fields: { openAPIV3Schema: { required: true } } },
    'apiextensions/v1.SelectableField': { fields: { jsonPath: { required: true } } },
    'apiextensions/v1.CustomResourceConversion': { rules: [webhookFollowsStrategy] },
    'apiextensions/v1.JSONSchemaProps': {
      fields: {
        type: { enum: ['array', 'boolean', 'integer', 'number', 'object', 'string'] },
        'x-kubernetes-validations': { gate: 'CustomResourceValidationExpressions' },
      },
      rules: [validationsFitSchema],
    },
    'apiextensions/v1.ValidationRule': {
      fields: {
        rule: { required: true, format: nonBlank },
        message: { format: failureMessage },
        messageExpression: { format: nonBlank },
      },
      rules: [validationRuleIsUsable],
    },
  },
};

export const legacyDefinitions: Correction = {
  reason:
    'v1beta1 has more defaults and shared settings, and asks for structural schemas only when they are relied on.',
  evidence: 'dry-run create on 1.17 and 1.21',
  definitions: {
    'apiextensions/v1beta1.CustomResourceDefinitionSpec': {
      fields: {
        scope: { required: false, default: 'Namespaced' },
        version: { format: letterFirstDnsLabel, written: true },
        versions: { written: true },
        preserveUnknownFields: { default: true },
      },
      rules: [versionIsFirstOfVersions, sharedSettingsAreStatedOnce, legacySchemasAreUsable, conversionNeedsPruning],
    },
    'apiextensions/v1beta1.CustomResourceConversion': { rules: [legacyWebhookFollowsStrategy] },
    'apiextensions/v1beta1.JSONSchemaProps': { rules: [legacySchemaHasNoDefault, legacyTypeIsNotNull] },
  },
};
