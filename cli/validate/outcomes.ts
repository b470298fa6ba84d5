/** Judges the objects of one input. */

import type { AnyKindValidator } from '../../validators/core/any-kind.js';
import { type Issue, UsageError } from '../../validators/core/issue.js';
import { type Fields, isObject } from '../../validators/core/values.js';
import type { Manifest } from '../../validators/yaml/manifests.js';
import { type Input, manifestsIn, PipeInput } from '../inputs/input.js';
import type { Identity, Outcome } from '../reporters/reporter.js';
import type { Kinds } from './kinds.js';
import { holdsManifest, seemsManifest } from './manifest-files.js';
import type { ValidateOptions } from './options.js';

/** Longer than any name that a server takes. */
const LONGEST_NAME = 320;

/** `report` says whether to go on. */
export async function judgeInput(
  input: Input,
  kinds: Kinds,
  options: ValidateOptions,
  report: (outcome: Outcome) => boolean,
): Promise<void> {
  let mayBeOther = input.found || options.onlyManifests;
  let isEmpty = true;
  for (const manifest of manifestsIn(input)) {
    const { file } = manifest;
    isEmpty = false;
    if (mayBeOther && !seemsManifest(manifest) && !holdsManifest(input)) break;
    mayBeOther = false;
    const identity = identityOf(manifest.object);
    const validate = isIgnored(identity, options) ? undefined : kinds.validatorFor(identity, input);
    const outcome = validate
      ? judged(file, identity, manifest, validate instanceof Promise ? await validate : validate, options)
      : skipped(file, identity, 'its kind is ignored');
    if (!report(outcome)) return;
  }
  if (isEmpty && input instanceof PipeInput && !options.allowsEmpty) {
    throw new UsageError(
      `${input.name} holds no object; did the command before it fail? If none is due, add --allow-empty`,
    );
  }
  if (mayBeOther) report(skipped(input.name, identityOf(undefined), 'it is not a manifest'));
}

function isIgnored({ apiVersion, kind }: Identity, { ignoredKinds }: ValidateOptions): boolean {
  return (
    ignoredKinds.size > 0 &&
    [kind, `${apiVersion}/${kind}`].some((name) => name && ignoredKinds.has(name.toLowerCase()))
  );
}

function judged(
  file: string,
  identity: Identity,
  manifest: Manifest,
  validate: AnyKindValidator,
  options: ValidateOptions,
): Outcome {
  const result = manifest.judge((object) => {
    const verdict = validate(object, options);
    // What the cleaned value would lose is nothing to the command, which hands on no value.
    if (options.as === 'patch') verdict.warnings = verdict.warnings.filter(({ code }) => code !== 'data-loss');
    return verdict;
  });
  const issues = result.ok ? [] : result.issues;
  if (options.ignoresUnknownKinds && issues.some(isForeignKind)) return skipped(file, identity, 'its kind is unknown');
  return {
    file,
    ...identity,
    status: result.ok ? 'valid' : 'invalid',
    issues,
    warnings: result.warnings,
    source: manifest.source,
  };
}

/** A misspelling of a kind that we know is a fault, whatever the flags say. */
const isForeignKind = ({ code, suggestion }: Issue): boolean => code === 'unknown-kind' && suggestion === undefined;

function skipped(file: string, identity: Identity, reason: string): Outcome {
  return { file, ...identity, status: 'skipped', issues: [], warnings: [], reason };
}

function identityOf(object: unknown): Identity {
  const { apiVersion, kind, metadata } = isObject(object) ? object : ({} as Fields);
  const text = (value: unknown): string | null => {
    if (typeof value !== 'string') return null;
    return value.length > LONGEST_NAME ? `${value.slice(0, LONGEST_NAME)}…` : value;
  };
  const { name, generateName, namespace } = isObject(metadata) ? metadata : ({} as Fields);
  return {
    apiVersion: text(apiVersion),
    kind: text(kind),
    namespace: text(namespace),
    name: text(name ?? generateName),
  };
}
