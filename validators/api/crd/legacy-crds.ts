/** What differs in a v1beta1 CustomResourceDefinition: settings shared by all versions, and looser schemas. */
import type {
  CustomResourceConversion,
  CustomResourceDefinitionSpec,
  CustomResourceValidation,
  JSONSchemaProps,
} from 'kubeshape/input/apiextensions/v1beta1';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { reviewVersionsAreUsable } from '../admission/webhooks.js';
import { agreeOn, isZero } from '../meta/go-values.js';
import { junctorsOf, states } from './keywords.js';
import { type Schema, somePart } from './members.js';
import { rootAllowsStatus, rootIsNotNullable, schemaIsStructural } from './structure.js';

/** Each field of the spec that stands for one of every version. */
export const SHARED = [
  ['validation', 'schema'],
  ['subresources', 'subresources'],
  ['additionalPrinterColumns', 'additionalPrinterColumns'],
] as const;

/** Any of these, anywhere, asks for structural schemas throughout. */
const EXTENSIONS = [
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-list-type',
  'x-kubernetes-preserve-unknown-fields',
] as const;

export function versionIsFirstOfVersions({ version, versions }: CustomResourceDefinitionSpec, at: Report): void {
  const first = versions?.[0];
  if (!version && !first) at.required('versions', 'unless version is set');
  if (version && first?.name && version !== first.name) {
    at.invalid('version', `must be ${show(first.name)}, the first of versions`);
  }
}

export function sharedSettingsAreStatedOnce(spec: CustomResourceDefinitionSpec, at: Report): void {
  const { versions = [] } = spec;
  for (const [shared, own] of SHARED) {
    if (versions.every((version) => isZero(version[own]))) continue;
    if (!isZero(spec[shared])) at.forbidden(shared, `cannot be set together with the ${own} of a version`);
    else if (agreeOn(versions, own))
      at.invalid('versions', `cannot all have the same ${own}; set spec.${shared} instead`);
  }
}

export function legacySchemasAreUsable(spec: CustomResourceDefinitionSpec, at: Report): void {
  const { validation, versions = [], subresources } = spec;
  const pruned = spec.preserveUnknownFields === false;
  const roots = [validation, ...versions.map(({ schema }) => schema)].map((one) => one?.openAPIV3Schema as Schema);
  const rootRule = pruned || roots.some(usesExtensions) ? schemaIsStructural : rootIsNotNullable;
  const check = ({ openAPIV3Schema }: CustomResourceValidation, at: Report, hasStatus: boolean): void => {
    at.in('openAPIV3Schema', openAPIV3Schema as Schema, rootRule);
    if (hasStatus) at.in('openAPIV3Schema', openAPIV3Schema as Schema, rootAllowsStatus);
  };

  const statuses = [spec, ...versions].map((one) => one.subresources?.status !== undefined);
  at.in('validation', validation, check, statuses.includes(true));
  at.each('versions', versions, ({ schema, served, subresources: own = subresources }, at) => {
    at.in('schema', schema, check, own?.status !== undefined);
    if (pruned && served && !roots[0] && !schema?.openAPIV3Schema) {
      at.required(['schema', 'openAPIV3Schema'], 'when preserveUnknownFields is false');
    }
  });
  if (pruned && versions.length === 0 && !roots[0]) {
    at.required(['validation', 'openAPIV3Schema'], 'when preserveUnknownFields is false');
  }
}

function usesExtensions(root: Schema | undefined): boolean {
  return somePart(
    root,
    (schema) => EXTENSIONS.some((keyword) => states(schema, keyword)) || junctorsOf(schema).some(usesExtensions),
  );
}

export function legacySchemaHasNoDefault(schema: JSONSchemaProps, at: Report): void {
  if (schema.default !== undefined) at.forbidden('default', 'needs apiextensions.k8s.io/v1');
}

export function legacyTypeIsNotNull({ type }: JSONSchemaProps, at: Report): void {
  if (type === 'null') at.forbidden('type', 'cannot be "null"; use nullable: true');
}

export function conversionNeedsPruning(spec: CustomResourceDefinitionSpec, at: Report): void {
  if (spec.conversion?.strategy === 'Webhook' && spec.preserveUnknownFields !== false && at.minor >= 15) {
    at.invalid(['conversion', 'strategy'], 'must be None unless preserveUnknownFields is false');
  }
}

export function legacyWebhookFollowsStrategy(conversion: CustomResourceConversion, at: Report): void {
  if (conversion.strategy === 'Webhook') {
    if (!conversion.webhookClientConfig) at.required('webhookClientConfig', 'when strategy is Webhook');
    at.in('conversionReviewVersions', conversion.conversionReviewVersions, reviewVersionsAreUsable);
  } else if (conversion.strategy === 'None') {
    for (const field of ['webhookClientConfig', 'conversionReviewVersions'] as const) {
      if (!isZero(conversion[field])) at.forbidden(field, 'can be set only when strategy is Webhook');
    }
  }
}
