/** The verdict on one object, with all that the project knows beyond its kind. */

import type { ApplyMethod } from '../appliers/methods.js';
import type { Issue, Result } from '../core/issue.js';
import { isObject } from '../core/values.js';
import type { Clusters } from './clusters.js';
import type { Definition } from './custom-kinds.js';
import type { FiledManifest } from './documents.js';
import type { Duplicates } from './duplicates.js';
import { withCatalogHints, withSourceHints } from './hints.js';
import type { Host, Input } from './host.js';
import { isIgnored, STOPPERS, withHiddenIssues } from './ignores.js';
import type { Kinds } from './kinds.js';
import type { Kustomizations } from './kustomize/kustomizations.js';
import { judgePatch } from './kustomize/patches.js';
import { issuesIn, type Judge } from './results.js';
import type { Settings } from './settings.js';
import { judgeByName } from './stand-in-names.js';
import { hasVariable, isEncrypted, mayHoldUnknown, withUnknowns } from './unknowns.js';
import { type Identity, identify, type PlacedIssue, skipped, type Verdict } from './verdict.js';

export interface Context extends Clusters {
  settings: Settings;
  host: Host;
  kinds: Kinds;
  duplicates: Duplicates;
  /** They are read on the first call. */
  kustomizations(this: void): Kustomizations;
}

/** What a kustomization names the object's file as, if the object is to be judged as a patch. */
export type Patch = 'patch' | 'targeted' | undefined;

/** It is a promise only where something has to be loaded first. */
export function verdictOn(
  manifest: FiledManifest,
  input: Input,
  patch: Patch,
  context: Context,
): Verdict | Promise<Verdict> {
  const identity = identify(manifest.object);
  if (isIgnoredKind(identity, context.settings))
    return { ...skipped(manifest.file, 'uncheckedObjects', 'its kind is ignored', identity), isIgnored: true };
  const reason = context.settings.sources && whyKindIsUnknown(manifest.object);
  if (reason) return skipped(manifest.file, 'uncheckedObjects', reason, identity);
  const definition = context.kinds.definitionFor(identity, input);
  if (definition instanceof Promise) return definition.then(() => verdictOn(manifest, input, patch, context));
  return new Judgement(manifest, input, patch, definition, context).verdict(identity);
}

export function isIgnoredKind(
  { apiVersion, kind }: Pick<Identity, 'apiVersion' | 'kind'>,
  { ignoredKinds }: Settings,
): boolean {
  return (
    ignoredKinds.size > 0 && [`${kind}`, `${apiVersion}/${kind}`].some((name) => ignoredKinds.has(name.toLowerCase()))
  );
}

function whyKindIsUnknown(object: unknown): string | undefined {
  if (!isObject(object)) return undefined;
  if (isEncrypted(object['kind'])) return 'all of it is encrypted by SOPS';
  return hasVariable(object['apiVersion']) || hasVariable(object['kind']) ? 'its kind has a variable' : undefined;
}

/** A misspelling of a kind that we know is a fault, whatever the flags say. */
const isForeignKind = ({ code, suggestion }: Issue): boolean => code === 'unknown-kind' && suggestion === undefined;

/** The judging of one object. */
class Judgement {
  readonly #manifest: FiledManifest;
  readonly #input: Input;
  readonly #patch: Patch;
  readonly #definition: Definition;
  readonly #context: Context;
  #apply: ApplyMethod | undefined;

  constructor(manifest: FiledManifest, input: Input, patch: Patch, definition: Definition, context: Context) {
    this.#manifest = manifest;
    this.#input = input;
    this.#patch = patch;
    this.#definition = definition;
    this.#context = context;
  }

