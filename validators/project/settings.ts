/** What a config file or a command line means for the verdicts. */
import { APPLY_METHODS, type ApplyMethod } from '../appliers/methods.js';
import type { Shape } from '../core/any-kind.js';
import { UsageError } from '../core/issue.js';
import { type FeatureGates, NEWEST, parseRelease, targetOf } from '../core/target.js';
import { either, show } from '../core/wording.js';
import type { CustomKind } from '../model/crd.js';
import type { Config } from './config.js';
import { ignoredByFiles } from './gitignore.js';
import type { Host } from './host.js';
import { type IgnoredCode, ignoredCodesOf } from './ignores.js';
import { type Ignored, ignoredBy } from './paths.js';

export interface Settings {
  /** As `1.34`. A release that is newer than the catalog is judged as the newest. */
  kubernetes: string;
  featureGates: FeatureGates | undefined;
  as: Shape;
  /** The paths of CRDs and catalog schemas. */
  crds: string[];
  /** The custom kinds of `--openapi`. */
  servedKinds: CustomKind[];
  /** The paths of what the cluster holds. */
  cluster: string[];
  /** The way of applying to judge. By default, the one that each stored object shows. */
  apply: ApplyMethod | undefined;
  /** For the objects that name none. */
  namespace: string | undefined;
  sources: boolean;
  leavesOut: Ignored;
  ignoredCodes: IgnoredCode[];
  /** In lower case. */
  ignoredKinds: Set<string>;
  ignoresUnknownKinds: boolean;
  onlyManifests: boolean;
  allowsEmpty: boolean;
}

/** What the file that `openapi` names says of its cluster. */
export interface OpenApi {
  minor: number | undefined;
  customs: CustomKind[];
}

const NAMESPACE = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/;

/** Throws a `UsageError` for a value that has no meaning. */
export function settingsOf(config: Config, host: Host, openApi?: OpenApi): Settings {
  const { crd: crds = [], cluster = [], apply, namespace } = config;
  const shape = choice('--as', config.as ?? 'input', ['input', 'patch', 'output']);
  if (shape === 'output' && (cluster.length > 0 || apply !== undefined))
    throw new UsageError(`--${apply ? 'apply' : 'cluster'} judges writes, and --as output replies; give one of them`);
  if (namespace !== undefined && !NAMESPACE.test(namespace))
    throw new UsageError(`--namespace must be the name of a namespace, not ${show(namespace)}`);
  return {
    kubernetes: `1.${Math.min(parseRelease(config.kubernetes ?? `1.${openApi?.minor ?? NEWEST}`), NEWEST)}`,
    featureGates: gatesOf(config['feature-gates'] ?? []),
    as: shape,
    crds,
    servedKinds: openApi?.customs ?? [],
    cluster,
    apply: apply === undefined ? undefined : choice('--apply', apply, APPLY_METHODS),
    namespace,
    sources: !!config.sources,
    leavesOut: leftOutBy(config, host),
    ignoredCodes: ignoredCodesOf(config['ignore-code'] ?? [], host),
    ignoredKinds: new Set(config['ignore-kind']?.flatMap((kinds) => kinds.toLowerCase().split(','))),
    ignoresUnknownKinds: !!config['ignore-unknown-kinds'],
    onlyManifests: !!config['only-manifests'],
    allowsEmpty: !!config['allow-empty'],
  };
}

/** What `--ignore` and `--gitignore` leave out. */
export function leftOutBy({ ignore = [], gitignore }: Pick<Config, 'ignore' | 'gitignore'>, host: Host): Ignored {
  const tests = [ignoredBy(ignore, host), ...(gitignore ? [ignoredByFiles('.gitignore', host)] : [])];
  return (...place) => tests.some((test) => test(...place));
}

export function choice<T extends string>(flag: string, value: string, choices: readonly T[]): T {
  const chosen = choices.find((one) => one === value);
  if (chosen === undefined) throw new UsageError(`${flag} must be ${either(choices)}, not ${show(value)}`);
  return chosen;
}

/** As kube-apiserver takes them: `A=true,B=false`. */
function gatesOf(lists: string[]): FeatureGates | undefined {
  const settings = lists.flatMap((list) => list.split(',')).filter((setting) => setting.trim());
  const entries = settings.map((setting): [string, boolean] => {
    const [, name, state] = /^\s*(\w+)\s*=\s*(true|false)\s*$/i.exec(setting) ?? [];
    if (!name) throw new UsageError(`--feature-gates takes Name=true or Name=false, not ${show(setting)}`);
    return [name, state!.toLowerCase() === 'true'];
  });
  return entries.length > 0 ? targetOf({ featureGates: Object.fromEntries(entries) }).gates : undefined;
}
