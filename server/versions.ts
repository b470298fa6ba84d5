/** Tables and OpenAPI are written for one version of a kind, whichever one the object is in. */
import type { CustomResourceDefinition, CustomResourceDefinitionVersion } from 'kubeshape/output/apiextensions/v1';
import { convert } from '../validators/api/conversions.js';
import type { Resource } from '../validators/cluster/index.js';
import type { TypeMeta } from '../validators/core/kind-facts.js';

/** What a conversion cannot carry over does not matter to a description. */
const IGNORED = { warn: () => {}, refuse: () => {} };

export function inVersion<T extends TypeMeta>(object: T, apiVersion: string): T {
  return object.apiVersion === apiVersion ? object : (convert({ ...object }, apiVersion, IGNORED) as unknown as T);
}

/** What the CRD of a custom resource says of its version. */
export function declarationOf({ crd, version }: Resource): CustomResourceDefinitionVersion | undefined {
  const definition = crd && inVersion<CustomResourceDefinition>(crd, 'apiextensions.k8s.io/v1');
  return definition?.spec.versions.find(({ name }) => name === version);
}