  verdict(identity: Identity): Verdict {
    const { file, source, template } = this.#manifest;
    const result = this.#manifest.judge((object) => this.#judgeWritten(object));
    const { apiVersion, kind, namespace, name } = identity;
    const verdict: Verdict = {
      file,
      apiVersion,
      kind,
      namespace,
      name,
      status: 'valid',
      issues: [],
      warnings: [],
      source,
    };
    if (this.#apply) verdict.apply = this.#apply;
    if (template) verdict.template = template;
    return result.ok && result.warnings.length === 0 ? verdict : this.#withFindings(verdict, result);
  }

  /** Judges the object as its file has it. */
  #judgeWritten(written: unknown): Result<unknown> {
    const { settings, duplicates } = this.#context;
    const hasUnknowns = settings.sources && isObject(written) && mayHoldUnknown(this.#manifest.source);
    const object = hasUnknowns ? withUnknowns(written) : written;
    const result = this.#judge(object);
    if (!result.ok) return withHiddenIssues(result, object, this.#judge, this.#ignores);
    return this.#patch || this.#input.overlay || settings.as !== 'input'
      ? result
      : duplicates.note(result, this.#manifest, this.#input);
  }

  readonly #judge: Judge = (object) => {
    const { settings, held, declared } = this.#context;
    const { validate, customs } = this.#definition;
    const isPartial = !!this.#patch || settings.as === 'patch';
    const upgrade =
      held && !this.#patch
        ? judgeByName(
            object,
            (one) => held.judge(one, customs, isPartial, this.#input.name, this.#ignores),
            (one) => validate(one, settings),
          )
        : undefined;
    this.#apply ??= upgrade?.apply;
    const result = this.#patch
      ? judgePatch(object, (one) => validate(one, { ...settings, as: 'patch' }))
      : (upgrade ?? validate(object, settings));
    // A project hands on no value, so what the cleaned value would lose does not matter.
    if (isPartial) result.warnings = result.warnings.filter(({ code }) => code !== 'data-loss');
    return result.ok && declared && !this.#patch ? declared.advise(result, object, customs) : result;
  };

  /** For an issue whose place in the text is not known yet. */
  readonly #ignores = (issue: Issue): boolean => this.#isIgnored(this.#manifest.locate(issue));

  #isIgnored(issue: PlacedIssue): boolean {
    const { file, source } = this.#manifest;
    const { settings, host } = this.#context;
    // kustomize builds with the files that --ignore leaves out, too.
    if (issue.file !== undefined && settings.leavesOut(issue.file, '.')) return true;
    return isIgnored({ file, source, ...issue }, settings.ignoredCodes, host);
  }

  #withFindings(verdict: Verdict, result: Result<unknown, PlacedIssue>): Verdict {
    const all = issuesIn(result);
    const issues = all.filter((issue) => !this.#isIgnored(issue));
    const warnings = result.warnings.filter((issue) => !this.#isIgnored(issue));
    const ignored = all.length - issues.length + result.warnings.length - warnings.length;
    const isForeign = all.some(isForeignKind);
    const skip = (reason: string): Verdict => ({
      ...verdict,
      status: 'skipped',
      skip: 'uncheckedObjects',
      reason,
      isIgnored: true,
    });
    if (isForeign && this.#context.settings.ignoresUnknownKinds) return { ...skip('its kind is unknown'), isForeign };
    const stopper = all.find(({ code }) => STOPPERS.includes(code))?.code;
    // The kind of a patch with a target is only a placeholder.
    const isPlaceholder = this.#patch === 'targeted' && stopper === 'unknown-kind' && !isForeign;
    if (stopper && (issues.length === 0 || isPlaceholder))
      return { ...skip(`its ${stopper} issue is ignored`), ignored };
    if (issues.length === 0) return { ...verdict, warnings, ignored };
    return { ...verdict, status: 'invalid', issues: this.#withHints(issues), warnings, ignored, isForeign };
  }

  #withHints(issues: PlacedIssue[]): PlacedIssue[] {
    const { settings, host, kustomizations } = this.#context;
    const { schemaFile } = this.#definition;
    const hinted = settings.sources
      ? issues
      : withSourceHints(issues, this.#manifest, kustomizations().roleOf(this.#input.name), this.#judge, host);
    return schemaFile ? withCatalogHints(hinted, schemaFile) : hinted;
  }
}
