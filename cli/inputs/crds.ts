/** Finds CustomResourceDefinitions in files. */

import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isCrd, readCrd } from '../../validators/api/custom-resource/definitions.js';
import type { AnyKindValidator } from '../../validators/core/any-kind.js';
import { type LocatedIssue, UsageError, ValidationError } from '../../validators/core/issue.js';
import { groupOf } from '../../validators/core/kind-facts.js';
import { type Fields, isObject } from '../../validators/core/values.js';
import { KINDS } from '../../validators/generated/kinds.js';
import type { CustomKind } from '../../validators/model/crd.js';
import type { Manifest } from '../../validators/yaml/manifests.js';
import { asSchemaFile, RECORD, type SchemaFile } from './catalog.js';
import { type Input, manifestsIn, PipeInput } from './input.js';
import { inputsAt, rethrow } from './paths.js';

/** The CRDs of an input, and the unreadable documents that may have been one. */
export function* crdsIn(input: Input): Generator<Manifest> {
  const candidates = manifestsIn(
    input,
    ({ text, oversized }) => oversized ?? text.includes('CustomResourceDefinition'),
  );
  for (const manifest of candidates) if (manifest.object === undefined || isCrd(manifest.object)) yield manifest;
}

/** What `--crd` supplies. */
export interface Supplied {
  kinds: CustomKind[];
  schemas: SchemaFile[];
}

/** A catalog has the built-in groups too, in folders such as `apps` and `networking.k8s.io`. */
const BUILT_IN = new Set(
  KINDS.flatMap(({ apiVersion }) => {
    const group = groupOf(apiVersion) || 'core';
    return [group, group.split('.')[0]!];
  }),
);
const isBuiltIn = ({ input, group = basename(dirname(input.name)), kind }: SchemaFile): boolean =>
  BUILT_IN.has(group) && KINDS.some((facts) => facts.kind.toLowerCase() === kind);

/** Throws, with the file and line, at the first CRD that a server would refuse. */
export function suppliedBy(paths: string[], validate: AnyKindValidator): Supplied {
  const supplied: Supplied = { kinds: [], schemas: [] };
  for (const path of paths) {
    let isEmpty = !existsSync(join(path, RECORD));
    for (const input of inputsAt([path], rethrow)) {
      const schema = input instanceof PipeInput ? undefined : asSchemaFile(input);
      if (schema && !isBuiltIn(schema)) supplied.schemas.push(schema);
      const crds = schema ? [] : [...crdsIn(input)].filter(({ object }) => !isPatchOfCrd(object));
      supplied.kinds.push(...crds.flatMap((manifest) => kindsOf(manifest, input, validate)));
      isEmpty &&= !schema && crds.length === 0;
    }
    if (isEmpty)
      throw new UsageError(`--crd ${path} holds no CustomResourceDefinition, and no schema named as in a catalog`);
  }
  return supplied;
}

/** What kustomize lays over a CRD does not say again which kind that is for. */
export function isPatchOfCrd(crd: unknown): boolean {
  const { group, names } = (isObject(crd) && isObject(crd['spec']) ? crd['spec'] : {}) as Fields;
  return isObject(crd) && !(group && names) && !(isObject(crd['spec']) && crd['spec']['scope']);
}

function kindsOf(manifest: Manifest, { name }: Input, validate: AnyKindValidator): CustomKind[] {
  let kinds: CustomKind[] = [];
  let subject = 'unreadable CustomResourceDefinition';
  const result = manifest.judge((crd) => {
    try {
      kinds = readCrd(crd, validate);
      return { ok: true, value: crd, warnings: [] };
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      [subject = ''] = error.message.split('\n');
      return { ok: false, issues: error.issues, warnings: [] };
    }
  });
  if (result.ok) return kinds;
  const describe = ({ line, column, field, message }: LocatedIssue): string =>
    `  ${name}:${line}:${column}: ${field && `${field}: `}${message}`;
  throw new UsageError([subject, ...result.issues.slice(0, 20).map(describe)].join('\n'));
}
