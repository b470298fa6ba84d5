/** Finds CustomResourceDefinitions in files. */

import type { AnyKindValidator } from '../../validators/core/any-kind.js';
import { type LocatedIssue, UsageError, ValidationError } from '../../validators/core/issue.js';
import { isCrd, readCrd } from '../../validators/crd/definitions.js';
import type { CustomKind } from '../../validators/model/crd.js';
import type { Manifest } from '../../validators/yaml/manifests.js';
import { type Input, manifestsIn } from './input.js';
import { inputsAt } from './paths.js';

/** The CRDs of an input, and the unreadable documents that may have been one. */
export function* crdsIn(input: Input): Generator<Manifest> {
  const candidates = manifestsIn(
    input,
    ({ text, oversized }) => oversized ?? text.includes('CustomResourceDefinition'),
  );
  for (const manifest of candidates) if (manifest.object === undefined || isCrd(manifest.object)) yield manifest;
}

/** The kinds that `--crd` supplies. Throws, with the file and line, at the first CRD that a server would refuse. */
export function suppliedKinds(paths: string[], validate: AnyKindValidator): CustomKind[] {
  return paths.flatMap((path) => {
    const inputs = inputsAt([path], (error) => {
      throw error;
    });
    const crds = inputs.flatMap((input) => Array.from(crdsIn(input), (manifest) => kindsOf(manifest, input, validate)));
    if (crds.length === 0) throw new UsageError(`--crd ${path} holds no CustomResourceDefinition`);
    return crds.flat();
  });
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
