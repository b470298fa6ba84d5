/** Finds CustomResourceDefinitions in files. */

import { isCrd, readCrd } from '../api/custom-resource/definitions.js';
import type { AnyKindValidator } from '../core/any-kind.js';
import { type LocatedIssue, UsageError, ValidationError } from '../core/issue.js';
import { groupOf } from '../core/kind-facts.js';
import { type Fields, isObject } from '../core/values.js';
import { KINDS } from '../generated/kinds.js';
import type { CustomKind } from '../model/crd.js';
import type { Manifest } from '../yaml/manifests.js';
import { asSchemaFile, RECORD, type SchemaFile } from './catalog.js';
import { manifestsIn } from './documents.js';
import type { Host, Input } from './host.js';
import { inputsAt } from './paths.js';

/** The CRDs of an input, and the unreadable documents that may have been one. */
function* crdsIn(input: Input, host: Host): Generator<Manifest> {
  const candidates = manifestsIn(
    input,
    host,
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
const isBuiltIn = ({ input, group, kind }: SchemaFile, { path }: Host): boolean =>
  BUILT_IN.has(group ?? path.basename(path.dirname(input.name))) &&
  KINDS.some((facts) => facts.kind.toLowerCase() === kind);

/** Throws, with the file and line, at the first CRD that a server would refuse. */
export function suppliedBy(paths: string[], validate: AnyKindValidator, host: Host): Supplied {
  const supplied: Supplied = { kinds: [], schemas: [] };
  for (const path of paths) {
    let isEmpty = !host.exists(host.path.join(path, RECORD));
    for (const input of inputsAt([path], host)) {
      const schema = input.isPipe ? undefined : asSchemaFile(input, host);
      if (schema && !isBuiltIn(schema, host)) supplied.schemas.push(schema);
      const crds = schema ? [] : [...crdsIn(input, host)].filter(({ object }) => !isPatchOfCrd(object));
      supplied.kinds.push(...crds.flatMap((manifest) => kindsOf(manifest, input, validate)));
      isEmpty &&= !schema && crds.length === 0;
    }
    if (isEmpty)
      throw new UsageError(`--crd ${path} holds no CustomResourceDefinition, and no schema named as in a catalog`);
  }
  return supplied;
}

/** What kustomize lays over a CRD does not say again which kind that is for. */
function isPatchOfCrd(crd: unknown): boolean {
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
