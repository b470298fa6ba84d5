/** Judges the objects of one input. */

import { type Issue, type IssueCode, type LocatedIssue, type Result, UsageError } from '../../validators/core/issue.js';
import { isObject } from '../../validators/core/values.js';
import { type Filed, type Input, manifestsIn, PipeInput } from '../inputs/input.js';
import type { Identity, Outcome } from '../reporters/reporter.js';
import { chartTemplatesOf } from '../sources/helm.js';
import { isEncrypted } from '../sources/placeholders.js';
import { identify } from './identity.js';
import { ignoredIn } from './ignores.js';
import { holdsManifest, seemsManifest } from './manifest-files.js';
import type { ValidateOptions } from './options.js';
import { Verdicts } from './verdicts.js';

/** `report` says whether to go on. */
export async function judgeInput(
  input: Input,
  verdicts: Verdicts,
  options: ValidateOptions,
  report: (outcome: Outcome) => boolean,
): Promise<void> {
  const role = verdicts.roleOf(input);
  if (role === 'data')
    return void report(skipped(input.name, identify(undefined), 'otherFiles', 'kustomize reads it as data'));
  let mayBeOther = input.found || options.onlyManifests || !!role;
  let isEmpty = true;
  for (const manifest of manifestsIn(input)) {
    if (mayBeOther && !seemsManifest(manifest) && !holdsManifest(input)) break;
    isEmpty = mayBeOther = false;
    const identity = identify(manifest.object);
    const excuse = excuseFor(manifest, identity, options);
    const result = excuse ? undefined : verdicts.of(manifest, identity, input);
    const outcome = result
      ? outcomeOf(manifest, identity, result instanceof Promise ? await result : result, role === 'targeted', options)
      : skipped(manifest.file, identity, 'uncheckedObjects', excuse!);
    if (!report(outcome)) return;
  }
  if (isEmpty && input instanceof PipeInput && !options.allowsEmpty) {
    throw new UsageError(
      `${input.name} holds no object; did the command before it fail? If none is due, add --allow-empty`,
    );
  }
  if (mayBeOther) report(skipped(input.name, identify(undefined), 'otherFiles', 'it is not a manifest'));
}

/** Why an object is not judged at all. */
function excuseFor(
  { object }: Filed,
  { apiVersion, kind }: Identity,
  { ignoredKinds, sources }: ValidateOptions,
): string | undefined {
  if (
    ignoredKinds.size > 0 &&
    [kind, `${apiVersion}/${kind}`].some((name) => name && ignoredKinds.has(name.toLowerCase()))
  )
    return 'its kind is ignored';
  if (!sources || !isObject(object)) return undefined;
  if (isEncrypted(object['kind'])) return 'all of it is encrypted by SOPS';
  return `${apiVersion}${kind}`.includes('${') ? 'its kind has a variable' : undefined;
}

/** With `isTargeted`, the object is a patch whose kind is only a placeholder. */
function outcomeOf(
  { file, source }: Filed,
  identity: Identity,
  result: Result<unknown, LocatedIssue>,
  isTargeted: boolean,
  options: ValidateOptions,
): Outcome {
  const { apiVersion, kind, namespace, name } = identity;
  if (result.ok && result.warnings.length === 0)
    return { file, apiVersion, kind, namespace, name, status: 'valid', issues: [], warnings: [], source };
  const all = result.ok ? [] : result.issues;
  const isIgnored = ignoredIn(file, source, options.ignoredCodes);
  const isHeard = (issue: LocatedIssue): boolean => !isIgnored(issue);
  const [heard, warnings] = [all.filter(isHeard), result.warnings.filter(isHeard)];
  const ignored = all.length - heard.length + result.warnings.length - warnings.length;
  const isForeign = all.some(isForeignKind);
  const stopper = all.find(({ code }) => STOPPERS.includes(code));
  if (isForeign && options.ignoresUnknownKinds)
    return { ...skipped(file, identity, 'uncheckedObjects', 'its kind is unknown'), isForeign };
  if (stopper && (heard.length === 0 || (isTargeted && stopper.code === 'unknown-kind' && !isForeign))) {
    return { ...skipped(file, identity, 'uncheckedObjects', `its ${stopper.code} issue is ignored`), ignored };
  }
  const isTemplate = !options.sources && heard.length > 0 && source.text.includes('{{') && chartTemplatesOf(file);
  const issues = isTemplate
    ? heard.map((issue) => ({ ...issue, message: `${issue.message} (the file is a chart's template; add --sources)` }))
    : heard;
  return {
    file,
    ...identity,
    status: issues.length > 0 ? 'invalid' : 'valid',
    issues,
    warnings,
    source,
    ignored,
    isForeign,
  };
}

/** After one of these nothing else is checked, so ignoring it does not make an object valid. */
const STOPPERS: readonly IssueCode[] = ['syntax', 'too-large', 'unknown-kind', 'unavailable-kind', 'internal'];

/** A misspelling of a kind that we know is a fault, whatever the flags say. */
export const isForeignKind = ({ code, suggestion }: Issue): boolean =>
  code === 'unknown-kind' && suggestion === undefined;

export function skipped(file: string, identity: Identity, skip: Outcome['skip'], reason: string): Outcome {
  return { file, ...identity, status: 'skipped', issues: [], warnings: [], reason, skip };
}
