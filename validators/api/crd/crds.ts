/** A CustomResourceDefinition, outside its schemas. */

import type {
  CustomResourceConversion,
  CustomResourceDefinition,
  CustomResourceDefinitionNames,
  CustomResourceDefinitionSpec,
  CustomResourceDefinitionVersion,
} from 'kubeshape/input/apiextensions/v1';
import { entry, type Report } from '../../core/report.js';
import { kindName } from '../../formats/api-names.js';
import { letterFirstDnsLabel } from '../../formats/names.js';
import { reviewVersionsAreUsable } from '../admission/webhooks.js';
import { nameIs } from '../meta/composed-names.js';
import { apiApproval } from './formats.js';
import { rootAllowsStatus, schemaIsStructural } from './structure.js';

export const APPROVAL = 'api-approved.kubernetes.io';
const LONGEST_NAME = 63;

export const needsApproval = (group: string): boolean => /(?:^|\.)(?:k8s|kubernetes)\.io$/.test(group);

export function crdIsNamedForItsResource({ metadata, spec }: CustomResourceDefinition, at: Report): void {
  const { group, names } = spec;
  if (group && names.plural)
    nameIs(`${names.plural}.${group}`, 'spec.names.plural, a dot and spec.group', metadata, at);
}

export function kubernetesGroupIsApproved({ metadata, spec }: CustomResourceDefinition, at: Report): void {
  if (!needsApproval(spec.group)) return;
  const where = ['metadata', 'annotations', entry(APPROVAL)];
  const approval = metadata.annotations?.[APPROVAL];
  if (approval) at.format(where, approval, apiApproval);
  else at.required(where, `in the groups of k8s.io and kubernetes.io: ${apiApproval.expected}`);
}

export function listKindIsUsable({ kind, listKind }: CustomResourceDefinitionNames, at: Report): void {
  if (listKind && listKind === kind) at.invalid('listKind', 'must differ from kind');
  if (!listKind && kind.length <= LONGEST_NAME && `${kind}List`.length > LONGEST_NAME) {
    at.required('listKind', `when kind and "List" together are over ${LONGEST_NAME} characters long`);
  }
}

/** The list is atomic, so a patch gives all of it or none. */
export function oneVersionIsStored({ versions }: Partial<CustomResourceDefinitionSpec>, at: Report): void {
  const stored = versions?.length ? versions.filter(({ storage }) => storage).length : 1;
  if (stored !== 1 && at.wellFormed) at.invalid('versions', `must have one version with storage: true, not ${stored}`);
}

export function warningIsForDeprecatedVersion(version: CustomResourceDefinitionVersion, at: Report): void {
  if (version.deprecationWarning !== undefined && !version.deprecated) {
    at.forbidden('deprecationWarning', 'can be set only with deprecated: true');
  }
}

export function versionHasStructuralSchema(
  { schema, subresources }: CustomResourceDefinitionVersion,
  at: Report,
): void {
  at.in('schema', schema, ({ openAPIV3Schema: root }, at) => {
    at.in('openAPIV3Schema', root, schemaIsStructural);
    if (subresources?.status) at.in('openAPIV3Schema', root, rootAllowsStatus);
  });
}

export function unknownFieldsArePruned({ preserveUnknownFields }: CustomResourceDefinitionSpec, at: Report): void {
  if (preserveUnknownFields) {
    at.invalid('preserveUnknownFields', 'must be false; use x-kubernetes-preserve-unknown-fields in the schema');
  }
}

export function webhookFollowsStrategy({ strategy, webhook }: CustomResourceConversion, at: Report): void {
  const { clientConfig, conversionReviewVersions: versions } = webhook ?? {};
  if (strategy === 'None' && (clientConfig || versions?.length)) {
    at.forbidden('webhook', 'can be set only when strategy is Webhook');
  }
  if (strategy !== 'Webhook') return;
  if (!webhook) return at.required('webhook', 'when strategy is Webhook');
  at.in('webhook', webhook, (_, at) => {
    if (!clientConfig) at.required('clientConfig');
    if (!versions?.length) at.required('conversionReviewVersions');
    at.in('conversionReviewVersions', versions, reviewVersionsAreUsable);
  });
}

/** They are empty until the server accepts them. */
export function acceptedNamesAreWellFormed(
  { acceptedNames }: { acceptedNames?: Partial<CustomResourceDefinitionNames> },
  at: Report,
): void {
  at.in('acceptedNames', acceptedNames, ({ kind, listKind, plural, singular, shortNames, categories }) => {
    for (const [field, name] of Object.entries({ kind, listKind })) if (name) at.format(field, name, kindName);
    for (const [field, name] of Object.entries({ plural, singular }))
      if (name) at.format(field, name, letterFirstDnsLabel);
    for (const [field, names] of Object.entries({ shortNames, categories }))
      at.each(field, names, (name) => at.format([], name, letterFirstDnsLabel));
    if (kind && kind === listKind) at.invalid('listKind', 'must differ from kind');
  });
}
