/** A CRD written in TypeBox. Its validators are made from the manifest, so they ask what a server that has it asks. */

import type { TSchema } from '@sinclair/typebox';
import type {
  CustomResourceDefinition,
  CustomResourceDefinitionVersion,
  JSONSchemaProps,
} from 'kubeshape/input/apiextensions/v1';
import { readCrd } from '../api/custom-resource/definitions.js';
import { validatorOfKind } from '../api/custom-resource/validators.js';
import { cel } from '../cel/index.js';
import { anyKindValidator } from '../core/any-kind.js';
import { UsageError } from '../core/issue.js';
import { type Given, internalsOf } from '../core/kind.js';
import { checkOptions, type OptionNames } from '../core/options.js';
import { OPTIONS, targetOf } from '../core/target.js';
import { deepCopy, isObject } from '../core/values.js';
import { show, typeOf } from '../core/wording.js';
import { CRD } from '../generated/crd-kind.js';
import { META } from '../generated/meta-model.js';
import type { CustomKind } from '../model/crd.js';
import { nodesOfKind } from '../model/custom-nodes.js';
import { bindReferences, type Node } from '../model/node.js';
import { SHAPES } from '../model/schema.js';
import type { CrdDefinition, CrdVersion, DefinedCrd } from './define-types.js';
import { compilingLinker } from './in-memory.js';
import { structural } from './structural.js';
import { isOptional, kindOf } from './typebox.js';

const VERSION_OPTIONS: OptionNames<CrdVersion> = {
  spec: true,
  status: true,
  description: true,
  rules: true,
  printerColumns: true,
  selectableFields: true,
  scale: true,
  deprecated: true,
  served: true,
};

const DEFINITION_OPTIONS: OptionNames<CrdDefinition> = {
  ...OPTIONS,
  ...VERSION_OPTIONS,
  apiVersion: true,
  kind: true,
  plural: true,
  scope: true,
  singular: true,
  shortNames: true,
  categories: true,
  versions: true,
  conversion: true,
  metadata: true,
  references: true,
};

/**
 * The manifest, the types and the validators of a custom kind. Throws a `ValidationError` if a server of the release
 * `kubernetes` would refuse the CRD, and a `UsageError` for a schema that no CRD can state.
 */
export function defineCrd<const D extends CrdDefinition>(definition: D): DefinedCrd<D> {
  if (!isObject(definition)) throw new UsageError(`defineCrd takes an object, not ${typeOf(definition)}`);
  checkOptions(definition, DEFINITION_OPTIONS);
  for (const version of Object.values(definition.versions ?? {})) checkOptions(version, VERSION_OPTIONS);
  const crd = manifestOf(definition);
  const target = targetOf(definition);
  const { facts, check } = internalsOf(CRD);
  const customs = readCrd(
    crd,
    anyKindValidator([{ facts, check: () => check }], () => cel, target),
  );
  const pinned = definition.kubernetes === undefined ? undefined : target.asked;
  const [stored, ...others] = customs.map((custom) => [custom.version, validatorsOf(custom, pinned)] as const);
  return { ...stored![1], crd, versions: Object.fromEntries(others) } as DefinedCrd<D>;
}

function validatorsOf(custom: CustomKind, pinned: number | undefined): object {
  const [nodeOf, linker] = [nodesOfKind({ ...custom, isTyped: true }, META), compilingLinker()];
  const [input, patch, output] = SHAPES.map((shape) =>
    validatorOfKind(nodeOf(shape), linker, { pinned, patch: nodeOf('patch'), cel: () => cel }),
  );
  return { ...input, patch, output };
}

function manifestOf(definition: CrdDefinition): CustomResourceDefinition {
  const {
    apiVersion,
    kind,
    plural,
    scope = 'Namespaced',
    singular,
    shortNames,
    categories,
    versions = {},
  } = definition;
  const [group, version] = typeof apiVersion === 'string' ? apiVersion.split('/') : [];
  if (!group || !version) throw new UsageError(`"apiVersion" must be "group/version", not ${show(apiVersion)}`);
  if (definition.served === false) throw new UsageError('the version that "apiVersion" names must be served');
  const all: [string, CrdVersion][] = [[version, definition], ...Object.entries(versions)];
  const references = (definition.references ?? []) as readonly Node[];
  bindReferences(
    [all.map(([, { spec, status }]) => [spec, status]), references],
    new Map(references.map((one) => [one.$id ?? '', one])),
  );
  return deepCopy({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, ...definition.metadata },
    spec: {
      group,
      scope,
      names: { kind, plural, singular, shortNames, categories },
      versions: all.map(([name, one], i) => versionOf(name, one, i === 0)),
      conversion: definition.conversion,
    },
  }) as CustomResourceDefinition;
}

function versionOf(name: string, version: CrdVersion, storage: boolean): Given<CustomResourceDefinitionVersion> {
  const {
    spec,
    status,
    description,
    rules,
    printerColumns,
    selectableFields,
    scale,
    deprecated,
    served = true,
  } = version;
  const part = (schema: TSchema, field: string): JSONSchemaProps => {
    if (isObject(schema) && kindOf(schema as Node)) return structural(schema as Node, field);
    throw new UsageError(`"${field}" must be a TypeBox schema, such as one of kubeshape/schemas`);
  };
  const identity = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } } as const;
  const properties = {
    ...identity,
    ...(spec && { spec: part(spec, 'spec') }),
    ...(status && { status: part(status, 'status') }),
  };
  const required = spec && !isOptional(spec as Node) ? ['spec'] : undefined;
  return {
    name,
    served,
    storage,
    deprecated: deprecated ? true : undefined,
    deprecationWarning: typeof deprecated === 'string' ? deprecated : undefined,
    schema: {
      openAPIV3Schema: { type: 'object', description, properties, required, 'x-kubernetes-validations': rules },
    },
    subresources: (status ?? scale) && { status: status && {}, scale },
    additionalPrinterColumns: printerColumns,
    selectableFields: selectableFields?.map((jsonPath) => ({ jsonPath })),
  };
}
