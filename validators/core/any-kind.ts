/** Validates an object of any kind, chosen by its `apiVersion` and `kind`. */

import { toIssue } from './findings.js';
import { type IssueCode, type Result, UsageError } from './issue.js';
import { checkServed, judge } from './judge.js';
import type { KindFacts } from './kind-facts.js';
import type { CelParser } from './report.js';
import { type Check, Run } from './run.js';
import { NEWEST, type Options, releaseIn } from './target.js';
import { isObject } from './values.js';
import { closest, didYouMean, either, show, typeOf } from './wording.js';

export type Shape = 'input' | 'patch' | 'output';

export type { Options };

export interface AnyKindOptions<S extends Shape = Shape> extends Options {
  /** What the object is meant as. The default is `input`. */
  as?: S | undefined;
}

export interface KnownKind {
  facts: KindFacts;
  check(shape: Shape): Check;
}

export type AnyKindValidator = (value: unknown, options?: AnyKindOptions) => Result<unknown>;

export function settingsOf(options?: AnyKindOptions, release = NEWEST): { minor: number; shape: Shape } {
  const shape = options?.as ?? 'input';
  if (shape !== 'input' && shape !== 'patch' && shape !== 'output') {
    throw new UsageError(`"as" must be input, patch or output, not ${show(shape)}`);
  }
  return { minor: releaseIn(options, release), shape };
}

/** Of two kinds with one `apiVersion` and `kind`, the later one counts. `release` serves a caller who names none. */
export function anyKindValidator(
  kinds: readonly KnownKind[],
  parseCel?: CelParser,
  release?: number,
): AnyKindValidator {
  const byName = new Map<unknown, Map<unknown, KnownKind>>();
  for (const known of kinds) {
    const { apiVersion, kind } = known.facts;
    byName.set(kind, (byName.get(kind) ?? new Map<unknown, KnownKind>()).set(apiVersion, known));
  }
  return (value, options) => {
    const { minor, shape } = settingsOf(options, release);
    const identity = identityOf(value);
    if (!identity) return refusal([[], 'type', `must be an object, not ${describe(value)}`]);
    const known = byName.get(identity.kind)?.get(identity.apiVersion);
    if (!known)
      return refusal(
        ...unknownKind(
          identity,
          kinds.map(({ facts }) => facts),
          minor,
        ),
      );
    const run = new Run(minor, 'validate');
    run.parseCel = parseCel;
    if (!checkServed(run, known.facts)) return { ok: false, issues: run.faults.map(toIssue), warnings: [] };
    return judge(run, known.facts, known.check(shape), value);
  };
}

type Identity = Record<'apiVersion' | 'kind', unknown> & { keys(): string[] };
type Fault = [steps: string[], code: IssueCode, message: string];

/** Reading a value can throw: it may have getters, or be a revoked proxy. */
function identityOf(value: unknown): Identity | undefined {
  try {
    return isObject(value)
      ? { apiVersion: value['apiVersion'], kind: value['kind'], keys: () => Object.keys(value) }
      : undefined;
  } catch {
    return undefined;
  }
}

function describe(value: unknown): string {
  try {
    return isObject(value) ? 'one that cannot be read' : typeOf(value);
  } catch {
    return 'one that cannot be read';
  }
}

function refusal(...faults: Fault[]): Result<never> {
  return { ok: false, issues: faults.map(([steps, code, message]) => toIssue({ steps, code, message })), warnings: [] };
}

function unknownKind(identity: Identity, kinds: KindFacts[], minor: number): Fault[] {
  const { apiVersion, kind } = identity;
  const served = kinds.filter(({ since = 0, removed = Infinity }) => minor >= since && minor < removed);
  const namesakes = served.filter((facts) => facts.kind === kind);
  const stable = namesakes.filter(({ optIn }) => !optIn);
  const homes = (stable.length > 0 ? stable : namesakes).map((facts) => facts.apiVersion);
  if (typeof apiVersion !== 'string' || typeof kind !== 'string' || !apiVersion || !kind) {
    return (['apiVersion', 'kind'] as const).flatMap((name): Fault[] => {
      const given = identity[name];
      if (given != null && typeof given !== 'string')
        return [[[name], 'type', `must be a string, not ${describe(given)}`]];
      const hint = name === 'apiVersion' && homes.length > 0 ? `: ${either(homes.map(show))}` : '';
      if (given) return [];
      const typo = closest(
        name,
        identity.keys().filter((key) => key !== name),
      );
      return [
        typo
          ? [[typo], 'unknown-field', `is not a known field${didYouMean(name)}`]
          : [[name], 'required', `is required${hint}`],
      ];
    });
  }
  const siblings = kinds.filter((facts) => facts.apiVersion === apiVersion).map((facts) => facts.kind);
  const misspelt = closest(kind, siblings);
  const group = (version: string): string => version.slice(0, version.indexOf('/') + 1);
  // A group with a domain that we do not know belongs to a CRD, even if its kind has a built-in namesake.
  const foreign =
    group(apiVersion).includes('.') && !kinds.some((facts) => group(facts.apiVersion) === group(apiVersion));
  // The Kubernetes projects' own CRDs are in groups that differ from built-in ones by just that `x-`.
  const home = closest(apiVersion, apiVersion.includes('.x-k8s.io/') ? [] : homes) ?? (foreign ? undefined : homes[0]);
  const unknown = `${show(kind)} is not a known kind of ${show(apiVersion)}`;
  if (home !== undefined) return [[['apiVersion'], 'unknown-kind', `${unknown}${didYouMean(home)}`]];
  if (foreign) return [[['kind'], 'unknown-kind', `${unknown}; if it is a custom resource, supply its CRD`]];
  const elsewhere = closest(
    kind,
    served.map((facts) => facts.kind),
  );
  return [[['kind'], 'unknown-kind', `${unknown}${didYouMean(misspelt ?? elsewhere)}`]];
}
