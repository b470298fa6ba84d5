/** Reads the CustomResourceDefinitions that a user supplies. */
import type { CustomResourceDefinition, JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import type { CustomResourceDefinition as LegacyDefinition } from 'kubeshape/input/apiextensions/v1beta1';
import type { AnyKindValidator } from '../../core/any-kind.js';
import { UsageError, ValidationError } from '../../core/issue.js';
import { isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import type { CustomKind } from '../../model/crd.js';

const LEGACY = 'apiextensions.k8s.io/v1beta1';
const LAST_WITH_LEGACY = '1.21';

export function isCrd(value: unknown): boolean {
  if (!isObject(value) || value['kind'] !== 'CustomResourceDefinition') return false;
  return value['apiVersion'] === 'apiextensions.k8s.io/v1' || value['apiVersion'] === LEGACY;
}

/** The served versions of a CRD. Throws, naming it and the place, if a server would refuse it. */
export function readCrd(crd: unknown, validate: AnyKindValidator): CustomKind[] {
  if (!isObject(crd) || !isCrd(crd)) {
    throw new UsageError(
      `expected a CustomResourceDefinition, not ${show(isObject(crd) ? (crd['kind'] ?? crd) : crd)}`,
    );
  }
  const result = validate(crd, crd['apiVersion'] === LEGACY ? { kubernetes: LAST_WITH_LEGACY } : {});
  if (!result.ok) {
    const name = isObject(crd['metadata']) ? crd['metadata']['name'] : undefined;
    throw new ValidationError(
      `CustomResourceDefinition${typeof name === 'string' ? ` ${show(name)}` : ''}`,
      result.issues,
    );
  }
  const value = result.value as CustomResourceDefinition | LegacyDefinition;
  const { group, names, scope } = value.spec;
  const versions = value.apiVersion === LEGACY ? legacyVersions(value) : value.spec.versions;
  return versions
    .filter(({ served }) => served)
    .map(({ name: version, schema, subresources, deprecated, deprecationWarning }) => ({
      group,
      version,
      kind: names.kind,
      listKind: names.listKind || `${names.kind}List`,
      plural: names.plural,
      namespaced: scope !== 'Cluster',
      schema: schema?.openAPIV3Schema ?? ANYTHING,
      hasStatus: subresources?.status !== undefined,
      ...(subresources?.scale && { scale: subresources.scale }),
      ...(deprecated && { warning: deprecationWarning ?? `${group}/${version} ${names.kind} is deprecated` }),
    }));
}

const ANYTHING: JSONSchemaProps = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

type Version = CustomResourceDefinition['spec']['versions'][number];

/** v1beta1 may state one schema for all versions, and unless told otherwise it keeps unknown fields everywhere. */
function legacyVersions({ spec }: LegacyDefinition): Version[] {
  const versions: typeof spec.versions = spec.versions?.length
    ? spec.versions
    : [{ name: spec.version ?? '', served: true, storage: true }];
  return versions.map((version) => {
    const { schema = spec.validation, subresources = spec.subresources } = version;
    const root = (schema?.openAPIV3Schema ?? ANYTHING) as JSONSchemaProps;
    const openAPIV3Schema = spec.preserveUnknownFields === false ? root : preserving(root);
    return { ...version, schema: { openAPIV3Schema }, ...(subresources && { subresources }) } as Version;
  });
}

function preserving(schema: JSONSchemaProps): JSONSchemaProps {
  const { properties, items, additionalProperties: values } = schema;
  const members = Object.entries(properties ?? {}).map(([name, member]) => [name, preserving(member)] as const);
  return {
    ...schema,
    'x-kubernetes-preserve-unknown-fields': true,
    ...(properties && { type: schema.type || 'object', properties: Object.fromEntries(members) }),
    ...(items && !Array.isArray(items) && { items: preserving(items) }),
    ...(typeof values === 'object' && { additionalProperties: preserving(values) }),
  };
}
