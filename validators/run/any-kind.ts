/** Validates an object of any kind, chosen by its `apiVersion` and `kind`. */
import { isObject } from '../checks/objects.js';
import { toIssue } from './findings.js';
import { type IssueCode, type Result, UsageError } from './issue.js';
import { checkServed, judge } from './judge.js';
import type { KindFacts } from './kind-facts.js';
import { NEWEST, parseRelease } from './releases.js';
import type { CelParser } from './report.js';
import { type Check, Run } from './run.js';
import { closest, didYouMean, either, show, typeOf } from './wording.js';

export type Shape = 'input' | 'patch' | 'output';

export interface Options {
  /** The release to judge by: `"1.34"`, `"v1.34.3"` or `"v1.34.3-eks-1"`. */
  kubernetes?: string | undefined;
}

export interface AnyKindOptions<S extends Shape = Shape> extends Options {
  /** What the object is meant as. The default is `input`. */
  as?: S | undefined;
}

export interface KnownKind {
  facts: KindFacts;
  check(shape: Shape): Check;
}

export type AnyKindValidator = (value: unknown, options?: AnyKindOptions) => Result<unknown>;

export function settingsOf({ kubernetes, as: shape = 'input' }: AnyKindOptions = {}): { minor: number; shape: Shape } {
  if (shape !== 'input' && shape !== 'patch' && shape !== 'output') {
    throw new UsageError(`"as" must be input, patch or output, not ${show(shape)}`);
  }
  return { minor: kubernetes === undefined ? NEWEST : parseRelease(kubernetes), shape };
}

/** Of two kinds with one `apiVersion` and `kind`, the later one counts. */
export function anyKindValidator(kinds: readonly KnownKind[], parseCel?: CelParser): AnyKindValidator {
  const byName = new Map<unknown, Map<unknown, KnownKind>>();
  for (const known of kinds) {
    const { apiVersion, kind } = known.facts;
    byName.set(kind, (byName.get(kind) ?? new Map<unknown, KnownKind>()).set(apiVersion, known));
  }
  return (value, options) => {
    const { minor, shape } = settingsOf(options);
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

type Identity = Record<'apiVersion' | 'kind', unknown>;
type Fault = [steps: string[], code: IssueCode, message: string];

/** Reading a value can throw: it may have getters, or be a revoked proxy. */
function identityOf(value: unknown): Identity | undefined {
  try {
    return isObject(value) ? { apiVersion: value['apiVersion'], kind: value['kind'] } : undefined;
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
      return given ? [] : [[[name], 'required', `is required${hint}`]];
    });
  }
  const siblings = kinds.filter((facts) => facts.apiVersion === apiVersion).map((facts) => facts.kind);
  const misspelt = closest(kind, siblings);
  const group = (version: string): string => version.slice(0, version.indexOf('/') + 1);
  // A group with a domain that we do not know belongs to a CRD, even if its kind has a built-in namesake.
  const foreign =
    group(apiVersion).includes('.') && !kinds.some((facts) => group(facts.apiVersion) === group(apiVersion));
  const home = closest(apiVersion, homes) ?? (foreign ? undefined : homes[0]);
  const unknown = `${show(kind)} is not a known kind of ${show(apiVersion)}`;
  if (home !== undefined) return [[['apiVersion'], 'unknown-kind', `${unknown}${didYouMean(home)}`]];
  if (foreign) return [[['kind'], 'unknown-kind', `${unknown}; if it is a custom resource, supply its CRD`]];
  const elsewhere = closest(
    kind,
    served.map((facts) => facts.kind),
  );
  return [[['kind'], 'unknown-kind', `${unknown}${didYouMean(misspelt ?? elsewhere)}`]];
}
