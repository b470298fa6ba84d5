/** The verdict on one object, with all that the project knows beyond its kind. */
import type { Issue, IssueCode, LocatedIssue, Result } from '../core/issue.js';
import { isObject } from '../core/values.js';
import type { Clusters } from './clusters.js';
import type { Definition } from './custom-kinds.js';
import type { FiledManifest } from './documents.js';
import type { Duplicates } from './duplicates.js';
import { chartTemplatesOf } from './helm.js';
import type { Host, Input } from './host.js';
import { ignoredIn } from './ignores.js';
import type { Kinds } from './kinds.js';
import type { Role } from './kustomize/kustomizations.js';
import { isEncrypted } from './placeholders.js';
import type { Settings } from './settings.js';
import { type Judge, judgeUnrendered, withCauses } from './unrendered.js';
import { type Identity, identify, skipped, type Verdict } from './verdict.js';

export interface Context extends Clusters {
  settings: Settings;
  host: Host;
  kinds: Kinds;
  duplicates: Duplicates;
  roleOf(this: void, input: Input): Role | undefined;
}

type Patch = 'patch' | 'targeted' | undefined;

/** After one of these nothing else is checked, so ignoring it does not make an object valid. */
export const STOPPERS: readonly IssueCode[] = ['syntax', 'too-large', 'unknown-kind', 'unavailable-kind', 'internal'];

/** It is a promise only where something has to be loaded first. */
export function verdictOn(
  manifest: FiledManifest,
  input: Input,
  patch: Patch,
  context: Context,
): Verdict | Promise<Verdict> {
  const { settings } = context;
  const identity = identify(manifest.object);
  const reason = reasonToSkip(manifest, identity, settings);
  if (reason) return skipped(manifest.file, 'uncheckedObjects', reason, identity);
  const definition = context.kinds.definitionFor(identity, input);
  if (definition instanceof Promise) return definition.then(() => verdictOn(manifest, input, patch, context));
  const judge = judgeOf(definition, patch, input, context);
  const result = manifest.judge((object) => {
    const verdict = settings.sources && isObject(object) ? judgeUnrendered(object, judge, [], patch) : judge(object);
    if (!verdict.ok)
      return { ...verdict, issues: explained(verdict.issues, manifest, input, definition, judge, context) };
    return !patch && settings.as === 'input' ? context.duplicates.note(verdict, manifest, input) : verdict;
  });
  return verdictOf(manifest, identity, result, patch === 'targeted', context);
}

function reasonToSkip(
  { object }: FiledManifest,
  { apiVersion, kind }: Identity,
  { ignoredKinds, sources }: Settings,
): string | undefined {
  const isIgnored = (name: string | null): boolean => !!name && ignoredKinds.has(name.toLowerCase());
  if (ignoredKinds.size > 0 && [kind, `${apiVersion}/${kind}`].some(isIgnored)) return 'its kind is ignored';
  if (!sources || !isObject(object)) return undefined;
  if (isEncrypted(object['kind'])) return 'all of it is encrypted by SOPS';
  return `${apiVersion}${kind}`.includes('${') ? 'its kind has a variable' : undefined;
}

function judgeOf({ validate, customs }: Definition, patch: Patch, { name }: Input, context: Context): Judge {
  const { held, declared } = patch ? ({} as Clusters) : context;
  const options = patch ? { ...context.settings, as: 'patch' as const } : context.settings;
  const isPartial = options.as === 'patch';
  return (object) => {
    const result = held?.judge(object, customs, isPartial, name) ?? validate(object, options);
    // A project hands on no value, so what the cleaned value would lose does not matter.
    if (isPartial) result.warnings = result.warnings.filter(({ code }) => code !== 'data-loss');
    return result.ok && declared ? declared.advise(result, object, customs) : result;
  };
}

/** Says where an issue may be no fault of the object's. */
function explained(
  issues: Issue[],
  { object, source: { text } }: FiledManifest,
  input: Input,
  { schemaFile }: Definition,
  judge: Judge,
  { settings, roleOf }: Context,
): Issue[] {
  let all = issues;
  if (!settings.sources && isObject(object) && issues[0]!.code !== 'unknown-kind') {
    const role = roleOf(input);
    if (role === 'patch' || role === 'targeted') all = withCauses(issues, object, undefined, role);
    else if (/\$\{|ENC\[/.test(text))
      all = withCauses(issues, object, judgeUnrendered(object, judge, [], undefined), undefined);
  }
  if (!schemaFile) return all;
  const doubt = ` (by the catalog schema ${schemaFile}, which may be out of date)`;
  return all.map((issue) => (issue.path[0] === 'metadata' ? issue : { ...issue, message: issue.message + doubt }));
}

/** With `isTargeted`, the object is a patch whose kind is only a placeholder. */
function verdictOf(
  { file, source }: FiledManifest,
  identity: Identity,
  result: Result<unknown, LocatedIssue>,
  isTargeted: boolean,
  { settings, host }: Context,
): Verdict {
  const { apiVersion, kind, namespace, name } = identity;
  if (result.ok && result.warnings.length === 0)
    return { file, apiVersion, kind, namespace, name, status: 'valid', issues: [], warnings: [], source };
  const all = result.ok ? [] : result.issues;
  const isIgnored = ignoredIn(file, source, settings.ignoredCodes);
  const isHeard = (issue: LocatedIssue): boolean => !isIgnored(issue);
  const [heard, warnings] = [all.filter(isHeard), result.warnings.filter(isHeard)];
  const ignored = all.length - heard.length + result.warnings.length - warnings.length;
  const isForeign = all.some(isForeignKind);
  const stopper = all.find(({ code }) => STOPPERS.includes(code));
  if (isForeign && settings.ignoresUnknownKinds)
    return { ...skipped(file, 'uncheckedObjects', 'its kind is unknown', identity), isForeign };
  if (stopper && (heard.length === 0 || (isTargeted && stopper.code === 'unknown-kind' && !isForeign))) {
    return { ...skipped(file, 'uncheckedObjects', `its ${stopper.code} issue is ignored`, identity), ignored };
  }
  const isTemplate =
    !settings.sources && heard.length > 0 && source.text.includes('{{') && chartTemplatesOf(file, host);
  const issues = isTemplate
    ? heard.map((issue) => ({ ...issue, message: `${issue.message} (the file is a chart's template; add --sources)` }))
    : heard;
  const status = issues.length > 0 ? 'invalid' : 'valid';
  return { file, ...identity, status, issues, warnings, source, ignored, isForeign };
}

/** A misspelling of a kind that we know is a fault, whatever the flags say. */
const isForeignKind = ({ code, suggestion }: Issue): boolean => code === 'unknown-kind' && suggestion === undefined;
